"""The name under which Jupyter loads the student's server extension."""

from autograder.editions.local.server import _load_jupyter_server_extension

__all__ = ["_load_jupyter_server_extension"]


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
