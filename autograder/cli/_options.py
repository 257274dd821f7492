"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

CourseFolder = Annotated[Path, typer.Option(help="A pasta do curso.")]
WithKey = Annotated[bool, typer.Option("--with-key", help="Põe o gabarito nas devolutivas.")]
