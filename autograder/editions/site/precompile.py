"""Turn the standard library and the wheels into bytecode. Runs under Pyodide, at build time.

A browser keeps no `__pycache__`, so without this it would compile IPython at every page load.
"""

import marshal
import re
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

# Megabytes that a kernel never opens: front-end assets, tests, and lexers for other languages.
UNUSED = re.compile(
    r"\.data/|/nbextension/|/tests/|\.pyi$|/$"
    r"|^pygments/lexers/(?!(__init__|_mapping|python|diff|shell|special)\.py)"
)


def precompile(archives: Iterable[Path], target: Path) -> None:
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=9) as output:
        for archive in archives:
            with ZipFile(archive) as source:
                for name in source.namelist():
                    if UNUSED.search(name):
                        continue
                    if name.endswith(".py"):
                        code = compile(source.read(name), name, "exec", dont_inherit=True)
                        output.writestr(f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
                    else:
                        output.writestr(name, source.read(name))


if __name__ == "__main__":
    precompile([Path("node_modules/pyodide/python_stdlib.zip")], Path("runtime/python_stdlib.zip"))
    precompile(sorted(Path("wheels").glob("*.whl")), Path("runtime/libraries.zip"))
