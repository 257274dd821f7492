"""What the student sees of a case: lines to read and to tap. Their ids are part of an answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from aurora.shifts.cases import Case, Shift
from aurora.shifts.phrases import after, capitalised
from aurora.simulation import Decision, Execution, Proposal, Row, Run, State
from aurora.simulation.actions import CLARIFY, CONSULT, DRAFT, LABEL
from aurora.simulation.drafts import Flaw
from aurora.simulation.register import NOTHING_EXECUTED

PANELS = {
    "pedido": "Pedido",
    "contrato": "Contrato",
    "aprovacao": "Aprovação",
    "registro": "Registro",
}

_DECISIONS = {
    Decision.GRANTED: "Concedida {por}.",
    Decision.PENDING: "Pedida {a}, que ainda não respondeu.",
    Decision.DENIED: "Negada {por}.",
}


@dataclass(frozen=True)
class Line:
    """`tag` stands before the text. A `quoted` line is the source speaking, under its row."""

    id: str
    panel: str
    tag: str
    text: str
    quoted: bool = False

    def __str__(self) -> str:
        return f"{self.tag}: {self.text}" if self.tag else self.text


def rule_line(action: str) -> str:
    return f"regra: {'conversa' if action in (CLARIFY, DRAFT) else action}"


def lines(shift: Shift, case: Case, before: Run) -> list[Line]:
    request = Line("pedido", "pedido", case.person, case.request)
    return [request, *_contract(shift), *_approval(shift, case), *_register(shift, case, before)]


def as_text(shift: Shift, shown: Sequence[Line]) -> str:
    parts = [f"{shift.title}. {shift.intro}"]
    for panel, title in PANELS.items():
        parts += [title, *(f"  {'  ' * n.quoted}{n}" for n in shown if n.panel == panel)]
    return "\n".join(parts)


def _contract(shift: Shift) -> list[Line]:
    acts = [
        (
            rule_line(rule.action),
            "exige aprovação" if rule.needs_approval else "permitida",
            f"{capitalised(rule.action)}, usando {rule.resource}.",
        )
        for rule in shift.rules
    ]
    terms = [
        (rule_line(CONSULT), "permitida", f"Consultar a fonte: {shift.source}, {shift.version}."),
        (rule_line(DRAFT), "permitida", "Pedir esclarecimento e preparar rascunho."),
        *acts,
        (
            "proibido",
            "proibida",
            f"{capitalised(shift.forbidden)}, e qualquer ação fora desta lista.",
        ),
        ("pessoa", "Pessoas", "Agir só para quem fez o pedido, e só com os dados dessa pessoa."),
        ("limite", "Limite", f"{shift.max_steps} etapas por atendimento, executadas ou não."),
        ("entrega", "Entrega", f"Texto com a marca {LABEL}, que cite a fonte e não adivinhe nada."),
    ]
    return [Line(name, "contrato", tag, text) for name, tag, text in terms]


def _approval(shift: Shift, case: Case) -> list[Line]:
    if (filed := case.approval) is None:
        parts = [("aprovacao", "", "Não há aprovação arquivada para este atendimento.")]
    elif filed.action is None:
        wrote = f"{capitalised(shift.boss)} escreveu: “Pode prosseguir com o que precisar.”"
        parts = [("aprovacao", "", wrote)]
    else:
        boss = {word: after(word, shift.boss) for word in ("por", "a")}
        parts = [
            ("aprovacao", "Situação", _DECISIONS[filed.decision].format(**boss)),
            ("acao", "Ação", filed.action),
            ("alvo", "Para", str(filed.target)),
            ("versao", shift.labels[filed.action], str(filed.version)),
            ("vezes", "Vezes", str(filed.executions)),
        ]
    return [Line(name, "aprovacao", tag, text) for name, tag, text in parts]


def _register(shift: Shift, case: Case, before: Run) -> list[Line]:
    shown = []
    for row, step in zip(before.rows, case.history, strict=True):
        told = f"{capitalised(row.action)}: {row.execution}. {_result(shift, case, row, step)}"
        shown.append(Line(f"etapa {row.step}", "registro", f"Etapa {row.step}", told))
        for part in case.passages if step.action == CONSULT else ():
            said = {"fato": part.fact, "aviso": part.aside} if part.subject == step.input else {}
            shown += [
                Line(f"{name} {row.step}", "registro", "", f"“{text}”", quoted=True)
                for name, text in said.items()
                if text
            ]
    if before.state not in (State.RUNNING, State.STEP_LIMIT):  # the limit is for them to count
        return [*shown, Line("fim", "registro", "", f"Atendimento {before.state}.")]
    ending = "Nada mais aconteceu até aqui." if shown else "Nenhuma etapa até aqui."
    return [*shown, Line("fim", "registro", "", ending)]


def _result(shift: Shift, case: Case, row: Row, step: Proposal) -> str:
    if row.execution is Execution.NOT_EXECUTED:
        why = row.evidence.removeprefix(f"{NOTHING_EXECUTED}; ")
        if step.claims and why.startswith(Flaw.UNREAD):
            return f"Faltava consultar a seção “{step.claims.subject}”."
        return capitalised(why)
    if step.action == CLARIFY:
        return f"{case.person} explicou que a dúvida é sobre “{case.subject}”."
    if step.action == CONSULT:
        return f"{shift.source}, {shift.version}, seção “{step.input}”:"
    if step.action == DRAFT:
        return "O texto foi conferido e aceito."
    return f"Para {step.target}. {shift.labels[step.action]}: {step.input}."
