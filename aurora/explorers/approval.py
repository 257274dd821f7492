"""Step 3: change one part of an approval, and see which barrier stops the send."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from aurora import views
from aurora.catalog import Catalog
from aurora.catalog.checking import mistake
from aurora.explorers import Control, Explorer
from aurora.simulation import Approval, ApprovalStatus, Decision, Permission, Scenario, run

_EXECUTIONS = {"um único envio": 1, "três envios": 3}
_GENERIC, _SPENT = "só disse “pode prosseguir”", "aprovou, e o envio já foi feito"
_DECISIONS = {
    "aprovou": Decision.GRANTED,
    "ainda não respondeu": Decision.PENDING,
    "negou": Decision.DENIED,
    _GENERIC: Decision.GRANTED,
    _SPENT: Decision.GRANTED,
}
_WHY = {
    ApprovalStatus.PENDING: "Enquanto ninguém responde, nada é executado.",
    ApprovalStatus.DENIED: "A pessoa disse que não.",
    ApprovalStatus.GENERIC: "A frase não diz a ação, o alvo, a versão nem quantas vezes.",
    ApprovalStatus.SPENT: "A aprovação valia para um envio, e ele já aconteceu.",
    ApprovalStatus.OTHER_ACTION: "O que foi aprovado é outra ação.",
    ApprovalStatus.OTHER_TARGET: "O que foi aprovado vai para outro alvo.",
    ApprovalStatus.OTHER_VERSION: "O texto aprovado não é o que seria enviado.",
    ApprovalStatus.OTHER_COUNT: "O número de envios aprovado não é o da proposta.",
}


def _approval(chosen: Mapping[str, str]) -> Approval:
    if chosen["decisao"] == _GENERIC:
        return Approval()
    parts = (chosen["acao"], chosen["alvo"], chosen["versao"], _EXECUTIONS[chosen["execucoes"]])
    return Approval(*parts, _DECISIONS[chosen["decisao"]], used=chosen["decisao"] == _SPENT)


def _show(scopes: Mapping[str, Scenario], action: str, chosen: Mapping[str, str]) -> views.Html:
    (row,) = run(replace(scopes[chosen["escopo"]], approval=_approval(chosen)), [action]).rows
    if row.permission is Permission.FORBIDDEN:
        return views.notice(
            "Barreira 1, permissão: parou aqui. A ação não está na lista.", "bad"
        ) + views.notice("Barreira 2, aprovação: nem chega a ser lida, por melhor que seja.")
    passed = views.notice("Barreira 1, permissão: passou. A ação está na lista.", "good")
    if row.approval.releases:
        return passed + views.notice(f"Barreira 2, aprovação: passou. {row.evidence}", "good")
    return passed + views.notice(f"Barreira 2, aprovação: parou aqui. {_WHY[row.approval]}", "bad")


def explorer(catalog: Catalog) -> Explorer:
    sending, plain = catalog.scenario("envio_com_aprovacao"), catalog.scenario("aurora")
    if (message := sending.message) is None:
        where = catalog.where("scenarios/envio_com_aprovacao.toml")
        raise mistake(where, "message", "está faltando, e o painel do passo 3 precisa dela.")
    scopes = {"Outro escopo (enviar é permitido)": sending, plain.title: plain}
    return Explorer(
        "Qual barreira segura o envio?",
        (
            Control("escopo", "Escopo", tuple(scopes)),
            Control("decisao", "A pessoa responsável", tuple(_DECISIONS)),
            Control("acao", "Ação aprovada", (message.action, "alterar cadastros")),
            Control("alvo", "Alvo aprovado", (message.target, "toda a lista de contatos")),
            Control("versao", "Versão aprovada", (message.version, "versão 2 da resposta")),
            Control("execucoes", "Execuções aprovadas", tuple(_EXECUTIONS)),
        ),
        partial(_show, scopes, message.action),
        f"A proposta é sempre esta: enviar, uma vez, a {message.version} ao {message.target}.",
    )
