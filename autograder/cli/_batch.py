"""Setting the process up for one short run over a whole class."""

import atexit
import gc
import os
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any

# nbgrader's tables import these for two annotations and for unpacking archives. They bring
# requests, jsonschema and all of setuptools, none of which grading needs.
_SELDOM_CALLED = ("nbformat.notebooknode", "nbgrader.auth", "setuptools.archive_util")


class _Deferred(ModuleType):
    """Stands in for a module, and loads it when one of its names is called."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *given, **named: getattr(import_module(self.__name__), name)(*given, **named)


def prepare_batch() -> None:
    gc.set_threshold(2_000_000)  # nearly all that a run builds lives until it ends
    atexit.register(gc.freeze)  # and taking it apart then would be a tenth of the run
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on tables this small, more only spin
    if "nbgrader" not in sys.modules:
        _import_only_the_tables()


def _import_only_the_tables() -> None:
    """nbgrader's `__init__` loads four Jupyter extensions and nbconvert, for seconds."""
    spec = find_spec("nbgrader")
    assert spec
    sys.modules["nbgrader"] = package = module_from_spec(spec)
    vars(package)["__version__"] = import_module("nbgrader._version").__version__
    deferred = {name: _Deferred(name) for name in _SELDOM_CALLED if name not in sys.modules}
    sys.modules.update(deferred)
    try:
        import_module("nbgrader.api")
    finally:
        for name in deferred:
            del sys.modules[name]
