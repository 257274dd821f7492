"""How Jupyter's front end is set up for a student, on a server and on the static site alike."""

from pathlib import Path

from jupyter_core.paths import jupyter_path

from aurora.errors import AuroraError

EXTENSION = "oficinas-aurora"
WIDGET_EXTENSIONS = ("@jupyter-widgets/jupyterlab-manager", "anywidget")
SETTINGS = Path(__file__).parent / "settings"

# Each of these slows the start, or puts something between the student and the lesson.
DISABLED_PLUGINS = (
    "@jupyter-notebook/application-extension:tab-title",
    "@jupyter-notebook/notebook-extension:scroll-output",
    "@jupyterlab/apputils-extension:announcements",
    "@jupyterlab/cell-toolbar-extension",
    "@jupyterlab/debugger-extension",
    "@jupyterlab/extensionmanager-extension",
    "@jupyterlab/lsp-extension",
    "@jupyterlab/mathjax-extension",
    "@jupyterlab/notebook-extension:export",
    "@jupyterlab/notebook-extension:language-server",
    "@jupyterlab/notebook-extension:update-raw-mimetype",
)


def extension_folder(name: str = EXTENSION) -> Path:
    """Find a lab extension. In a checkout, ours is read in place, so that edits show at once."""
    checkout = Path(__file__).resolve().parents[3] / "extension"
    for parent in (checkout, *map(Path, jupyter_path("labextensions"))):
        if (parent / name / "package.json").is_file():
            return parent / name
    raise AuroraError(f"A extensão {name} não foi encontrada. Instale o curso de novo.")
