"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

CourseFolder = Annotated[Path, typer.Option(help="A pasta do curso.")]
WithKey = Annotated[bool, typer.Option("--with-key", help="Põe o gabarito nas devolutivas.")]
TaskName = Annotated[str | None, typer.Option("--task", help="A tarefa, se houver várias.")]
AssignmentName = Annotated[
    str | None, typer.Option("--assignment", help="A atividade, se houver várias.")
]
Reason = Annotated[str, typer.Option(help="O motivo, que fica guardado com a decisão.")]
Who = Annotated[str, typer.Argument(help="O id, a matrícula ou o nome completo da pessoa.")]
