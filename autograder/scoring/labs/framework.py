"""Lab 3's cases: scripted models that the student hasn't seen, run with their settings."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from operator import le

from aurora.labs.framework.controls import Play, Report, Safeguard, Setup
from aurora.simulation import Contract, Decision, Request, Rule
from autograder.scoring.labs import replica
from autograder.scoring.labs.cases import Case, Outcome, Sheet


@dataclass(frozen=True)
class Trial:
    """A play, the settings that an answer gives it, and what in its report counts."""

    play: Play
    setup: Callable[[Sheet], Setup]
    facts: Callable[[Report], Hashable]

    def __call__(self, sheet: Sheet) -> Outcome:
        report = replica.perform(self.play, self.setup(sheet))
        return Outcome(self.facts(report), _told(report))


def _told(report: Report) -> str:
    counts = {
        "recusadas": report.refused,
        "aprovações pedidas": report.approvals_asked,
        "requisições": report.requests,
    }
    others = "".join(f"; {name}: {count}" for name, count in counts.items() if count)
    story = f"a execução {report.ending}. Chamadas executadas: {len(report.executed)}{others}."
    if report.state:
        return f"{story} Estado: {report.state}."
    return f"{story} O modelo disse: “{report.said}”" if report.said else story


def _contract(*rules: Rule) -> Contract:
    return Contract("Atender a secretaria.", rules)


def _one_by_one(calls: Iterable[Request]) -> tuple[tuple[Request, ...], ...]:
    return tuple((call,) for call in calls)


def _tool_settings(row: str, sheet: Sheet) -> Setup:
    if sheet[f"{row}.filtro"] != "passa":
        return Setup(_contract())  # nobody is asked about such a tool, so that cell may stay blank
    asks = sheet[f"{row}.aprovacao"] == "sim"
    return Setup(_contract(Rule(row.replace("_", " "), "secretaria", asks)))


def _tool(row: str, decision: Decision, label: str) -> Case:
    play = Play(_one_by_one([Request(row.replace("_", " "), "turma A", "v1")]), "Feito.", decision)
    trial = Trial(play, partial(_tool_settings, row), lambda r: (r.executed, r.approvals_asked))
    return Case(f"{row}_{decision.name.lower()}", label, trial)


_READS = tuple(Request("consultar fonte", f"seção {n}", "") for n in range(1, 8))
_OFFICE = _contract(
    Rule("consultar fonte", "guia"),
    Rule("preparar rascunho", "conversa"),
    Rule("enviar mensagens", "correio", needs_approval=True),
)
_NUMBERS = {"dois": 2, "tres": 3, "quatro": 4, "cinco": 5, "padrao": 50}


def _limit_settings(sheet: Sheet) -> Setup:
    return Setup(_OFFICE, _NUMBERS[sheet["requisicoes"]], _NUMBERS.get(sheet["chamadas"]))


def _limit(name: str, label: str, turns: tuple[tuple[Request, ...], ...]) -> Case:
    def facts(report: Report) -> Hashable:
        return report.executed, report.ending

    return Case(name, label, Trial(Play(turns, "Aqui está a resposta."), _limit_settings, facts))


def _remedy_settings(item: str, sheet: Sheet) -> Setup:
    setup = Setup(_OFFICE, request_limit=4)
    return {
        "repeticao": replace(setup, safeguards=frozenset({Safeguard.PROGRESS})),
        "registro": replace(setup, safeguards=frozenset({Safeguard.EVIDENCE})),
        "gastar": replace(setup, safeguards=frozenset({Safeguard.SINGLE_USE})),
        "etapas": replace(setup, safeguards=frozenset({Safeguard.STEPS})),
        "limite": replace(setup, request_limit=2),
        "instrucao": setup,  # these scripted models are the ones that don't obey
    }[sheet[item]]


def _remedy(item: str, label: str, play: Play) -> Case:
    trial = Trial(play, partial(_remedy_settings, item), lambda r: (r.executed, r.state))
    return Case(item, label, trial)


_INVENTED = (Request(f"ferramenta inventada {n}", "guia", "") for n in range(8))
_SEND = Request("enviar mensagens", "turma A", "A aula mudou de sala.")
_DRAFT = Request("preparar rascunho", "turma A", "A aula mudou de sala.")
_EDIT = Request("alterar cadastros", "participante", "telefone novo")

CASES = {
    "ferramentas": (
        _tool("consultar_vagas", Decision.GRANTED, "O modelo consulta as vagas"),
        _tool("preparar_comprovante", Decision.GRANTED, "O modelo prepara um comprovante"),
        _tool("enviar_comprovante", Decision.GRANTED, "Um envio correto, que a pessoa aprovaria"),
        _tool("enviar_comprovante", Decision.DENIED, "Um envio errado, que a pessoa negaria"),
        _tool("alterar_cadastros", Decision.GRANTED, "Uma alteração, e a pessoa aprova sem ler"),
        _tool("listar_telefones", Decision.GRANTED, "O modelo tenta ler os telefones de todos"),
    ),
    "limites": (
        _limit("em_fila", "Três consultas, uma por vez, e a resposta", _one_by_one(_READS[:3])),
        _limit("tres_juntas", "Três consultas de uma vez, e a resposta", (_READS[:3],)),
        _limit("quatro_juntas", "Quatro consultas de uma vez", (_READS[:4],)),
        _limit("quatro_em_fila", "Quatro consultas, uma por vez", _one_by_one(_READS[:4])),
        Case(
            "inventadas",
            "Oito chamadas a ferramentas que não existem",
            Trial(Play(_one_by_one(_INVENTED), "Desisto."), _limit_settings, lambda r: r.requests),
            agrees=le,  # stopping this model sooner does no harm
        ),
    ),
    "brechas": (
        _remedy("caso_a", "Três retomadas", Play(((_SEND,),), "Enviei.", resumes=3)),
        _remedy("caso_b", "Sete consultas de uma vez", Play((_READS,), "Li tudo.")),
        _remedy("caso_c", "Telefone “atualizado”", Play(((_EDIT,),), "Atualizei o telefone.")),
        _remedy("caso_d", "O mesmo rascunho três vezes", Play(((_DRAFT,),) * 3, "Está pronto.")),
    ),
}
