"""Turn the standard library into bytecode. Runs under Pyodide, at build time.

A browser keeps no `__pycache__`, so without this it would compile the library at every visit.
"""

import marshal
import re
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

# Folders, and what needs a terminal, a server or a second process.
UNUSED = re.compile(r"/$|^(_pyrepl|curses|dbm|multiprocessing|wsgiref|xmlrpc)/")


def precompile(archive: Path, target: Path) -> None:
    with ZipFile(archive) as source, ZipFile(target, "w", ZIP_DEFLATED, compresslevel=9) as output:
        for name in source.namelist():
            if UNUSED.search(name):
                continue
            if name.endswith(".py"):
                code = compile(source.read(name), name, "exec", dont_inherit=True)
                output.writestr(f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
            else:
                output.writestr(name, source.read(name))


if __name__ == "__main__":
    precompile(Path("node_modules/pyodide/python_stdlib.zip"), Path("runtime/python_stdlib.zip"))
