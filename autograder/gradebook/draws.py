"""The seeds that a course has dealt cases under. Whoever began under an earlier one keeps it."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress

from aurora import kinds
from aurora.catalog import Catalog, shipped
from aurora.errors import AuroraError
from aurora.notebook.course_calls import course_calls
from aurora.shifts.draws import turma_of
from autograder.course import Course, bundled, cell_sources
from autograder.facts.releases import Draw
from autograder.files import write_whole
from autograder.gradebook import schema

FILE = "sorteios.json"
FORMAT = 1

_WORKPLACES = "workplaces/*.toml"


def known_draws(course: Course) -> list[Draw]:
    """List the draws, the current one first."""
    now = _draw(course.catalog)
    return [now, *(draw for draw in _stored(course) if draw != now)]


def remember(course: Course, turmas: Iterable[str] = ()) -> None:
    """Keep the current draw, and the one in the hand-out, before either is changed."""
    stored, now = _stored(course), _draw(course.catalog)
    if not now.turma or course.root.resolve() == bundled():
        return
    known = {draw.turma for draw in (*stored, now)}
    earlier = [Draw(turma, now.files) for turma in sorted({*turmas, *_handed_out(course)} - known)]
    if new := [draw for draw in (*earlier, now) if draw not in stored]:
        draws = json.loads(schema.written([*stored, *new], list[Draw]))
        write_whole(course.root / FILE, json.dumps({"format": FORMAT, "draws": draws}))


def catalog_of(draw: Draw, course: Course) -> Catalog:
    """Give the course's content as it was for a draw."""
    gone = course.catalog.names(_WORKPLACES)
    return Catalog({n: f for n, f in course.catalog.files.items() if n not in gone} | draw.files)


def _draw(catalog: Catalog) -> Draw:
    names = [*drawn, *catalog.names(_WORKPLACES)] if (drawn := catalog.once(_drawn)) else []
    return Draw(turma_of(catalog), {name: catalog.text(name) for name in names})


def _drawn(catalog: Catalog) -> list[str]:
    """Name the files of the exercises whose cases are drawn for each student."""
    found = ((n, catalog.toml(n).get("kind")) for n in catalog.names("exercises/*/exercise.toml"))
    return [
        n for n, kind in found if kind in kinds.names() and hasattr(kinds.module(kind), "dealt")
    ]


def _stored(course: Course) -> list[Draw]:
    if not (path := course.root / FILE).is_file():
        return []
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] == FORMAT:
            return schema.built(stored["draws"], list[Draw])
    except (ValueError, KeyError, TypeError):
        pass
    raise AuroraError(
        f"Não consegui ler {path}, que guarda os sorteios anteriores. Ponha uma cópia no lugar, ou "
        "apague-o: as respostas a sorteios anteriores ficarão retidas até você decidir."
    )


def _handed_out(course: Course) -> Iterator[str]:
    """Read the seed that `release/` gives students, which is the shipped one if it carries none."""
    seeded = [name.split("/")[1] for name in course.catalog.once(_drawn)]
    for path in course.root.glob("release/*/*.ipynb"):
        content = path.read_bytes()
        if any(f'aurora.answer(\\"{name}\\"'.encode() in content for name in seeded):
            with suppress(AuroraError, ValueError, KeyError, TypeError):
                calls = (
                    c for s in cell_sources(json.loads(content), "code") for c in course_calls(s)
                )
                carried = next((given for name, given in calls if name == "aurora.prepare"), [])
                yield turma_of(shipped().overlaid(carried[0] if carried else {}))
