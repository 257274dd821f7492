"""Running Jupyter for one student: on loopback, behind a token, in Portuguese."""

import secrets
import tempfile
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.base.handlers import JupyterHandler
from tornado.ioloop import IOLoop
from traitlets.config import Config

from autograder.editions.local import frontend
from autograder.loopback import HOST, LoopbackServer, server_config


class _OwnKernel(KernelSpecManager):
    """Offers this very Python, whatever other "python3" kernel the user has installed."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


def serve(folder: Path, port: int, *, browser: bool) -> None:
    """Serve a folder until Ctrl+C."""
    token = secrets.token_hex(24)
    with tempfile.TemporaryDirectory(prefix="aurora-", ignore_cleanup_errors=True) as scratch:
        _choose_language(Path(scratch))
        server = LoopbackServer.instance(config=_config(folder, port, token, scratch))
        server.open_browser = browser
        server.initialize(argv=[], find_extensions=False)
        address = f"http://{HOST}:{server.port}/aurora/?token={token}"
        message = (
            f"O curso está aberto neste endereço:\n\n  {address}"
            f"\n\nAs suas respostas ficam em {folder.resolve()}\n"
            "Deixe esta janela aberta enquanto estuda. Para encerrar, aperte Ctrl+C."
        )
        server.io_loop.add_callback(print, message, flush=True)
        server.start()
    print("Curso encerrado. Para voltar, use o mesmo comando.")


def _choose_language(settings: Path) -> None:
    """Jupyter translates its menus only for a user's own setting, never for a default."""
    path = settings / "@jupyterlab/translation-extension/plugin.jupyterlab-settings"
    path.parent.mkdir(parents=True)
    path.write_text('{"locale": "pt_BR"}', encoding="utf-8")


def _config(folder: Path, port: int, token: str, scratch: str) -> Config:
    config = server_config(folder, port, token, "/aurora/")
    config.MappingKernelManager.transport_encryption = "auto"
    config.ServerApp.update(
        kernel_spec_manager_class=_OwnKernel,
        terminals_enabled=False,
        jpserver_extensions=dict.fromkeys(
            ["autograder.studying.server", "jupyterlab", "notebook"], True
        ),
        tornado_settings={"page_config_hook": _prepare_page},
    )
    for app in (config.LabApp, config.JupyterNotebookApp):
        app.app_settings_dir = str(frontend.SETTINGS)
        app.extra_labextensions_path = [str(frontend.extension_folder().parent)]
        # The student's own JupyterLab settings neither apply here nor get changed.
        app.user_settings_dir = app.workspaces_dir = scratch
    config.LabApp.extension_manager = "readonly"
    config.JupyterNotebookApp.custom_css = False
    return config


async def _start_kernel(handler: JupyterHandler, path: str) -> None:
    """Let a lesson's kernel start while the browser is still loading the page."""
    sessions: Any = handler.session_manager
    if path.endswith(".ipynb") and not await sessions.session_exists(path=path):
        name = path.rpartition("/")[2]
        await sessions.create_session(path=path, name=name, type="notebook", kernel_name="python3")


def _prepare_page(handler: JupyterHandler, page: dict[str, Any]) -> dict[str, Any]:
    """Leave out the lab extensions that the course doesn't use, nbgrader's among them."""
    if handler.request.path.startswith("/notebooks/"):
        IOLoop.current().add_callback(_start_kernel, handler, handler.path_args[0].strip("/"))
    wanted = {frontend.EXTENSION, *frontend.WIDGET_EXTENSIONS}
    return {
        **page,
        "federated_extensions": [e for e in page["federated_extensions"] if e["name"] in wanted],
        "disabledExtensions": list(frontend.DISABLED_PLUGINS),
        "buildCheck": False,
    }
