"""`aurora score`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from aurora.errors import AuroraError


def command(
    file: Annotated[
        Path, typer.Argument(help="Arquivo .jsonl com um {id, exercise, text} por linha.")
    ],
    model: Annotated[
        Path | None,
        typer.Option(help="Modelo feito pelo comando train. Sem ele, vale o do curso ou o padrão."),
    ] = None,
    course: Annotated[Path, typer.Option(help="A pasta do curso.")] = Path(),
) -> None:
    """Corrige respostas escritas e mostra o veredito de cada critério, em JSON."""
    from autograder.course import Course
    from autograder.scoring import text
    from autograder.training.answers import read_answers
    from autograder.training.materials import references

    folder = Course(course)
    text.load_model(model := model or folder.model)
    answers = read_answers(file)
    if not answers:
        typer.echo(f"{file}: o arquivo não tem nenhuma resposta.", err=True)
    graders = {}
    for answer in answers:  # before any output, so that a partial result never looks whole
        try:
            if answer.exercise not in graders:
                graders[answer.exercise] = text.grader_for(answer.exercise, folder.catalog, model)
        except AuroraError as error:
            raise AuroraError(f"{answer.place}: {error}") from None
    keys = references(folder)
    for answer in answers:
        marks = text.judge(answer.text, keys.get(answer.exercise, ""), graders[answer.exercise])
        criteria = {
            m.id: {"met": m.met, "review": m.review, "evidence": m.given, "hint": m.hint}
            for m in marks
        }
        print(json.dumps({"id": answer.id, "criteria": criteria}, ensure_ascii=False))
