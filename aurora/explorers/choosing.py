"""Step 1: one request, given to a fixed flow and to an agent."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from aurora import views
from aurora.catalog import Catalog
from aurora.explorers import Control, Explorer
from aurora.simulation import Scenario, run
from aurora.simulation.actions import CLARIFY, CONSULT
from aurora.simulation.policies import next_proposal

_REQUESTS = {
    "Quanto tempo dura a oficina?": None,
    "Quanto tempo dura a Oficina de Planilhas?": "Planilhas",
}
_HISTORIES = {
    "Nada: a conversa começa agora": (),
    "A pessoa já disse qual é a oficina": (CLARIFY,),
    "O guia já foi consultado": (CONSULT,),
    "Já se sabe a oficina e o que o guia diz": (CLARIFY, CONSULT),
}


def _show(scenario: Scenario, chosen: Mapping[str, str]) -> views.Html:
    named = _REQUESTS[chosen["pedido"]]
    fixed = CONSULT if named else CLARIFY
    rule = f"Regra escrita de antemão: pedido {'com' if named else 'sem'} nome de oficina, {fixed}."

    known = run(scenario, _HISTORIES[chosen["antes"]]).knowledge
    agent = next_proposal(replace(known, workshop=named or known.workshop), scenario)

    lesson = (
        "A ação é a mesma, mas o jeito de escolher não é. Mude o que aconteceu antes e compare."
        if fixed == agent.action
        else "Agora eles divergem: o fluxo segue a rota pronta; o agente olha o que ainda falta."
    )
    rows = [("Fluxo fixo", fixed, rule), ("Agente", agent.action, f"“{agent.justification}”")]
    return views.table(("Sistema", "Próxima ação", "Como escolheu"), rows) + views.notice(lesson)


def explorer(catalog: Catalog) -> Explorer:
    controls = (
        Control("pedido", "O pedido", tuple(_REQUESTS)),
        Control("antes", "O que aconteceu antes", tuple(_HISTORIES)),
    )
    show = partial(_show, catalog.scenario("aurora"))
    return Explorer("Um pedido, dois sistemas", controls, show)
