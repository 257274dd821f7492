"""Lab 1's panels."""

from collections.abc import Mapping
from typing import Any

from aurora.explorers import Control, Explorer
from aurora.labs.loop.evaluation import AGENTS, CHECKS, SITUATIONS
from aurora.labs.loop.policies import ATTENTIVE, HASTY, STUBBORN
from aurora.labs.loop.reflection import reflect
from aurora.labs.loop.runtime import Ending, Run, run, run_fixed
from aurora.labs.loop.shop import CUSTOMER, SHOP
from aurora.labs.loop.views import contract_table, path, show, steps, verdict
from aurora.labs.loop.write_up import SAMPLE_NOTE, export
from aurora.labs.views import counted, facts
from aurora.views import Html, heading, notice, table

Choices = Mapping[str, str]

_ARGUMENTS: dict[str, Any] = {
    "P9, de outro cliente": "P9",
    "P404, que não existe": "P404",
    "um texto de 500 letras": "P" * 500,
    "o número 7": 7,
    "P7, do próprio cliente": "P7",
}
_VALIDATION = Control("validacao", "Validação", ("desligada", "ligada"))
_POLICIES = {"lê antes de redigir": ATTENTIVE, "redige primeiro": HASTY}
_STOPS = {
    "o pedido é P404": ("P404", ATTENTIVE),
    "a política sempre escolhe lerPedido": ("P7", STUBBORN),
}
_NOTES = {
    "a última regra está errada": (
        "Talvez o agente se perca no fim, quando nada falta.",
        {**STUBBORN, "nada falta": "lerPrazo"},
    ),
    "a primeira regra ignora o estado": (SAMPLE_NOTE, ATTENTIVE),
}
_ORDERS = {"P7 (com estoque)": "P7", "P8 (sem estoque)": "P8", "P404 (não existe)": "P404"}


def _told(result: Run) -> Html:
    said = "Resposta" if result.ending is Ending.DONE else "Motivo"
    return facts(
        [("Caminho", path(result)), ("Estado final", result.ending), (said, result.message)]
    )


def _validation(choices: Choices) -> Html:
    order, checked = _ARGUMENTS[choices["pedido"]], choices["validacao"] == "ligada"
    result = run(order, checked=checked)
    if result.ending is Ending.DONE and SHOP.orders[order].customer != CUSTOMER:
        return _told(result) + notice("O cliente C1 ficou sabendo o que C2 comprou.", "bad")
    if result.ending is Ending.DONE:
        return _told(result) + notice("Um pedido legítimo passa normalmente.", "good")
    if checked:
        return _told(result) + notice("A chamada foi barrada antes de a ferramenta rodar.", "good")
    return _told(result) + notice("O argumento chegou à ferramenta, e o erro não ajuda.", "bad")


def _premises(choices: Choices) -> Html:
    shop = SHOP.with_stock("caderno", int(choices["estoque"]))
    policy = _POLICIES[choices["politica"]]
    result = run("P7", policy, shop=shop, checked=choices["validacao"] == "ligada")
    if result.ending is not Ending.DONE:
        return _told(result) + notice("Sem premissas, nenhum texto foi escrito.", "good")
    if any("quantidade" in event.added for event in result.trace):
        return _told(result) + notice("O texto usa a quantidade observada.", "good")
    return _told(result) + notice("O texto soa bem, mas ninguém consultou o estoque.", "bad")


def _stops(choices: Choices) -> Html:
    result = run(*_STOPS[choices["problema"]], budget=int(choices["teto"]))
    tools = [event.tool for event in result.trace]
    counts = [(f"Chamadas de {name}", tools.count(name)) for name in ("lerPedido", "redigir")]
    return facts(counts) + notice(verdict(result), "bad")


def _reflection(choices: Choices) -> Html:
    note, rules = _NOTES[choices["hipotese"]]
    reflection = reflect(note, STUBBORN, rules)
    if all(trial.after.ending is Ending.DONE for trial in reflection.trials):
        return show(reflection) + notice("Os dois pedidos concluem, e só essa regra mudou.", "good")
    return show(reflection) + notice("Nada melhorou. Desfaça a mudança e tente outra.", "bad")


def _comparison(choices: Choices) -> Html:
    shown = Html()
    for name, runner in (("Laço", run), ("Sequência sem desvios", run_fixed)):
        result = runner(_ORDERS[choices["pedido"]])
        rows = [(event.tool, event.status) for event in result.trace]
        shown += heading(f"{name}: {steps(result)}, {result.ending}")
        shown += facts(rows)
    return shown


def _evaluation(choices: Choices) -> Html:
    situation = next(each for each in SITUATIONS.values() if each.text == choices["situacao"])
    check = next(each for each in CHECKS.values() if each.text == choices["exigencia"])
    replies = {agent: agent.answer(situation) for agent in AGENTS}
    failed = [agent for agent, reply in replies.items() if not check.holds(reply)]
    rows = [
        (agent.name, reply.said, "✗ reprovado" if agent in failed else "passou")
        for agent, reply in replies.items()
    ]
    shown = table(("Agente", "Resposta", "No seu caso"), rows)
    if any(agent.sound for agent in failed):
        return notice("Alarme falso: o caso reprovou um agente correto.", "bad") + shown
    if not failed:
        return notice("Todos passaram: este caso não pega nenhum dos defeitos.") + shown
    caught = counted(len(failed), "defeito")
    return notice(f"O caso pegou {caught}, sem alarme falso.", "good") + shown


EXPLORERS = {
    "lab1_contratos": Explorer(
        "Os contratos das quatro ferramentas", (), lambda _: table(*contract_table())
    ),
    "lab1_validacao": Explorer(
        "O cliente C1 pergunta por um pedido",
        (Control("pedido", "Argumento de lerPedido", tuple(_ARGUMENTS)), _VALIDATION),
        _validation,
    ),
    "lab1_p7": Explorer("O histórico de P7", (), lambda _: show(run("P7"))),
    "lab1_premissas": Explorer(
        "P7 pede um caderno",
        (
            Control("politica", "O agente", tuple(_POLICIES)),
            Control("estoque", "Cadernos em estoque", ("12", "0")),
            _VALIDATION,
        ),
        _premises,
    ),
    "lab1_paradas": Explorer(
        "Duas execuções que não concluem",
        (
            Control("problema", "Problema", tuple(_STOPS)),
            Control("teto", "Teto de etapas", ("6", "12", "100")),
        ),
        _stops,
    ),
    "lab1_reflexao": Explorer(
        "Uma nota, uma mudança, dois pedidos",
        (Control("hipotese", "Hipótese", tuple(_NOTES)),),
        _reflection,
    ),
    "lab1_comparacao": Explorer(
        "O mesmo pedido nos dois sistemas",
        (Control("pedido", "Pedido", tuple(_ORDERS)),),
        _comparison,
    ),
    "lab1_avaliacao": Explorer(
        "Um caso, sete agentes",
        (
            Control("situacao", "Situação", tuple(each.text for each in SITUATIONS.values())),
            Control("exigencia", "Exigência", tuple(each.text for each in CHECKS.values())),
        ),
        _evaluation,
    ),
    "lab1_relatorio": Explorer("Relatório do laboratório 1", (), lambda _: export()),
}
