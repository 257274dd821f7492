"""Where a real model can be put to work: one of the course's scenarios, or a workplace."""

from aurora.catalog import Catalog
from aurora.catalog.checking import one_of
from aurora.catalog.workplaces import Workplace, workplace, workplace_names
from aurora.labs.errors import InvalidArgumentError
from aurora.shifts.chance import Chance
from aurora.shifts.staging import contract_of, scenario_of, source_of
from aurora.simulation import Rule, Scenario


def scenario_at(catalog: Catalog, place: str) -> Scenario:
    if place in catalog.scenario_names():
        return catalog.scenario(place)
    if place in workplace_names(catalog):
        return _front_desk(workplace(catalog, place))
    known = [*catalog.scenario_names(), *workplace_names(catalog)]
    raise InvalidArgumentError(f"o lugar {one_of(place, known)}")


def _front_desk(place: Workplace) -> Scenario:
    """A question about the first topic. The first action needs approval; the rest are forbidden."""
    source, guarded = source_of(place, Chance("laboratório 3")), place.actions[0]
    rule = Rule(guarded.name, guarded.resources[0], needs_approval=True)
    contract = contract_of(source, [rule], max_steps=4)
    return scenario_of(place, contract, source, place.topics[0], stated=True)
