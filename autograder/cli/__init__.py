"""The `aurora` command. Each subcommand is a module, whose `command` is a function or a group."""

import io
import pkgutil
import sys
from importlib import import_module

import typer

from aurora.errors import AuroraError
from autograder.invocation import COMMAND

# The order of the help. A command that is not named here comes last.
ORDER = (
    *("study", "teach", "init", "new", "build", "site", "grade", "review", "holds", "people"),
    *("decisions", "export", "restore"),
)


def application(wanted: str | None = None) -> typer.Typer:
    """Build the command line. Naming the wanted subcommand spares importing the others."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

    @app.callback()
    def aurora() -> None:
        """Oficinas Aurora: estude, distribua e corrija o curso."""

    found = [module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"]
    found.sort(key=lambda name: (*ORDER, name).index(name))
    for name in [wanted] if wanted in found else found:
        command = import_module(f"{__name__}.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows pipes default to a legacy code page
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Jupyter imports jsonschema, which takes this optional package if it can. Its import builds
    # a grammar, for seconds, for a string format that no notebook or event of ours uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        application(*sys.argv[1:2])(prog_name=COMMAND)
    except AuroraError as error:
        sys.exit(f"Erro: {error}")
    except OSError as error:
        where = f" {error.filename}" if error.filename else " um arquivo"
        sys.exit(f"Erro: não foi possível usar{where}: {error.strerror or error}.")
