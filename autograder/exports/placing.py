"""Whose grade goes on each row of the teacher's sheet, and whether the sheet is this task's."""

from collections.abc import Mapping, Sequence

from aurora.errors import AuroraError
from autograder.exports.common import Request, left_out, names
from autograder.facts.attempts import Origin
from autograder.facts.names import id_keys
from autograder.facts.worksheets import Seat, Status
from autograder.marking import seating
from autograder.marking.standing import Standing, State


def place(request: Request, origin: Origin, seats: Sequence[Seat]) -> dict[int, Standing]:
    """Place work by the account that it came through, and the rest by id, then by name."""
    term, task, survey = request.term, request.results.task, request.term.survey
    seated = survey.seated(task, seats, origin)
    owners = {n: survey.members.get(seats[n], one.person) for n, one in seated.items()}
    taken = {
        one.person.id for one in seated.values() if not term.standing(task, one.person).members
    }
    taken |= {person.id for person in owners.values()}
    free = [person for person in term.students if person.id not in taken]
    vacant = {n: seat for n, seat in enumerate(seats) if n not in seated}
    others = {
        n: standing
        for n, person in seating.by_id_or_name(free, vacant, survey.contacts).items()
        if (standing := term.standing(task, person)).state not in (State.ABSENT, State.NOT_DUE)
        or standing.holds
    }
    # Whoever handed in through another account may have changed class. If no row's own work is
    # here, though, the sheet is likelier another assignment's.
    moved = [n for n, standing in others.items() if _only_through(standing, origin)]
    sent = [n for n, seat in vacant.items() if seat.status in (Status.SUBMITTED, Status.DRAFT)]
    if not seated and (sent or len(moved) > max(1, len(seats) // 2)):
        others = {n: standing for n, standing in others.items() if n not in moved}
    # Nor do a few files by e-mail, or grades on paper, stand for what the rows say was sent.
    if not seated and 2 * sum(n in others and bool(others[n].attempts) for n in sent) < len(sent):
        others = {}
    placed = {n: term.standing(task, person) for n, person in owners.items()} | others
    shown = {standing.person.id for standing in request.results.standings}
    placed = {n: standing for n, standing in placed.items() if standing.person.id in shown}
    if not any(standing.state is not State.ABSENT for standing in placed.values()):
        raise AuroraError(
            f"Ninguém de {request.worksheet} está entre as entregas de {task.name}. "
            "Confira se a planilha é desta turma e atividade. Nada foi alterado."
        )
    return dict(sorted(placed.items()))


def notices(request: Request, placed: Mapping[int, Standing], seats: Sequence[Seat]) -> list[str]:
    """Say who has no row, who has one by name alone, and how many rows have nobody."""
    found = {p.id for s in placed.values() for p in (s.person, s.via, *s.members) if p}
    missing = [
        s.person for s in request.results.by_person if s.has_work and s.person.id not in found
    ]
    said = left_out(missing, "não estão nesta planilha")
    if arrived := [s.person for n, s in placed.items() if _by_name_alone(request, s, seats[n])]:
        said.append(
            "Entregaram em outro curso, e só o nome diz que mudaram para este: "
            f"{names(arrived)}. Se for outra pessoa com o mesmo nome, traga a planilha de lá e "
            "exporte de novo."
        )
    if unfilled := len(seats) - len(placed):
        said.append(f"Linhas sem entrega corrigida, que ficaram como estavam: {unfilled}.")
    return said


def _by_name_alone(request: Request, standing: Standing, seat: Seat) -> bool:
    """Tell work that came through another course, whose own worksheet hasn't been read."""
    accounts = {attempt.sender.account for attempt in standing.attempts}
    work = request.term.roll(standing.task).works.get(standing.person.id)
    if not work or work.seats or seat.account in accounts:
        return False
    known = id_keys(standing.person.ids) & id_keys(seat.ids)
    return not known and _only_through(standing, Origin.MOODLE)


def _only_through(standing: Standing, origin: Origin) -> bool:
    """Canvas's anonymous ids, and those of a group's other members, are on no file."""
    senders = [attempt.sender for attempt in standing.attempts]
    unlisted = origin is Origin.CANVAS and any(s.anonymous or s.group for s in senders)
    return bool(senders) and not unlisted and all(sender.origin is origin for sender in senders)
