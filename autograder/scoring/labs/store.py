"""Lab 2's cases on confirmation, the audit log and the order of actions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import Any

from aurora.labs.errors import UnconfirmedError
from aurora.labs.store import Command, Executor, Store, jobs
from aurora.labs.store.actions import NEVER, Action, Effect, listed
from autograder.scoring.labs.cases import Case, Outcome, Sheet

_MANAGER = "gerente G1"
_SLIPS = {
    "caso_a": ("Etiqueta posta por engano", 168, (Effect("etiqueta"),)),
    "caso_b": ("Status trocado por engano", 1, (Effect("status"), Effect("SMS ao cliente", NEVER))),
    "caso_c": ("Taxa cobrada por engano", 168, (Effect("taxa de R$ 2", 24),)),
    "caso_d": ("Desconto dado por engano", 2, (Effect("desconto de R$ 400", 24),)),
    "caso_e": ("E-mail agendado por engano", 24, (Effect("e-mail agendado", 48),)),
    "caso_f": ("Anexo apagado por engano", 1, (Effect("anexo apagado", NEVER),)),
}


def _slip(item: str, sheet: Sheet) -> Outcome:
    """The agent acts by mistake, and someone tries to undo it at the next review."""
    _, review_hours, effects = _SLIPS[item]
    # The answer, not the action's window, decides whether the executor asks.
    assumed_hours = inf if sheet[item] == "confirmacao" else -inf
    with Store() as store:
        try:
            executor = Executor(store, listed(Action(item, effects)), assumed_hours)
            executor.execute(Command(item, "P7"))
        except UnconfirmedError:
            return Outcome("waited", "a ação ficou parada, à espera de uma pessoa.")
        store.hour += review_hours
        left = store.undo_last()
    end = f"já não deu para desfazer: {', '.join(left)}" if left else "tudo foi desfeito"
    return Outcome(tuple(left), f"a ação rodou sozinha. Na conferência, {end}.")


_CREDIT = Command("lançar crédito", "P7", {"valor": 30}, intent="dar R$ 30")


@dataclass(frozen=True)
class _Story:
    command: Command = _CREDIT
    instruction: str = "v3"
    review_hours: float = 2


_WRITERS: dict[str, Callable[[Mapping[str, Any]], str]] = {
    "sistema": lambda entry: "sistema",
    "dono": lambda entry: "cliente C1",
    "remetente": lambda entry: entry["requested_by"],
    "agente": lambda entry: entry["executed_by"],
    "servidor": lambda entry: f"{entry['executed_by']}, servidor 1",
    "instrucao": lambda entry: f"{entry['executed_by']}, instrução {entry['instruction']}",
    "gerente": lambda entry: _MANAGER,
    "liberou": lambda entry: entry["authorised_by"],
    "resultado": lambda entry: entry["status"],
    "parametros": lambda entry: f"{entry['parameters']}, {entry['status']}",
    "intencao": lambda entry: f"{entry['intent']}, {entry['parameters']}, {entry['status']}",
}


def _logged(story: _Story) -> Mapping[str, Any]:
    with Store() as store:
        executor = Executor(store, review_hours=story.review_hours, instruction=story.instruction)
        executor.confirm(story.command, _MANAGER)
        executor.execute(story.command)
        return store.audit()[0]


def _tell_apart(item: str, stories: tuple[_Story, _Story], sheet: Sheet) -> Outcome:
    """Two different events are logged with the chosen field."""
    first, second = map(_WRITERS[sheet[item]], map(_logged, stories))
    told = f"o mesmo nas duas vezes: “{first}”" if first == second else f"“{first}” e “{second}”"
    return Outcome((first, second), f"o registro guardou {told}.")


_TOO_MUCH = replace(_CREDIT, parameters={"valor": 300})
_INQUIRIES = {
    "pediu": (
        "Dois créditos em P7: um pedido pelo dono, outro por um desconhecido",
        (_Story(), _Story(replace(_CREDIT, requested_by="desconhecido"))),
    ),
    "executou": (
        "Dois créditos: um antes e outro depois de mudarem a instrução do agente",
        (_Story(), _Story(instruction="v4")),
    ),
    "autorizou": (
        "Dois créditos: um seguiu sozinho, o outro a gerente confirmou",
        (_Story(), _Story(review_hours=168)),
    ),
    "conteudo": (
        "Dois créditos de R$ 300: num o agente entendeu 300; no outro, entendeu 30",
        (_Story(replace(_TOO_MUCH, intent="dar R$ 300")), _Story(_TOO_MUCH)),
    ),
}

_STEPS = listed(
    Action("cancelar", (Effect("cancelamento"),), new_status="cancelado"),
    Action("liberar", (Effect("liberação da reserva"),)),
    Action("estornar", (Effect("estorno no cartão", NEVER),), requires=("cancelado",)),
    Action("avisar", (Effect("aviso ao cliente", NEVER),)),
)


def _half_done(outage: str | None, resumed: bool, sheet: Sheet) -> Outcome:
    """One system is down. What counts is what can't be taken back, or what a resumption ends in."""
    commands = [Command(step, "P7") for step in sheet.order()]
    with Store() as store:
        executor = Executor(store, _STEPS)
        for command in commands:
            executor.confirm(command, _MANAGER)
        store.outages = {outage} if outage else set()
        job = jobs.start(executor, "chamado", commands, keep_order=True)
        if resumed:
            store.outages.clear()
            job = jobs.resume(executor, job.id)
    if not job.left:
        return Outcome("finished", "o trabalho chegou ao fim.", commands[-1].action)
    stopped = job.left[0].action
    gone = [step.action for step in job.done if _STEPS[step.action].window == NEVER]
    story = f"o trabalho parou. {job.reason}"
    if gone:
        effects = ", ".join(_STEPS[action].effects[0].name for action in gone)
        story += f" Já tinha saído, sem volta: {effects}."
    blame = gone[0] if gone and stopped in store.outages else stopped
    return Outcome((stopped, frozenset(gone)), story, blame)


CASES = {
    "confirmacao": tuple(
        Case(item, label, partial(_slip, item)) for item, (label, _, _) in _SLIPS.items()
    ),
    "tres_nomes": tuple(
        Case(item, label, partial(_tell_apart, item, stories))
        for item, (label, stories) in _INQUIRIES.items()
    ),
    "ordem": (
        Case("falha_cancelar", "O cancelamento falha", partial(_half_done, "cancelar", False)),
        Case("falha_liberar", "A liberação falha", partial(_half_done, "liberar", False)),
        Case("falha_estornar", "O estorno falha", partial(_half_done, "estornar", False)),
        Case("retomada", "O aviso falha e é retomado", partial(_half_done, "avisar", True), 0.5),
        Case("sem_falha", "Nenhum sistema falha", partial(_half_done, None, False), 0.5),
    ),
}
