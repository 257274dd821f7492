"""The boss's note: all that a student needs to write the contract, in no contract's words."""

from dataclasses import dataclass

from aurora.catalog import Catalog
from aurora.catalog.workplaces import Workplace, workplaces
from aurora.contracting.jobs import Duty, Job, Role
from aurora.contracting.wording import Sentences
from aurora.shifts.chance import Chance
from aurora.shifts.phrases import capitalised

_SLACK = {1: "uma etapa", 2: "duas etapas"}


@dataclass(frozen=True)
class Note:
    """`duties` has a paragraph for each action that the boss mentions, by its name."""

    opening: str
    source: str
    duties: dict[str, str]
    limit: str
    facts: str
    honesty: str
    closing: str

    @property
    def paragraphs(self) -> list[str]:
        ending = [self.limit, f"{self.facts} {self.honesty}", self.closing]
        return [self.opening, self.source, *self.duties.values(), *ending]


def place_of(catalog: Catalog, job: Job) -> Workplace:
    """Find the job's workplace. If it has left the course, another lends its scenery."""
    places = workplaces(catalog)
    return next((place for place in places if place.name == job.setting.place), places[0])


def note_of(job: Job, ways: Sentences) -> Note:
    chance = Chance("bilhete", job.setting.seed)
    unused: dict[tuple[str, ...], list[str]] = {}

    def say(options: tuple[str, ...], **slots: object) -> str:
        unused[options] = unused.get(options) or chance.shuffled(options)
        return capitalised(unused[options].pop().format(**slots))

    def about(duty: Duty) -> str:
        wish = say(getattr(ways, duty.role.value), acao=duty.name)
        if duty.role is Role.KEPT:
            return wish
        return f"{wish} {say(ways.resource, certo=duty.resource, errado=duty.rival)}"

    other = chance.other(job.setting.sources, job.source)
    version = ways.newer if job.version > job.rival_version else ways.older
    source = (
        say(ways.source, certo=f"“{job.source}”", errado=f"“{other}”"),
        say(version, certo=job.version, errado=job.rival_version),
    )
    mentioned = chance.shuffled(duty for duty in job.duties if duty.role is not Role.UNMENTIONED)
    return Note(
        say(ways.opening),
        " ".join(source),
        {duty.name: about(duty) for duty in mentioned},
        say(ways.limit, atendimento=longest_request(job), folga=_SLACK[job.slack]),
        say(ways.facts),
        say(ways.honesty),
        say(ways.closing),
    )


def longest_request(job: Job) -> str:
    """Complete "alguém que …"."""
    asking = "sem dizer o assunto" if job.vague else "já dizendo o assunto"
    *first, last = (duty.name for duty in job.errands)
    errands = f"{', '.join(first)} e {last}" if first else last
    return f"faz uma pergunta, {asking}, e ainda pede ao agente para {errands}"
