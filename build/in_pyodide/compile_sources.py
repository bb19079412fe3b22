"""Turns /job/sources.zip into /job/compiled.zip, with this Python's own bytecode."""

import marshal
from importlib.util import MAGIC_NUMBER
from types import CodeType
from zipfile import ZipFile

# No source is shipped, so the header's flags, date and size are never compared with one.
HEADER = MAGIC_NUMBER + bytes(12)
# In a line table, the head of an entry with no columns. Its low bits count 1 to 8 instructions.
NO_COLUMNS = 0b1_1101_000


def on_first_line(code: CodeType) -> CodeType:
    """A seventh smaller. A traceback then gives the line where each function begins."""
    count = len(code.co_code) // 2
    runs = (min(8, count - start) for start in range(0, count, 8))
    return code.replace(
        co_linetable=b"".join(bytes((NO_COLUMNS | run - 1, 0)) for run in runs),
        co_consts=tuple(on_first_line(c) if isinstance(c, CodeType) else c for c in code.co_consts),
    )


with ZipFile("/job/sources.zip") as sources, ZipFile("/job/compiled.zip", "w") as compiled:
    for name in sources.namelist():
        content = sources.read(name)
        if name.endswith(".py"):
            # Level 2 leaves out docstrings and asserts.
            code = compile(content, name, "exec", dont_inherit=True, optimize=2)
            if not name.startswith("pyrules/") or "/compiled/" in name:
                code = on_first_line(code)
            compiled.writestr(f"{name}c", HEADER + marshal.dumps(code))
        else:
            compiled.writestr(name, content)
