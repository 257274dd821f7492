"""The course that `aurora study` and `aurora site` give to students."""

from pathlib import Path
from typing import Annotated

import typer

PublishedCourse = Annotated[
    Path | None, typer.Option(help="A pasta de curso. Sem isto, vale a atual ou o curso instalado.")
]


def published(folder: Path | None) -> Path:
    """Find the course, and warn a teacher whose last changes aren't in its editions yet."""
    from aurora.errors import AuroraError
    from autograder.course import Course, bundled

    if folder is None:
        folder = Path() if Course(Path()).has_source else bundled()
    if folder.resolve() != bundled() and Course(folder).has_source:
        from autograder.editions.build import build

        try:
            build(Course(folder), check=True)
        except AuroraError as error:
            print(
                f"Aviso: os estudantes verão os cadernos como foram gerados da última vez. {error}"
            )
    return folder
