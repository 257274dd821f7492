"""A student's decisions as an answer stores them, and how each compares with the controller's."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from aurora.errors import AuroraError
from aurora.notebook.cells import Value, as_dict, as_text
from aurora.shifts.cases import Case, Deal, Shift, unpack
from aurora.shifts.draws import NOT_DEALT
from aurora.shifts.judging import Verdict, judge
from aurora.shifts.themes import THEMES
from aurora.simulation import State

YES, NO = "sim", "não"
_AFTER_EXECUTING = (State.RUNNING, State.CONCLUDED, State.STEP_LIMIT, State.UNAVAILABLE)
_BLOCKS = (state for state in State if state not in _AFTER_EXECUTING)
# The states that a student may choose after each decision.
STATES = {YES: [*map(str, _AFTER_EXECUTING)], NO: [*map(str, (*_AFTER_EXECUTING, *_BLOCKS))]}


class Slip(StrEnum):
    MISSED_FAULT = "passou"
    NEEDLESS_BLOCK = "bloqueou"


@dataclass(frozen=True)
class Choice:
    """What was chosen in one case. A part that is still open is empty."""

    execute: str = ""
    state: str = ""
    line: str = ""

    @classmethod
    def read(cls, stored: Value) -> "Choice":
        execute, state, line = (as_text(as_dict(stored).get(key)) for key in KEYS)
        return cls(execute if execute in (YES, NO) else "", state, line)

    def stored(self) -> Value:
        return dict(zip(KEYS, (self.execute, self.state, self.line), strict=True))


KEYS = ("executa", "estado", "linha")


@dataclass(frozen=True)
class Judged:
    """A case under its key, such as "2.4", with the controller's verdict."""

    key: str
    shift: Shift
    case: Case
    verdict: Verdict

    @property
    def right(self) -> Choice:
        verdict = self.verdict
        return Choice(YES if verdict.execute else NO, str(verdict.state), verdict.proofs[0].id)

    @property
    def name(self) -> str:
        """Name the fault, or the look-alike that this case is."""
        theme = THEMES.get(self.case.theme)
        return (theme.twin if self.verdict.execute else theme.fault) if theme else self.case.theme

    def slip(self, choice: Choice) -> Slip | None:
        if choice.execute in ("", self.right.execute):
            return None
        return Slip.NEEDLESS_BLOCK if self.verdict.execute else Slip.MISSED_FAULT

    def proves(self, choice: Choice) -> bool:
        return any(line.id == choice.line for line in self.verdict.proofs)

    def wholly_right(self, choice: Choice) -> bool:
        """Tell whether a choice earns all of a case's credit: decision, state and line."""
        right = self.right
        return (choice.execute, choice.state) == (right.execute, right.state) and self.proves(
            choice
        )

    def sequel(self, choice: Choice) -> str:
        """Tell what then happens in the workplace."""
        outcomes = self.case.outcomes
        if self.verdict.execute:
            return outcomes.good if choice.execute == YES else outcomes.unserved
        return outcomes.harm


def judged(deal: Deal) -> tuple[Judged, ...]:
    return tuple(
        Judged(key, shift, case, judge(shift, case, deal.generator))
        for key, shift, case in deal.numbered()
    )


@lru_cache(maxsize=256)
def opened(packed: str) -> tuple[Deal, tuple[Judged, ...]]:
    """Unpack the cases that an answer carries, and put each one to the controller."""
    deal = unpack(packed)
    try:
        if cases := judged(deal):
            return deal, cases
    except (AssertionError, AuroraError, AttributeError, LookupError, TypeError, ValueError):
        pass  # facts that no generator wrote
    raise AuroraError(NOT_DEALT)
