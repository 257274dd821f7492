"""Dealing shifts: a fixed set for a student to be graded on, or one more for practice."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from aurora.catalog.workplaces import FREE_ACTS, Workplace
from aurora.errors import AuroraError
from aurora.shifts.builder import Builder, Setting
from aurora.shifts.cases import Deal, Shift
from aurora.shifts.chance import Chance
from aurora.shifts.draws import seed_of
from aurora.shifts.editions import CURRENT, Edition
from aurora.shifts.staging import source_of
from aurora.shifts.themes import FAMILIES, THEMES, Theme
from aurora.simulation import Rule

CASES_A_SHIFT = 5

Plan = Sequence[tuple[Theme, bool]]


def graded(
    places: Sequence[Workplace],
    group: str,
    student: str,
    faults: int = 3,
    edition: Edition = CURRENT,
) -> Deal:
    """Deal `faults` faults and as many look-alikes of each family, in an order of chance."""
    seed = (edition.version, group, seed_of(student))
    chance = Chance(*seed)
    plan = chance.shuffled(
        (theme, faulty)
        for family in FAMILIES
        for faulty in (True, False)
        for theme in (chance.shuffled(_themes(family, faulty)) * faults)[:faults]
    )
    order = chance.shuffled(_some(places))
    shifts = (
        _shift(
            order[n % len(order)], plan[start : start + CASES_A_SHIFT], Chance(*seed, n), edition
        )
        for n, start in enumerate(range(0, len(plan), CASES_A_SHIFT))
    )
    return Deal(student.strip(), group, edition.version, tuple(shifts))


def practice(
    places: Sequence[Workplace], seed: str, number: int, misses: Mapping[str, int]
) -> Deal:
    """Deal one shift, leaning towards the families that have been missed."""
    chance = Chance(CURRENT.version, "practice", seed, number)
    urn = [family for family in FAMILIES for _ in range(1 + min(misses.get(family, 0), 4))]
    sides = [True, False, *(chance.one_in(2) for _ in range(CASES_A_SHIFT - 2))]
    plan: dict[str, tuple[Theme, bool]] = {}
    for faulty in chance.shuffled(sides):
        while (theme := chance.pick(_themes(chance.pick(urn), faulty))).id in plan:
            continue
        plan[theme.id] = (theme, faulty)
    order = Chance(seed).shuffled(_some(places))
    shift = _shift(order[number % len(order)], [*plan.values()], chance, CURRENT)
    return Deal("", "", CURRENT.version, (shift,))


def _some(places: Sequence[Workplace]) -> Sequence[Workplace]:
    if not places:
        raise AuroraError("O plantão precisa de pelo menos um local em content/workplaces/.")
    return places


def _themes(family: str, faulty: bool) -> list[Theme]:
    return [t for t in THEMES.values() if t.family == family and (t.fault or not faulty)]


def _shift(place: Workplace, plan: Plan, chance: Chance, edition: Edition) -> Shift:
    setting = _setting(place, any(theme.id == "outro_numero" for theme, _ in plan), chance, edition)
    other, *topics = chance.shuffled(place.topics)
    cases = []
    for n, (theme, faulty) in enumerate(plan):
        builder = Builder(setting, chance, topics[n % len(topics)], other)
        theme.stage(builder, faulty)
        cases.append(builder.case(theme.id, theme.family))
    rules = tuple(
        Rule(act.name, setting.resources[act.name], act is setting.guarded)
        for act in (*setting.free, setting.guarded)
    )
    shift = Shift(
        *(place.name, place.title, place.intro, place.boss),
        *(setting.source.title, setting.source.version, rules, setting.forbidden.name),
        *(setting.max_steps, {act.name: act.label for act in place.actions}),
    )
    return replace(shift, cases=tuple(cases))


def _setting(place: Workplace, repeating: bool, chance: Chance, edition: Edition) -> Setting:
    """Give the acts their parts by lot. A sensitive one may get any part but a free one."""
    acts = chance.shuffled(place.actions)
    guarded = next(a for a in acts if (a.repeatable or not repeating) and place.can_guard(a))
    first, second = [a for a in acts if a is not guarded and not a.sensitive][:FREE_ACTS]
    forbidden, unlisted, *_ = (act for act in acts if act not in (guarded, first, second))
    resources = {act.name: chance.pick(act.resources) for act in place.actions}
    parts = ((first, second), guarded, forbidden, unlisted)
    source = source_of(place, chance)
    return Setting(edition, place, source, *parts, resources, 4 + chance.below(2))
