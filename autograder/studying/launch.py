"""Running Jupyter for one student: on loopback, behind a token, in Portuguese."""

import errno
import os
import secrets
import signal
import socket
import tempfile
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from tornado.ioloop import IOLoop
from traitlets.config import Config

from aurora.errors import AuroraError
from autograder.studying import frontend

HOST = "127.0.0.1"
USUAL_PORTS = range(8888, 8938)


def choose_port(wanted: int | None) -> int:
    """Return the wanted port if it is free. With no wish, return the first usual one that is."""
    if wanted is not None and not 0 <= wanted <= 65535:
        raise AuroraError(f"A porta {wanted} não existe. Use um número de 1024 a 65535.")
    for port in [*USUAL_PORTS, 0] if wanted is None else [wanted]:
        with socket.socket() as probe:
            if os.name != "nt":  # as Tornado does; on Windows it would share a busy port
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((HOST, port))
                return int(probe.getsockname()[1])
            except OSError as error:
                busy = error.errno == errno.EADDRINUSE
    cause = "já está em uso" if busy else "não pode ser usada neste computador"
    raise AuroraError(
        f"A porta {wanted} {cause}. Escolha outra com --port, ou tire essa opção para que o "
        "curso ache uma porta livre."
    )


class _OwnKernel(KernelSpecManager):
    """Offers this very Python, whatever other "python3" kernel the user has installed."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


class _StudentServer(ServerApp):
    def load_config_file(self, *args: Any, **kwargs: Any) -> None:
        """Ignore the user's Jupyter configuration, which could open the server to the network."""

    def init_signal(self) -> None:
        """Stop at the first Ctrl+C, without Jupyter's question in English."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.stop(from_signal=True))


def serve(folder: Path, port: int, *, browser: bool) -> None:
    """Serve a folder until Ctrl+C."""
    token = secrets.token_hex(24)
    with tempfile.TemporaryDirectory(prefix="aurora-", ignore_cleanup_errors=True) as scratch:
        _choose_language(Path(scratch))
        server = _StudentServer.instance(config=_config(folder, port, token, scratch))
        server.open_browser = browser
        server.initialize(argv=[], find_extensions=False)
        message = (
            f"O curso está aberto neste endereço:\n\n  http://{HOST}:{port}/aurora/?token={token}"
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
    config = Config()
    config.IdentityProvider.token = token
    config.Application.log_level = "ERROR"
    config.MappingKernelManager.transport_encryption = "auto"
    config.ServerApp.update(
        ip=HOST,
        port=port,
        port_retries=0,
        root_dir=str(folder.resolve()),
        default_url="/aurora/",
        allow_root=True,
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
