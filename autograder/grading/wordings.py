"""What each criterion asked when the teacher decided on it, so that a later edit gets a word."""

from collections.abc import Iterable

from sqlalchemy import Column, Connection, Integer, MetaData, String, Table, Text, inspect, select

from aurora.catalog import Catalog
from autograder.grading.gradebook import verdicts
from autograder.scoring.text.graders import rubric_of

FORMAT = 1

TABLE = Table(
    "aurora_wording",
    MetaData(),
    Column("assignment", String(128), primary_key=True),
    Column("exercise", String(128), primary_key=True),
    Column("criterion", String(128), primary_key=True),
    Column("format", Integer, nullable=False),
    Column("wording", Text, nullable=False),
)


def keep(
    connection: Connection, catalog: Catalog, assignment: str, subjects: Iterable[verdicts.Subject]
) -> None:
    """Note the wording of each criterion that is decided on for the first time."""
    TABLE.create(connection, checkfirst=True)
    for exercise, criterion in {(subject.exercise, subject.criterion) for subject in subjects}:
        place = {"assignment": assignment, "exercise": exercise, "criterion": criterion}
        wording = _wording(catalog, exercise, criterion)
        if wording and not connection.execute(select(TABLE).filter_by(**place)).first():
            connection.execute(TABLE.insert(), place | {"format": FORMAT, "wording": wording})


def reworded(connection: Connection, catalog: Catalog, assignments: Iterable[str]) -> list[str]:
    """Word a warning, once, for each criterion whose verdicts answer an earlier wording."""
    if not inspect(connection).has_table(TABLE.name):
        return []
    warnings = []
    query = select(TABLE).where(TABLE.c.assignment.in_(assignments), TABLE.c.format == FORMAT)
    for row in connection.execute(query).all():
        if (now := _wording(catalog, row.exercise, row.criterion)) in ("", row.wording):
            continue
        place = {key: getattr(row, key) for key in ("assignment", "exercise", "criterion")}
        connection.execute(TABLE.update().filter_by(**place).values(wording=now))
        given = verdicts.read(connection, row.assignment).given
        if any((s.exercise, s.criterion) == (row.exercise, row.criterion) for s in given):
            warnings.append(
                f"Em {row.exercise}, o critério “{row.criterion}” mudou depois da sua revisão. As "
                f"decisões que você tomou para “{row.wording}” continuam valendo. Se agora ele "
                "pede outra coisa, dê-lhe outro id na rubrica e corrija de novo."
            )
    return warnings


def _wording(catalog: Catalog, exercise: str, criterion: str) -> str:
    rubric = rubric_of(exercise, catalog)
    found = (one for one in (rubric.criteria if rubric else ()) if one.id == criterion)
    return next((" ".join(one.question) for one in found), "")
