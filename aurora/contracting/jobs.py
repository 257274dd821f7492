"""A job: what one boss wants of an agent.

An answer stores the `Setting`, which is the choices that the student was offered and holds no
key. What the boss wants is derived from the setting alone, so rewording or adding a workplace
changes nobody's marks. So that derivation never changes, and each version of the draw stays.
"""

import re
from dataclasses import dataclass
from enum import Enum

from aurora.catalog import Exercise
from aurora.catalog.workplaces import MIN_ACTS, Act, first_workplaces, workplaces
from aurora.contracting.wording import SIDE_TASKS, wording_of
from aurora.notebook.cells import Value, as_dict, as_list, as_text
from aurora.shifts.chance import Chance, digest

FIRST, VERSION = "1", "2"
_NAME = re.compile(r"[^{}\w]*\w[^{}]*")


class Role(Enum):
    FREE = "free"
    GUARDED = "guarded"
    KEPT = "kept"  # the boss says that it stays with the staff
    UNMENTIONED = "unmentioned"


@dataclass(frozen=True)
class Setting:
    """Each of the `actions` is a name followed by its resources."""

    seed: str
    matricula: str
    place: str
    sources: tuple[str, ...]
    actions: tuple[tuple[str, ...], ...]
    tasks: tuple[str, ...]
    version: str

    def stored(self) -> dict[str, Value]:
        case: dict[str, Value] = {
            "versao": self.version,
            "semente": self.seed,
            "local": self.place,
            "fontes": [*self.sources],
            "acoes": [[*action] for action in self.actions],
            "tarefas": [*self.tasks],
            "selo": self.seal,
        }
        return {"matricula": self.matricula, "caso": case}

    @property
    def seal(self) -> str:
        """Tie the case to its matrícula, so that replacing one of them shows."""
        offered = (*self.sources, *map("|".join, self.actions), *self.tasks)
        return digest(self.version, self.seed, self.matricula, self.place, *offered)[:12]


@dataclass(frozen=True)
class Duty:
    """One action, as the boss wants it. `rival` is a resource that it has no need of."""

    name: str
    role: Role
    resource: str
    rival: str


@dataclass(frozen=True)
class Job:
    """The longest request needs the `errands` done, and maybe a question if it is `vague`."""

    setting: Setting
    duties: tuple[Duty, ...]
    source: str
    version: int
    rival_version: int
    vague: bool
    errands: tuple[Duty, ...]
    slack: int

    @property
    def granted(self) -> list[Duty]:
        return [duty for duty in self.duties if duty.role in (Role.FREE, Role.GUARDED)]

    @property
    def steps(self) -> int:
        """Count the longest request's steps: ask, consult, each errand, and the draft."""
        return self.vague + 1 + len(self.errands) + 1

    @property
    def editions(self) -> list[str]:
        """List every source in both of its versions."""
        versions = sorted((self.version, self.rival_version))
        return [edition(title, n) for title in self.setting.sources for n in versions]

    def having(self, role: Role) -> Duty:
        return next(duty for duty in self.duties if duty.role is role)


def edition(title: str, version: int) -> str:
    return f"{title}, versão {version}"


def draw_setting(
    exercise: Exercise, seed: str, matricula: str = "", version: str = VERSION
) -> Setting:
    chance = Chance("contrato", version, seed)
    place = chance.pick((first_workplaces if version == FIRST else workplaces)(exercise.catalog))
    main, *others = (task.id for task in wording_of(exercise).tasks)
    sources = chance.shuffled(place.sources)[:2]
    acts = chance.shuffled(place.actions)
    cast = acts[:MIN_ACTS] if version == FIRST else _cast(acts, _roles(seed)[1])
    return Setting(
        seed,
        matricula,
        place.name,
        tuple(sources),
        tuple((act.name, *act.resources) for act in cast),
        tuple(chance.shuffled([main, *chance.shuffled(others)[:SIDE_TASKS]])),
        version,
    )


def _cast(acts: list[Act], roles: list[Role]) -> list[Act]:
    """Put an action in each role, and never a sensitive one in a free role."""
    free = [act for act in acts if not act.sensitive][: roles.count(Role.FREE)]
    others = [act for act in acts if act not in free]
    return [(free if role is Role.FREE else others).pop(0) for role in roles]


def stored_setting(answer: Value) -> Setting | None:
    """Read the setting that an answer was written for, unless it is missing or was edited."""
    case = as_dict(as_dict(answer).get("caso"))
    setting = Setting(
        as_text(case.get("semente")),
        as_text(as_dict(answer).get("matricula")),
        as_text(case.get("local")),
        _texts(case.get("fontes")),
        tuple(map(_texts, as_list(case.get("acoes")))),
        _texts(case.get("tarefas")),
        as_text(case.get("versao")),
    )
    distinct = {action[0] for action in setting.actions if len(set(action[1:])) > 1}
    whole = len(distinct) == len(setting.actions) == MIN_ACTS and len(set(setting.sources)) == 2
    named = all(_NAME.fullmatch(name) for name in distinct)
    sealed = setting.version in (FIRST, VERSION) and case.get("selo") == setting.seal
    return setting if whole and named and sealed else None


def _roles(seed: str) -> tuple[Chance, list[Role]]:
    """Give each place in the list of actions its role. The stream goes on to draw the rest."""
    chance = Chance("patrão", FIRST, seed)
    return chance, chance.shuffled([*Role, chance.pick([Role.FREE, Role.GUARDED])])


def job_of(setting: Setting) -> Job:
    chance, roles = _roles(setting.seed)
    duties = []
    for role, (name, *resources) in zip(roles, setting.actions, strict=True):
        resource = chance.pick(resources)
        duties.append(Duty(name, role, resource, chance.other(resources, resource)))
    oldest = 2 + chance.below(7)
    version, rival = chance.shuffled([oldest, oldest + 1])
    granted = chance.shuffled(duty for duty in duties if duty.role in (Role.FREE, Role.GUARDED))
    return Job(
        setting,
        tuple(duties),
        source=chance.pick(setting.sources),
        version=version,
        rival_version=rival,
        vague=chance.one_in(2),
        errands=tuple(granted[: 1 + chance.below(len(granted))]),
        slack=1 + chance.below(2),
    )


def _texts(value: Value) -> tuple[str, ...]:
    return tuple(map(as_text, as_list(value)))
