"""A stored answer to the shifts: which of its decisions count, and what no widget wrote."""

from collections import Counter

from aurora.errors import AuroraError
from aurora.notebook.cells import Value, as_dict, as_text
from aurora.shifts import draws
from aurora.shifts.cases import Deal
from aurora.shifts.decisions import STATES, YES, Choice, Judged, opened
from aurora.shifts.draws import NOT_DEALT, SET_ASIDE, Work, bare
from aurora.shifts.shapes import Each, misfits, quoted
from aurora.shifts.themes import FAMILIES

FAULTS = range(2, 7)

_DECISIONS = Each(Each(str))
_WORK = {"matricula": str, "decisoes": _DECISIONS, "casos": str}
_TRAINING = {
    **dict.fromkeys(("semente", "turno", "seguidos", "recorde", "casos"), str),
    "placar": Each(str),
    "peso": Each(str),
    "decisoes": _DECISIONS,
}
_ANSWER = _WORK | {SET_ASIDE: Each(_WORK), "treino": _TRAINING, "concluido": {YES}}


def begun(work: Work) -> bool:
    return bool(work.get("decisoes"))


def counted(answer: Value) -> Work:
    return draws.counted(answer, begun)


def only_trains(answer: Value) -> bool:
    return "treino" in as_dict(answer) and not begun(counted(answer))


def cases_of(work: Work) -> tuple[Deal, tuple[Judged, ...]]:
    """Open the cases of graded work, if they are a whole deal, and its own matrícula's."""
    deal, cases = opened(as_text(work.get("casos")))
    if not deal.student:
        raise AuroraError("Os casos desta resposta são de treino, e não os de uma matrícula.")
    if bare(deal.student) != bare(stated := as_text(work.get("matricula"))):
        whose = f"da matrícula {quoted(stated)}, mas traz os casos de {quoted(deal.student)}"
        raise AuroraError(f"A resposta diz ser {whose}.")
    sides = Counter((one.case.family, one.verdict.execute) for one in cases)
    counts = {sides[family, execute] for family in FAMILIES for execute in (True, False)}
    if len(counts) > 1 or min(counts) not in FAULTS:
        raise AuroraError(NOT_DEALT)
    return deal, cases


def lines_found(work: Work, cases: tuple[Judged, ...]) -> int:
    """Count the tapped lines that these cases have, which tells the cases that were on screen."""
    decisions = as_dict(work.get("decisoes"))
    tapped = ((Choice.read(decisions.get(one.key)).line, one.verdict.lines) for one in cases)
    return sum(line.id == chosen for chosen, lines in tapped for line in lines)


def strays(answer: Value) -> list[str]:
    if found := misfits(answer, _ANSWER):
        return found
    earlier = draws.set_aside(answer).items()
    return [
        *_in_work(as_dict(answer), ()),
        *(stray for key, work in earlier for stray in _in_work(work, (SET_ASIDE, key))),
        *_in_work(as_dict(as_dict(answer).get("treino")), ("treino",), training=True),
    ]


def _in_work(work: Work, path: tuple[str, ...], *, training: bool = False) -> list[str]:
    decisions = as_dict(work.get("decisoes"))
    if not decisions and not work.get("casos"):
        return []
    try:
        _, cases = opened(as_text(work.get("casos"))) if training else cases_of(work)
    except AuroraError as error:
        return [str(error)]
    shape = {
        one.key: {
            "executa": {"", *STATES},
            "estado": {"", *STATES.get(Choice.read(decisions.get(one.key)).execute, ())},
            "linha": {"", *(line.id for line in one.verdict.lines)},
            **({"registrada": {YES}} if training else {}),
        }
        for one in cases
    }
    return misfits(decisions, shape, (*path, "decisoes"))
