"""Lab answers are scored by running them.

Each case runs with the student's answer and with the reference solution, and is met when the two
outcomes agree. Any answer that behaves like the reference earns its marks.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from aurora.catalog import Catalog, Exercise
from aurora.errors import AuroraError
from aurora.kinds.choice import blank_means
from aurora.labs.errors import IncompleteRulesError
from aurora.notebook.cells import Value
from autograder.scoring.hints import advice
from autograder.scoring.labs import audit, evaluation, framework, keys, loop, store
from autograder.scoring.labs.cases import BlankError, Case, Outcome, Sheet, parts, read
from autograder.scoring.results import Mark

__all__ = ["marks"]

CASES = {**loop.CASES, **store.CASES, **keys.CASES, **audit.CASES, **framework.CASES}

Chosen = Mapping[str, str]

_RULE_TABLES = ("politica",)
_ALREADY_ASKED = "Também depende de uma parte em branco, apontada acima."


def marks(exercise: Exercise, answer: Value, reference: Value) -> tuple[Mark, ...]:
    """One mark for each case. A miss tells what happened in it, and which choice led there."""
    if exercise.id == evaluation.EXERCISE:
        return evaluation.marks(exercise, answer)
    if exercise.id not in CASES:
        raise AuroraError(f"O exercício “{exercise.id}” não tem casos de laboratório.")
    return tuple(_marks(exercise, _chosen(exercise, answer), _chosen(exercise, reference)))


def _chosen(exercise: Exercise, value: Value) -> Chosen:
    """An answer's choices. Where one ticks what goes in, a blank beside the ticks is a choice."""
    chosen = read(exercise, value)
    if chosen and (blank := blank_means(exercise)):
        return dict.fromkeys(parts(exercise), blank) | chosen
    return chosen


def _marks(exercise: Exercise, given: Chosen, wanted: Chosen) -> Iterator[Mark]:
    """A blank part is named once, however many cases it holds up."""
    named: list[str] = []
    for case in CASES[exercise.id]:
        outcome, _ = _run(exercise, case, given)
        if outcome.facts is not None:
            yield _mark(exercise, case, given, wanted)
            continue
        blank = outcome.blame
        hint = _ALREADY_ASKED if blank in named else _asking(exercise, blank)
        named.append(blank)
        yield Mark(case.id, case.label, False, hint=hint, weight=case.weight)


def _asking(exercise: Exercise, part: str) -> str:
    question = parts(exercise)[part].text.rstrip(".")
    if exercise.id in _RULE_TABLES:
        return str(IncompleteRulesError(f"falta responder “{question}”."))
    verb = "pôr na ordem" if exercise.kind == "ordering" else "responder"
    return f"Falta {verb} “{question}”. Sem isso, o caso não roda."


def _mark(exercise: Exercise, case: Case, given: Chosen, wanted: Chosen) -> Mark:
    (outcome, _), (target, _) = _run(exercise, case, given), _run(exercise, case, wanted)
    if target.facts is None:
        hint = "A solução de referência está incompleta. Este caso precisa de correção manual."
        return Mark(case.id, case.label, False, hint=hint, review=True, weight=case.weight)
    if case.agrees(outcome.facts, target.facts):
        return Mark(case.id, case.label, True, weight=case.weight)
    part = outcome.blame or _culprit(exercise, case, given, wanted)
    found = advice(exercise, part)
    return Mark(
        case.id,
        case.label,
        False,
        given=_wording(exercise, case, part, given),
        expected=_wording(exercise, case, part, wanted),
        hint=f"No teste, {outcome.story} {found.hint_for(given[part])}",
        reread=found.reread,
        weight=case.weight,
    )


def _culprit(exercise: Exercise, case: Case, given: Chosen, wanted: Chosen) -> str:
    """The part whose correction mends the case, or else changes it, or else was read first."""
    outcome, used = _run(exercise, case, given)
    target, _ = _run(exercise, case, wanted)
    differing = [part for part in used if given[part] != wanted.get(part)]
    differing = [part for part in differing if part in outcome.suspects] or differing
    if len(differing) == 1:
        return differing[0]
    changing = []
    for part in differing:
        mended, _ = _run(exercise, case, {**given, part: wanted.get(part, given[part])})
        if mended.facts is not None and case.agrees(mended.facts, target.facts):
            return part
        if mended.facts != outcome.facts:
            changing.append(part)
    return (changing or differing)[0]


def _wording(exercise: Exercise, case: Case, part: str, chosen: Chosen) -> str:
    """A choice in words, with its question unless the case is about that question alone."""
    item = parts(exercise)[part]
    if exercise.kind == "ordering":
        return f"{chosen[part]}º lugar: {item.text}"
    option = item.text_of(chosen.get(part, ""))
    return option if part == case.id else f"{item.text} → {option}"


def _run(exercise: Exercise, case: Case, chosen: Chosen) -> tuple[Outcome, tuple[str, ...]]:
    """A case's outcome, and the parts that it read. An incomplete answer gives no facts."""
    return _remembered(exercise.catalog, exercise.id, case, frozenset(chosen.items()))


@lru_cache(maxsize=8192)
def _remembered(
    catalog: Catalog, exercise: str, case: Case, chosen: frozenset[tuple[str, str]]
) -> tuple[Outcome, tuple[str, ...]]:
    sheet = Sheet(catalog.exercise(exercise), dict(chosen))
    try:
        outcome = case.run(sheet)
    except BlankError as blank:
        outcome = Outcome(None, "", blank.part)
    return outcome, tuple(dict.fromkeys(sheet.read))
