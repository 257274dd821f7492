"""How the user runs us, so that a suggested command can be typed as it is shown."""

import os
import re
import shlex
from pathlib import Path

COMMAND = os.environ.get("AURORA_COMMAND", "aurora")  # start.py sets it


def command_for(name: str, course: Path, *arguments: str) -> str:
    """Spell a command on a course folder, for the terminal that this run was started in."""
    where = () if course.resolve() == Path.cwd().resolve() else ("--course", str(course))
    return " ".join([COMMAND, name, *map(_quoted, (*arguments, *where))])


def _quoted(argument: str) -> str:
    if re.fullmatch(r"[\w./:-]+", argument):
        return argument
    return f'"{argument}"' if os.name == "nt" else shlex.quote(argument)
