"""What the student's and the teacher's Jupyter servers share: loopback only, behind a token."""

import asyncio
import errno
import os
import signal
import socket
from pathlib import Path
from typing import Any

from jupyter_server.serverapp import ServerApp
from traitlets.config import Config

from aurora.errors import AuroraError

HOST = "127.0.0.1"
USUAL_PORTS = range(8888, 8938)


def choose_port(wanted: int | None) -> int:
    """Return the wanted port if it is free. With no wish, return the first usual one that is.

    0 stands for any port, and is left for the server to settle at the moment it listens.
    """
    if wanted is not None and not 0 <= wanted <= 65535:
        raise AuroraError(f"A porta {wanted} não existe. Use um número de 1024 a 65535.")
    for port in [*USUAL_PORTS, 0] if wanted is None else [wanted]:
        with socket.socket() as probe:
            if os.name != "nt":  # as Tornado does; on Windows it would share a busy port
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((HOST, port))
                return port
            except OSError as error:
                busy = error.errno == errno.EADDRINUSE
    cause = "já está em uso" if busy else "não pode ser usada neste computador"
    raise AuroraError(
        f"A porta {wanted} {cause}. Escolha outra com --port, ou tire essa opção para que o "
        "curso ache uma porta livre."
    )


class LoopbackServer(ServerApp):
    def load_config_file(self, *args: Any, **kwargs: Any) -> None:
        """Ignore the user's Jupyter configuration, which could open the server to the network."""

    def init_signal(self) -> None:
        """Stop at the first Ctrl+C, without Jupyter's question in English."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.stop(from_signal=True))

    def start(self) -> None:
        """Also end the requests under way, whose threads would keep Python from exiting."""
        super().start()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        loop = asyncio.get_event_loop()
        for task in (left := asyncio.all_tasks(loop)):
            task.cancel()
        if left:
            loop.run_until_complete(asyncio.wait(left, timeout=10))


def server_config(root: Path, port: int, token: str, default_url: str) -> Config:
    config = Config()
    config.IdentityProvider.token = token
    config.Application.log_level = "ERROR"
    config.ServerApp.update(
        ip=HOST,
        port=port,
        port_retries=0,
        root_dir=str(root.resolve()),
        default_url=default_url,
        allow_root=True,
    )
    return config
