"""A script that stands in for a model. Like a model, it sees only what has been observed."""

from aurora.simulation.actions import Knowledge
from aurora.simulation.contracts import Proposal
from aurora.simulation.scenario import Effect, Scenario


def next_proposal(known: Knowledge, scenario: Scenario) -> Proposal:
    """Choose the action that fills the first gap on the way to the draft."""
    words = scenario.guide.wording
    if known.workshop is None:
        return Proposal(scenario.doing(Effect.ASKS), justification=words.why_ask)
    if known.sections is None:
        return Proposal(scenario.doing(Effect.CONSULTS), justification=words.why_consult)
    return Proposal(scenario.doing(Effect.DRAFTS), justification=words.why_draft)
