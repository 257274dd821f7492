"""`aurora train`."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Arquivos .jsonl, ou pastas, com um {exercise, text, labels} por linha. "
            "Sem eles, valem os das pastas dos exercícios."
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(help="Onde gravar. Sem isto, atualiza o text-model.json que o curso usa."),
    ] = None,
    from_reviews: Annotated[
        bool, typer.Option("--from-reviews", help="Aprende com as suas decisões na revisão.")
    ] = False,
    rubric: Annotated[
        list[Path] | None, typer.Option(help="Rubrica .toml, no lugar da que está no curso.")
    ] = None,
    lesson: Annotated[
        list[Path] | None, typer.Option(help="Texto de aula ou de enunciado que não vale copiar.")
    ] = None,
    course: Annotated[Path, typer.Option(help="A pasta do curso.")] = Path(),
) -> None:
    """Treina o corretor de textos com respostas rotuladas e mede a concordância."""
    from rich.console import Console

    from autograder.course import Course
    from autograder.scoring.results import MODEL
    from autograder.training.examples import examples
    from autograder.training.materials import gather
    from autograder.training.output import check_target, reworded, save, summary, updated
    from autograder.training.trainer import train

    folder = Course(course)
    if out is None:
        folder.assignments()  # refuses a folder that is no course
    target = out or course / MODEL
    check_target(target)
    materials = gather(folder, rubric or (), lesson or ())
    answers = examples(folder, files or (), materials.rubrics, reviews=from_reviews)
    console = Console()
    with console.status("Treinando. Pode levar um minuto."):
        training = train(answers, materials, partly=from_reviews)
    whole = out is not None and not from_reviews
    notes = [*reworded(None if whole else folder.model, training.model)]
    notes += [f"{why} Ele continua indo para a sua revisão." for why in training.lacking]
    save(training.model if whole else updated(folder.model, training.model), target)
    console.print(summary(training))
    print(*notes, f"Modelo gravado em {target}.", sep="\n")
