"""Imports the modules in /job/wanted.txt, plays the app, and writes down what this loaded."""

import marshal
import sys
from importlib import import_module
from pathlib import Path

bridge = import_module("pyrules.app.bridge")
# Only those that every start needs. The rest are compiled when their modules are first used.
Path("/job/dataclass-methods").write_bytes(marshal.dumps(sys.modules["sitecustomize"].methods))

for name in Path("/job/wanted.txt").read_text().split():
    import_module(name)
bridge.warm_up()

# Not by `__file__`, which a module that is built into Python has too.
specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
files = [spec.origin for spec in specs if spec and spec.origin]
in_library = {file.partition(".zip/")[2] for file in files if ".zip/" in file}
Path("/job/used.txt").write_text("\n".join(sorted(in_library)))
