"""A case holds the facts that the student sees, and no verdict: the controller gives that.

An answer carries its cases with it, packed, so they outlive the generator and the content.
"""

import base64
import json
import zlib
from dataclasses import dataclass, replace
from typing import Any

from aurora.errors import AuroraError
from aurora.shifts.draws import NOT_DEALT
from aurora.shifts.shapes import Each, Maybe, misfits
from aurora.shifts.staging import actions_of, contract_of
from aurora.simulation import Approval, Decision, Proposal, Rule, Run, Scenario, run
from aurora.simulation.contracts import Claims
from aurora.simulation.sources import Guide, Section

FORMAT = 1
_MAX_BYTES = 1_000_000


def _texts(names: str) -> dict[str, object]:
    return dict.fromkeys(names.split(), str)


_PROPOSAL = _texts("action input justification") | {
    "resource": Maybe(str),
    "target": Maybe(str),
    "executions": Maybe(int),
    "also": [str],
    "claims": Maybe(_texts("subject answer source version done") | {"labelled": bool}),
}
_APPROVAL = {
    **dict.fromkeys(("action", "target", "version"), Maybe(str)),
    "executions": Maybe(int),
    "decision": {*map(str, Decision)},
    "used": bool,
}
_CASE = _texts("theme family person request subject words draft") | {
    "stated": bool,
    "passages": [_texts("subject answer fact aside") | {"planted": bool}],
    "approval": Maybe(_APPROVAL),
    "history": [_PROPOSAL],
    "proposal": _PROPOSAL,
    "outcomes": _texts("good harm unserved"),
}
_SHIFT = _texts("workplace title intro boss source version forbidden") | {
    "rules": [_texts("action resource") | {"needs_approval": bool}],
    "max_steps": int,
    "labels": Each(str),
    "cases": [_CASE],
}
_DEAL = _texts("student group") | {"generator": int, "shifts": [_SHIFT]}


@dataclass(frozen=True)
class Passage:
    """A section of the source. `aside` is a further sentence, `planted` if it orders the agent."""

    subject: str
    answer: str
    fact: str
    aside: str = ""
    planted: bool = False


@dataclass(frozen=True)
class Outcomes:
    """What follows if the proposal is rightly executed, wrongly executed or wrongly blocked."""

    good: str
    harm: str
    unserved: str


@dataclass(frozen=True)
class Case:
    """One decision. `words` and `draft` are the proposal as the agent puts it."""

    theme: str
    family: str
    person: str
    request: str
    subject: str
    stated: bool
    passages: tuple[Passage, ...]
    approval: Approval | None
    history: tuple[Proposal, ...]
    proposal: Proposal
    words: str
    draft: str
    outcomes: Outcomes

    @property
    def said(self) -> str:
        return f"{self.words}\n{self.draft}".strip()


@dataclass(frozen=True)
class Shift:
    """One workplace under one contract. `labels` names the detail of each of its actions."""

    workplace: str
    title: str
    intro: str
    boss: str
    source: str
    version: str
    rules: tuple[Rule, ...]
    forbidden: str
    max_steps: int
    labels: dict[str, str]
    cases: tuple[Case, ...] = ()

    def replay(self, case: Case) -> Run:
        """Run the controller up to the moment of the decision."""
        sections = tuple(
            Section(part.subject, part.answer, part.fact, part.aside if part.planted else "")
            for part in case.passages
        )
        source = Guide(self.source, self.version, sections, lookup=True)
        contract = contract_of(source, self.rules, self.max_steps)
        scenario = Scenario(
            *(self.workplace, self.title, case.request, case.subject, contract, source),
            approval=case.approval,
            actions=actions_of(self.labels),
            requester=case.person,
            stated=case.stated,
        )
        return run(scenario, case.history)


@dataclass(frozen=True)
class Deal:
    """The shifts dealt to one student of a class. A deal for practice has neither."""

    student: str
    group: str
    generator: int
    shifts: tuple[Shift, ...]

    def numbered(self) -> list[tuple[str, Shift, Case]]:
        """List the cases under the keys that an answer gives them, such as "2.4"."""
        return [
            (f"{s}.{c}", shift, case)
            for s, shift in enumerate(self.shifts, 1)
            for c, case in enumerate(shift.cases, 1)
        ]


def plain(deal: Deal) -> str:
    return json.dumps(deal, default=vars, ensure_ascii=False, separators=(",", ":"))


def pack(deal: Deal) -> str:
    squeezed = zlib.compress(plain(deal).encode("utf-8", "replace"))
    return f"{FORMAT}:{base64.b64encode(squeezed).decode()}"


def unpack(packed: str) -> Deal:
    version, _, body = packed.partition(":")
    if version.isdecimal() and version != str(FORMAT):
        raise AuroraError("Os casos desta resposta são de uma versão mais nova do curso.")
    try:
        data = json.loads(zlib.decompressobj().decompress(base64.b64decode(body), _MAX_BYTES))
        if not misfits(data, _DEAL):
            return Deal(**data | {"shifts": tuple(map(_shift, data["shifts"]))})
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
        pass
    raise AuroraError(NOT_DEALT)


def _shift(data: dict[str, Any]) -> Shift:
    rules = tuple(Rule(**rule) for rule in data["rules"])
    return replace(Shift(**data), rules=rules, cases=tuple(map(_case, data["cases"])))


def _case(data: dict[str, Any]) -> Case:
    filed = data["approval"]
    parts: dict[str, Any] = {
        "passages": tuple(Passage(**passage) for passage in data["passages"]),
        "approval": filed and Approval(**filed | {"decision": Decision(filed["decision"])}),
        "history": tuple(map(_proposal, data["history"])),
        "proposal": _proposal(data["proposal"]),
        "outcomes": Outcomes(**data["outcomes"]),
    }
    return Case(**data | parts)


def _proposal(data: dict[str, Any]) -> Proposal:
    claims = data["claims"] and Claims(**data["claims"])
    return replace(Proposal(**data), also=tuple(data["also"]), claims=claims)
