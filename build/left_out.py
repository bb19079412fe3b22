"""Modules that are imported but never used, each cut to the names that its importer reads.

With all that they import, they would be nearly half of the library, and of a first start.
The two imports from `pyodide_js` stay because a snapshot expects the handles that they make.
"""

EMPTIED = {
    # The engine is synchronous, and asyncio brings sockets, subprocesses and logging.
    "asyncio/__init__.py": b"""
get_event_loop = ensure_future = None
class CancelledError(BaseException): pass
class InvalidStateError(Exception): pass
""",
    "pyodide/webloop.py": b"""
from pyodide_js._api import scheduleCallback
def _initialize_event_loop(): pass
""",
    # Nothing is installed at run time.
    "pyodide/_package_loader.py": b"""
from pathlib import Path
from pyodide_js import loadedPackages
SITE_PACKAGES, DSO_DIR = Path("/lib/site-packages"), Path("/usr/lib")
def init_loaded_packages(): pass
""",
    # The builder compiles every template.
    "jinja2/bccache.py": b"BytecodeCache = FileSystemBytecodeCache = MemcachedBytecodeCache = None",
    "jinja2/compiler.py": b"CodeGenerator = generate = None",
    "jinja2/lexer.py": b"get_lexer = Lexer = TokenStream = None",
    "jinja2/parser.py": b"Parser = None",
    # cattrs needs attrs, but none of its validators, each of which is a class built at import.
    "attr/validators.py": b"",
    # cattrs and attrs use these two only to run on other Pythons.
    "typing_extensions.py": b"from typing import *; from typing import _TypedDictMeta",
    "platform.py": b"python_implementation = lambda: 'CPython'",
    # importlib.abc keeps some old names through it, and it brings tempfile and shutil.
    "importlib/resources/__init__.py": b"abc = None",
    # segno only escapes SVG with it, and its parsing half brings http and email.
    "xml/sax/__init__.py": b"",
    "xml/sax/saxutils.py": b"""
from html import escape
def quoteattr(text): return f'"{escape(text)}"'
""",
}
