"""`aurora simulate`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from aurora.registers import shown_run
from aurora.simulation import Decision
from autograder.cli._options import CourseFolder


def command(
    scenario: Annotated[str, typer.Argument(help="O cenário, por exemplo aurora.")],
    actions: Annotated[list[str], typer.Argument(help="As ações propostas, entre aspas.")],
    as_json: Annotated[bool, typer.Option("--json", help="Escreve o registro em JSON.")] = False,
    approval: Annotated[
        Decision | None, typer.Option(help="A decisão humana, onde o cenário exige aprovação.")
    ] = None,
    course: CourseFolder = Path(),
) -> None:
    """Passa as propostas pelo controlador e mostra o registro."""
    from autograder.course import course_at

    chosen = course_at(course).catalog.scenario(scenario)
    if approval and chosen.approval:
        chosen = replace(chosen, approval=replace(chosen.approval, decision=approval))
    result = shown_run(chosen, actions)
    if not as_json:
        print(result)
        return
    print(json.dumps([row.record() for row in result.rows], ensure_ascii=False, indent=2))
    if result.refused:
        typer.echo(result.refusal, err=True)
