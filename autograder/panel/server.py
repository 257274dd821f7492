"""Serving the panel: on loopback, behind a token, with no kernel, editor or file API."""

import secrets
import signal
import zlib
from contextlib import suppress
from pathlib import Path

from tornado import web

from aurora.errors import AuroraError
from autograder.loopback import HOST, LoopbackServer, choose_port, server_config
from autograder.panel.routes import handlers
from autograder.panel.state import Panel

PORTS = range(20_000, 30_000)
LARGEST_FORM = 4 * 2**20  # an upload has a limit of its own


class _TeacherServer(LoopbackServer):
    default_services = ()  # type: ignore[assignment]

    def init_signal(self) -> None:
        """A closed terminal ends the panel as Ctrl+C does."""
        super().init_signal()
        if hasattr(signal, "SIGHUP"):
            signal.signal(signal.SIGHUP, lambda *_: self.stop(from_signal=True))


def serve(panel: Panel, page: str, port: int, *, browser: bool) -> None:
    """Serve until Ctrl+C, then bring the reports and the feedback up to date."""
    port, token = choose_port(port) if port else _usual_port(panel.folder), secrets.token_hex(24)
    config = server_config(Path(), port, token, page)
    config.ContentsManager.files_handler_class = None
    config.ServerApp.update(open_browser=browser, max_body_size=LARGEST_FORM)
    server = _TeacherServer.instance(config=config)
    server.initialize(argv=[], find_extensions=False)
    application: web.Application = server.web_app
    application.settings["aurora_panel"] = panel
    application.add_handlers(".*$", handlers())
    address = f"http://{HOST}:{server.port}{page}?token={token}"
    message = (
        f"O painel está aberto neste endereço:\n\n  {address}\n\n"
        "Tudo é gravado na hora. Deixe esta janela aberta; para encerrar, aperte Ctrl+C."
    )
    server.io_loop.add_callback(print, message, flush=True)
    server.start()
    panel.close()
    with suppress(OSError):  # the terminal may be gone
        print(
            "Painel encerrado. As notas, os relatórios e as devolutivas estão em dia.", flush=True
        )


def _usual_port(folder: Path) -> int:
    """Prefer the same port each time, so that a tab left open can finish saving after a restart."""
    try:
        return choose_port(PORTS[zlib.crc32(bytes(folder)) % len(PORTS)])
    except AuroraError:
        return 0
