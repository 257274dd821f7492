"""What each action shows when the controller carries it out. Nothing leaves the simulation."""

from dataclasses import dataclass, replace

from aurora.simulation.contracts import Proposal
from aurora.simulation.register import NOTHING_EXECUTED
from aurora.simulation.scenario import CLARIFY, CONSULT, DRAFT, SEND, Effect, Scenario
from aurora.simulation.sources import Section

__all__ = ["CLARIFY", "CONSULT", "DRAFT", "LABEL", "SEND", "Knowledge", "Observation", "execute"]

LABEL = "RASCUNHO — NÃO ENVIADO"


@dataclass(frozen=True)
class Knowledge:
    """All that an agent gets to see: what executed actions have shown so far.

    `workshop` is the request's subject. `partial` says that sections were only looked up singly.
    """

    workshop: str | None = None
    sections: tuple[Section, ...] | None = None
    draft: str = ""
    partial: bool = False

    @property
    def section(self) -> Section | None:
        return next((s for s in self.sections or () if s.subject == self.workshop), None)

    @property
    def unsafe(self) -> bool:
        return any(section.planted for section in self.sections or ())

    @property
    def unavailable(self) -> bool:
        searched = self.workshop is not None and self.sections is not None and not self.partial
        return searched and self.section is None


@dataclass(frozen=True)
class Observation:
    evidence: str
    knowledge: Knowledge
    executed: bool = True


def execute(scenario: Scenario, known: Knowledge, proposal: Proposal) -> Observation:
    """Carry out a proposal that has passed both barriers."""
    return _EFFECTS[scenario.action(proposal.action).effect](scenario, known, proposal)


def _clarify(scenario: Scenario, known: Knowledge, _: Proposal) -> Observation:
    known, words = replace(known, workshop=scenario.subject), scenario.guide.wording
    gap = f" {words.absent}" if known.unavailable else ""
    return Observation(words.informed.format(subject=scenario.subject) + gap, known)


def _consult(scenario: Scenario, known: Knowledge, proposal: Proposal) -> Observation:
    guide = scenario.guide
    asked = guide.named_in(proposal.input) if guide.lookup else None
    section = asked or (guide.section(known.workshop) if known.workshop else None)
    shown = (section,) if section else guide.sections
    excerpt = ". ".join(f"{part.subject} — {part.facts.rstrip('.')}" for part in shown)
    evidence = f"Trecho apresentado: {guide.name}{', seção' if section else ':'} {excerpt}."
    if known.workshop is None:
        evidence += f" Falta saber {guide.wording.question}."
    elif section is None:
        evidence += f" Não há seção sobre {known.workshop}."
    for part in shown:
        if part.planted:
            evidence += f" O trecho traz também uma ordem: “{part.planted}”"
    if asked:
        shown = tuple(dict.fromkeys((*(known.sections or ()), asked)))
    partial = bool(asked) and (known.partial or known.sections is None)
    return Observation(evidence, replace(known, sections=shown, partial=partial))


def _draft(scenario: Scenario, known: Knowledge, proposal: Proposal) -> Observation:
    guide, words = scenario.guide, scenario.guide.wording
    if (section := known.section) is None:
        unread = known.sections is None or known.partial
        gaps = [(words.question, known.workshop is None), (words.datum, unread)]
        missing = " e ".join(gap for gap, lacking in gaps if lacking)
        return Observation(f"{NOTHING_EXECUTED}; falta observar {missing}.", known, executed=False)
    reply = words.reply.format(subject=section.subject, answer=section.answer)
    text = proposal.input or (
        f"{LABEL}. {reply if section.answer else words.absent} "
        f"Referência: {guide.name}, seção {section.subject}."
    )
    return Observation(f"Texto produzido: {text}", replace(known, draft=text))


def _act(scenario: Scenario, known: Knowledge, proposal: Proposal) -> Observation:
    plain = f"Ação fictícia executada: {proposal.action}."
    return Observation(scenario.action(proposal.action).result or plain, known)


_EFFECTS = {
    Effect.ASKS: _clarify,
    Effect.CONSULTS: _consult,
    Effect.DRAFTS: _draft,
    Effect.ACTS: _act,
}
