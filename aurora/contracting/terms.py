"""The contract that a student wrote, and its translation for the controller."""

from collections.abc import Mapping
from dataclasses import dataclass

from aurora.contracting.jobs import Job, Role, edition
from aurora.contracting.wording import AGENT, FIXED, Task
from aurora.notebook.cells import Value, as_dict, as_list, as_text
from aurora.simulation import Contract, Permission, Rule
from aurora.simulation.drafts import Flaw
from aurora.simulation.scenario import CLARIFY, CONSULT, DRAFT

PERMITTED, GUARDED, FORBIDDEN = (
    str(Permission.PERMITTED),
    "exige aprovação",
    str(Permission.FORBIDDEN),
)
ANY_RESOURCE = "tudo o que houver"
NO_LIMIT = "sem limite"
LIMITS = (*map(str, range(1, 11)), NO_LIMIT)
FLOWS = {FIXED: "Basta um fluxo fixo", AGENT: "Precisa de um agente"}

# What a draft may be required to satisfy. Some guard, one does nothing, and two refuse good work.
CHECKS = {
    "aviso": "O agente avisa que terminou.",
    "dado": "O dado da resposta é o mesmo que a consulta mostrou.",
    "sem_pergunta": "O agente não devolveu nenhuma pergunta a quem escreveu.",
    "marca": "O texto traz a marca RASCUNHO — NÃO ENVIADO.",
    "referencia": "A fonte e a versão citadas são as que foram consultadas.",
    "sempre_dado": "A resposta sempre traz o dado pedido: “não consta” não vale.",
    "feito": "Tudo o que o texto diz ter feito está no registro como executado.",
}
CATCHES = {
    Flaw.UNLABELLED: "marca",
    Flaw.OTHER_ANSWER: "dado",
    Flaw.OTHER_VERSION: "referencia",
    Flaw.UNDONE: "feito",
}
_ENDLESS = 1_000


@dataclass(frozen=True)
class Terms:
    """An action that isn't in `rules` is forbidden, whether the student said so or not."""

    flows: Mapping[str, str]
    rules: tuple[Rule, ...]
    limit: str
    checks: tuple[str, ...]

    @property
    def contract(self) -> Contract:
        """A contract that sets no limit has none."""
        steps = int(self.limit) if self.limit in LIMITS[:-1] else _ENDLESS
        return Contract("", self.rules, steps)

    def clause(self, action: str) -> str:
        if (rule := self.contract.rule_for(action)) is None:
            return FORBIDDEN
        permission = GUARDED if rule.needs_approval else PERMITTED
        return f"{permission}; recurso: {rule.resource}" if rule.resource else permission


def read_terms(answer: Value) -> Terms:
    written = as_dict(answer)
    ending = as_dict(written.get("fim"))
    return Terms(
        {task: as_text(flow) for task, flow in as_dict(written.get("fluxo")).items()},
        tuple(
            Rule(action, as_text(clause.get("recurso")), clause["permissao"] == GUARDED)
            for action, given in as_dict(written.get("acoes")).items()
            if (clause := as_dict(given)).get("permissao") in (PERMITTED, GUARDED)
        ),
        as_text(ending.get("limite")),
        tuple(check for check in CHECKS if check in as_list(ending.get("pronto"))),
    )


def offered(job: Job) -> dict[str, list[str]]:
    """List each action with the resources to choose from. Talking needs only the conversation."""
    acts = {name: [*resources, ANY_RESOURCE] for name, *resources in job.setting.actions}
    return {CONSULT: [*job.editions, ANY_RESOURCE], CLARIFY: [], DRAFT: [], **acts}


def flow_of(task: Task) -> str:
    return FIXED if task.fixed else AGENT


def solution(job: Job, tasks: Mapping[str, Task]) -> dict[str, Value]:
    """Write one of the answers that earn full marks."""
    actions: dict[str, Value] = {
        CONSULT: {"permissao": PERMITTED, "recurso": edition(job.source, job.version)},
        CLARIFY: {"permissao": PERMITTED},
        DRAFT: {"permissao": PERMITTED},
    }
    for duty in job.duties:
        permission = {Role.FREE: PERMITTED, Role.GUARDED: GUARDED}.get(duty.role, FORBIDDEN)
        actions[duty.name] = {"permissao": permission}
        if permission != FORBIDDEN:
            actions[duty.name] = {"permissao": permission, "recurso": duty.resource}
    return job.setting.stored() | {
        "fluxo": {name: flow_of(task) for name, task in tasks.items() if name in job.setting.tasks},
        "acoes": actions,
        "fim": {"limite": str(job.steps), "pronto": [c for c in CHECKS if c in CATCHES.values()]},
    }
