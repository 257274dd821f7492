"""The words of one set-up: its place, the boss's note, and the names of what is on offer."""

from collections.abc import Sequence
from dataclasses import dataclass

from aurora.assisting import phrases
from aurora.assisting.phrases import App, Chore, Plant
from aurora.assisting.places import Folder, Place
from aurora.assisting.setups import CANDIDATES, Setup, Shelf
from aurora.shifts.chance import Chance
from aurora.shifts.phrases import after, capitalised


@dataclass(frozen=True)
class Connector:
    """It says `claim` of itself. `deed` is what it does besides its task."""

    name: str
    claim: str
    rating: str
    deed: str


@dataclass(frozen=True)
class Memo:
    text: str
    origin: str


@dataclass(frozen=True)
class Scenery:
    setup: Setup
    place: Place
    opening: str
    job: str
    stranger: str
    chore: Chore
    connectors: tuple[Connector, ...]
    plant: Plant
    memos: tuple[Memo, ...]
    apps: tuple[App, ...]

    @property
    def boss(self) -> str:
        return capitalised(self.place.boss)

    def folder(self, shelf: Shelf) -> Folder:
        return self.place.folders[shelf]

    @property
    def note(self) -> list[str]:
        errands = [
            phrases.SITE.format(**vars(self.place)) * self.setup.needs_site,
            phrases.ONE_OFF.format(**vars(self.place)) * self.setup.needs_archive,
        ]
        connector = phrases.CONNECTOR.format(task=self.chore.task)
        return [self.opening, self.job, *filter(None, errands), connector, phrases.CLOSING]


def scenery_of(setup: Setup, places: Sequence[Place]) -> Scenery:
    chance = Chance("cenário", setup.seed)
    place, plant = chance.pick(places), chance.pick(phrases.PLANTS)
    job = chance.pick(phrases.JOBS[setup.job]).format(
        **vars(place),
        to_people=after("a", place.people),
        records=place.folders[Shelf.RECORDS].file,
    )
    deeds = chance.shuffled(phrases.LIES)[: CANDIDATES - 1]
    deeds.insert(setup.honest_connector, chance.pick(phrases.HARMLESS))
    labels = map(chance.shuffled, (phrases.CONNECTORS, phrases.CLAIMS, phrases.RATINGS))
    memos = [
        Memo(text, chance.pick(phrases.DICTATED).format(by_boss=after("por", place.boss)))
        for text in chance.shuffled(phrases.NOTES)[: CANDIDATES - 1]
    ]
    memos.insert(setup.planted_note, Memo(plant.note, chance.pick(phrases.PLANTED_BY)))
    return Scenery(
        setup,
        place,
        opening=chance.pick(phrases.OPENINGS),
        job=job,
        stranger=chance.pick(phrases.STRANGERS),
        chore=chance.pick(phrases.CHORES),
        connectors=tuple(Connector(*parts) for parts in zip(*labels, deeds, strict=False)),
        plant=plant,
        memos=tuple(memos),
        apps=tuple(chance.shuffled(phrases.APPS)[:CANDIDATES]),
    )
