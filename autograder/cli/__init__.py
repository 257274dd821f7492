"""The `aurora` command. Each subcommand is a module here, with a function named `command`."""

import io
import sys
from importlib import import_module

import typer

from aurora.errors import AuroraError

COMMANDS = {
    "study": "study",
    "init": "init",
    "build": "build",
    "simulate": "simulate",
    "score": "score",
    "train": "train",
    "grade": "grade",
    "review": "review",
    "export": "export",
    "demo": "demo",
    "site": "site",
    "test": "check",
}


def application(wanted: str | None = None) -> typer.Typer:
    """Build the command line. Naming the wanted subcommand spares importing the others."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

    @app.callback()
    def aurora() -> None:
        """Oficinas Aurora: estude, distribua e corrija o curso."""

    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        app.command(name)(import_module(f"{__name__}.{COMMANDS[name]}").command)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows pipes default to a legacy code page
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        application(*sys.argv[1:2])(prog_name="aurora")
    except AuroraError as error:
        sys.exit(f"Erro: {error}")
    except OSError as error:
        where = f" {error.filename}" if error.filename else " um arquivo"
        sys.exit(f"Erro: não foi possível usar{where}: {error.strerror or error}.")
