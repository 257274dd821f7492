"""Whose grade goes on each row of an LMS's sheet. A row in doubt gets nobody's."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from aurora.errors import AuroraError
from aurora.folding import same
from autograder.grading.exports.common import Request, capped, flagged, left_out
from autograder.grading.gradebook import Standing
from autograder.grading.intake import Origin
from autograder.grading.intake.roster import id_key
from autograder.grading.intake.submission import Attempt
from autograder.grading.intake.text import alike, words


@dataclass(frozen=True)
class Row:
    """`account` is the LMS's own id, and `ids` the matrícula, login and e-mail."""

    account: str
    name: str
    ids: tuple[str, ...] = ()
    group: str = ""


@dataclass(frozen=True)
class Placed:
    """`through` is the hand-in that came by the row's own account or group, if one did."""

    standing: Standing
    through: Attempt | None = None


def place(request: Request, origin: Origin, rows: Sequence[Row]) -> dict[int, Placed]:
    """Place work by the account that it came through. Work from outside goes by id, then name."""
    standings = request.results.standings
    placed = _by_account(standings, origin, rows)
    taken = {found.standing.key for found in placed.values()}
    free = [standing for standing in standings if standing.key not in taken]
    vacant = {n: row for n, row in enumerate(rows) if n not in placed}
    placed |= {n: Placed(standing) for n, standing in by_id_or_name(free, vacant).items()}
    # Whoever only used this LMS, and not this row's account, handed in for another assignment.
    placed = {
        n: p for n, p in placed.items() if p.through or _came_from_outside(p.standing, origin)
    }
    if not placed:
        raise AuroraError(
            f"Ninguém de {request.worksheet} está entre as entregas de "
            f"{request.results.assignment.name}. Confira se a planilha é desta turma e atividade."
        )
    return placed


def by_id_or_name(standings: Sequence[Standing], rows: Mapping[int, Row]) -> dict[int, Standing]:
    """Pair rows with people as a roster does, and only one with one."""
    by_id = _one_with_one(rows, standings, lambda row: _id_keys(row.ids), _ids_of)
    taken = {id(standing) for standing in by_id.values()}
    return by_id | _one_with_one(
        {n: row for n, row in rows.items() if n not in by_id},
        [standing for standing in standings if id(standing) not in taken],
        lambda row: [_name_key(row.name)],
        lambda standing: [_name_key(standing.student.name)],
    )


def notices(request: Request, placed: Mapping[int, Placed], rows: int) -> list[str]:
    """Say who has no row, and how many rows have nobody."""
    results, found = request.results, [place.standing for place in placed.values()]
    keys = {standing.key for standing in found}
    missing = [standing for standing in results.graded if standing.key not in keys]
    said = left_out(missing, "não achei a entrega nesta planilha") + capped(found, results.maximum)
    said += flagged(found)
    if rows > len(placed):
        said.append(
            f"Linhas sem entrega corrigida, que ficaram como estavam: {rows - len(placed)}."
        )
    return said


def _by_account(
    standings: Sequence[Standing], origin: Origin, rows: Sequence[Row]
) -> dict[int, Placed]:
    """A group's number can be some participant's too, so a group is only known by its name."""
    groups = {id_key(row.group) for row in rows if row.group}
    by_group: dict[str, list[Placed]] = defaultdict(list)
    by_account: dict[str, list[Placed]] = defaultdict(list)
    for standing in standings:
        for attempt in standing.attempts:
            if attempt.origin is origin and (name := id_key(attempt.lms_name)) in groups:
                by_group[name].append(Placed(standing, attempt))
            elif attempt.origin is origin and not attempt.group:
                by_account[attempt.lms_id].append(Placed(standing, attempt))
    placed = {}
    for n, row in enumerate(rows):
        own = [found for found in by_account[row.account] if _is_of(found, row)]
        claims = {found.standing.key: found for found in by_group[id_key(row.group)] or own}
        if len(claims) == 1:
            (placed[n],) = claims.values()
    return placed


def _is_of(found: Placed, row: Row) -> bool:
    """Moodle's numbers repeat from one site to another, so the name has to agree as well."""
    attempt = found.through
    if not attempt or attempt.origin is not Origin.MOODLE or not row.name:
        return True
    if attempt.sender.anonymous or id_key(attempt.lms_name).startswith("participant"):
        return True
    names = (attempt.lms_name, found.standing.student.name)
    return any(same(name, row.name) or alike(name, row.name) for name in names)


def _one_with_one(
    rows: Mapping[int, Row],
    standings: Sequence[Standing],
    theirs: Callable[[Row], Iterable[str]],
    ours: Callable[[Standing], Iterable[str]],
) -> dict[int, Standing]:
    listed: dict[str, set[int]] = defaultdict(set)
    for n, row in rows.items():
        for key in filter(None, theirs(row)):
            listed[key].add(n)
    claims: dict[int, list[Standing]] = defaultdict(list)
    for standing in standings:
        fitting = {n for key in ours(standing) for n in listed[key] if _may_be(standing, rows[n])}
        if len(fitting) == 1:
            claims[fitting.pop()].append(standing)
    return {n: claim[0] for n, claim in claims.items() if len(claim) == 1}


def _may_be(standing: Standing, row: Row) -> bool:
    """Distrust an id under another name, and a name under another matrícula."""
    student = standing.student
    ours, theirs = _ids_of(standing), _id_keys(row.ids)
    if ours & theirs:
        return student.name == student.id or not row.name or alike(student.name, row.name)
    return not {len(id) for id in ours if id.isdigit()} & {len(id) for id in theirs if id.isdigit()}


def _came_from_outside(standing: Standing, origin: Origin) -> bool:
    """Canvas's anonymous ids are on no sheet."""
    unlisted = (
        attempt.origin is not origin or (origin is Origin.CANVAS and attempt.sender.anonymous)
        for attempt in standing.attempts
    )
    return bool(standing.key) and (not standing.attempts or any(unlisted))


def _ids_of(standing: Standing) -> set[str]:
    student = standing.student
    return _id_keys((*standing.ids, "" if student.id == student.lms_id else student.id))


def _id_keys(ids: Iterable[str]) -> set[str]:
    return {id_key(part) for id in ids for part in (id, id.partition("@")[0])} - {""}


def _name_key(name: str) -> str:
    return "".join(words(name))
