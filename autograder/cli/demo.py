"""`aurora demo`."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    folder: Annotated[Path, typer.Argument(help="Onde criar o curso de exemplo.")] = Path(
        "demonstracao"
    ),
    students: Annotated[int, typer.Option(help="Quantos estudantes fictícios.")] = 30,
    browser: Annotated[bool, typer.Option(help="Abrir o relatório no navegador.")] = True,
) -> None:
    """Cria um curso com uma turma fictícia, corrige-a e abre os relatórios."""
    import webbrowser

    from autograder import cases
    from autograder.course import Course
    from autograder.demo import ASSIGNMENT, make_demo, make_duty_demo
    from autograder.grading.pipeline import grade_class

    archive = make_demo(folder, students)
    print(f"Criei uma turma fictícia em {archive}, como o Moodle a entregaria.\n")
    grade_class(archive, Course(folder), ASSIGNMENT)
    archive = make_duty_demo(folder, students)
    print(f"\nA mesma turma fez o plantão, cada estudante com os seus casos: {archive}.\n")
    grade_class(archive, Course(folder), cases.ASSIGNMENT)
    for name in (cases.ASSIGNMENT, ASSIGNMENT) if browser else ():
        webbrowser.open((folder / "reports" / name / "relatorio.html").resolve().as_uri())
