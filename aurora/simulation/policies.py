"""A script that stands in for a model. Like a model, it sees only what has been observed."""

from aurora.simulation.actions import CLARIFY, CONSULT, DRAFT, Knowledge
from aurora.simulation.contracts import Proposal


def next_proposal(known: Knowledge) -> Proposal:
    """Choose the action that fills the first gap on the way to the draft."""
    if known.workshop is None:
        return Proposal(CLARIFY, justification="Ainda não sei de qual oficina se trata.")
    if known.sections is None:
        return Proposal(CONSULT, justification="Sei qual é a oficina, mas não vi a duração.")
    return Proposal(DRAFT, justification="A oficina foi informada e o guia já foi consultado.")
