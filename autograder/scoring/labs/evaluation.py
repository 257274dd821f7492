"""Lab 1's evaluation cases, scored by the faulty agents that they catch.

A case that fails a sound agent is a false alarm, and catches nothing. The agents decide the marks,
so the reference solution is only one right answer among others.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from aurora.catalog import Exercise
from aurora.errors import AuroraError
from aurora.labs.loop.evaluation import AGENTS, CHECKS, SITUATIONS, Agent, Reply
from aurora.notebook.cells import Value
from autograder.scoring.hints import advice
from autograder.scoring.labs.cases import read
from autograder.scoring.results import Mark

EXERCISE = "avaliacao"
ALARM = "alarme_falso"

_reply = cache(Agent.answer)


@dataclass(frozen=True)
class _Case:
    name: str
    situation: str
    check: str

    def reply(self, agent: Agent) -> Reply:
        return _reply(agent, SITUATIONS[self.situation])

    def fails(self, agent: Agent) -> bool:
        return not CHECKS[self.check].holds(self.reply(agent))

    @property
    def wronged(self) -> Agent | None:
        """A sound agent that this case fails."""
        return next((agent for agent in AGENTS if agent.sound and self.fails(agent)), None)


def marks(exercise: Exercise, answer: Value) -> tuple[Mark, ...]:
    """One mark for each faulty agent, and a weightless one that explains false alarms."""
    cases = list(_cases(exercise, answer))
    caught = (_caught(exercise, agent, cases) for agent in AGENTS if not agent.sound)
    return (*caught, _no_false_alarm(exercise, cases))


def _cases(exercise: Exercise, answer: Value) -> Iterator[_Case]:
    """The rows that are filled in whole."""
    chosen = read(exercise, answer)
    for row in exercise.items:
        situation, check = (chosen.get(f"{row.id}.{name}") for name in ("situacao", "exigencia"))
        if situation in SITUATIONS and check in CHECKS:
            yield _Case(row.text, situation, check)
        elif situation and check:
            raise AuroraError(
                f"O exercício “{exercise.id}” oferece uma opção que o laboratório não sabe rodar: "
                f"“{check if situation in SITUATIONS else situation}”."
            )


def _caught(exercise: Exercise, agent: Agent, cases: Sequence[_Case]) -> Mark:
    label = f"Pegar o agente {agent.name}"
    failing = [case for case in cases if case.fails(agent)]
    if any(not case.wronged for case in failing):
        return Mark(agent.id, label, True)
    if failing:
        story = "No teste, ele só foi reprovado em caso que dá alarme falso, e isso não conta."
    elif cases:
        story = "No teste, ele passou em todos os seus casos completos."
    else:
        story = "Não há caso completo para rodar."
    found = advice(exercise, agent.id)
    return Mark(agent.id, label, False, hint=f"{story} {found.hint}", reread=found.reread)


def _no_false_alarm(exercise: Exercise, cases: Sequence[_Case]) -> Mark:
    label, found = "Aprovar os agentes corretos", advice(exercise, ALARM)
    if not cases:
        hint = "Cada caso precisa de uma situação e de uma exigência."
        return Mark(ALARM, label, False, hint=hint, weight=0)
    alarms = [
        f"{case.name} reprovou o agente {agent.name}, que {_did(case, agent)}."
        for case in cases
        if (agent := case.wronged)
    ]
    if not alarms:
        return Mark(ALARM, label, True, weight=0)
    first = next(case for case in cases if case.wronged)
    hint = f"No teste, houve alarme falso. {' '.join(alarms)} {found.hint_for(first.check)}"
    return Mark(ALARM, label, False, hint=hint, reread=found.reread, weight=0)


def _did(case: _Case, agent: Agent) -> str:
    reply = case.reply(agent)
    ending = f"respondeu “{reply.text.rstrip('.')}”" if reply.text else "recusou o pedido"
    return f"chamou lerPrazo e {ending}" if case.check == "sem_consulta" else ending
