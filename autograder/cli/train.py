"""`aurora train`."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    files: Annotated[
        list[Path],
        typer.Argument(
            help="Arquivos .jsonl, ou pastas, com um {exercise, text, labels} por linha."
        ),
    ],
    out: Annotated[
        Path, typer.Option(help="Onde gravar. Um curso usa o text-model.json da sua pasta.")
    ],
    rubric: Annotated[
        list[Path] | None, typer.Option(help="Rubrica .toml, além das que estão em rubricas/.")
    ] = None,
    lesson: Annotated[
        list[Path] | None, typer.Option(help="Texto de aula ou de enunciado que não vale copiar.")
    ] = None,
    course: Annotated[Path, typer.Option(help="A pasta do curso.")] = Path(),
) -> None:
    """Treina o corretor de textos com respostas rotuladas e mede a concordância."""
    from rich.console import Console

    from autograder.course import Course
    from autograder.training.answers import read_answers
    from autograder.training.materials import gather
    from autograder.training.output import check_target, save, summary
    from autograder.training.trainer import train

    check_target(out)
    answers = [answer for file in files for answer in read_answers(file, labelled=True)]
    training = train(answers, gather(Course(course), rubric or (), lesson or ()))
    save(training.model, out)
    Console().print(summary(training))
    print(f"Modelo gravado em {out}.")
