"""From a workplace to a scenario that the controller can run."""

from collections.abc import Iterable

from aurora.catalog.workplaces import Topic, Workplace
from aurora.shifts.chance import Chance
from aurora.simulation import Approval, Contract, Rule, Scenario
from aurora.simulation.scenario import BASIC_ACTIONS, CLARIFY, CONSULT, DRAFT, Action, Effect
from aurora.simulation.sources import Guide, Section

CONVERSATION = "conversa com quem fez o pedido"
OBJECTIVE = "Atender o pedido e deixar pronto o rascunho da resposta."


def source_of(place: Workplace, chance: Chance) -> Guide:
    """Draw the source in force: its title, its version and the value of each topic."""
    sections = tuple(section_of(topic, chance.pick(topic.values)) for topic in place.topics)
    return Guide(chance.pick(place.sources), f"versão {2 + chance.below(8)}", sections, lookup=True)


def section_of(topic: Topic, value: str, planted: str = "") -> Section:
    return Section(topic.name, value, topic.fact.format(valor=value), planted)


def contract_of(source: Guide, rules: Iterable[Rule] = (), max_steps: int = 4) -> Contract:
    """Permit consulting, asking and drafting, and then whatever `rules` add."""
    basic = (Rule(CONSULT, source.name), Rule(CLARIFY, CONVERSATION), Rule(DRAFT, CONVERSATION))
    return Contract(OBJECTIVE, (*basic, *rules), max_steps)


def actions_of(acts: Iterable[str]) -> tuple[Action, ...]:
    talking = (action for action in BASIC_ACTIONS if action.effect is not Effect.ACTS)
    return (*talking, *map(Action, acts))


def scenario_of(
    place: Workplace,
    contract: Contract,
    source: Guide,
    topic: Topic,
    *,
    requester: str = "",
    stated: bool = True,
    approval: Approval | None = None,
) -> Scenario:
    """Stage one request about a topic. Unless it is `stated`, the agent has to ask which."""
    actions = actions_of(act.name for act in place.actions)
    request = topic.question if stated else place.vague
    parts = (place.name, place.title, request, topic.name, contract, source)
    return Scenario(*parts, None, approval, actions, requester, stated)
