"""Turns /job/sources.zip into /job/compiled.zip, with this Python's own bytecode."""

import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

# No source is shipped, so the header's flags, date and size are never compared with one.
HEADER = MAGIC_NUMBER + bytes(12)

with ZipFile("/job/sources.zip") as sources, ZipFile("/job/compiled.zip", "w") as compiled:
    for name in sources.namelist():
        content = sources.read(name)
        if name.endswith(".py"):
            # Level 2 leaves out docstrings and asserts.
            code = compile(content, name, "exec", dont_inherit=True, optimize=2)
            compiled.writestr(f"{name}c", HEADER + marshal.dumps(code))
        else:
            compiled.writestr(name, content)
