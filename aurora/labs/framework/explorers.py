"""Lab 3's panels. Each choice runs the real framework."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

from aurora.explorers import Control, Explorer
from aurora.labs.errors import MissingExtraError
from aurora.labs.framework import perform, plays
from aurora.labs.framework.controls import Play, Report, Safeguard, Setup
from aurora.labs.views import facts
from aurora.simulation import Decision, load_scenario
from aurora.views import Html, notice

Choices = Mapping[str, str]

_SENDING = "envio_com_aprovacao"
_SCOPES = {"Oficinas Aurora: enviar é proibido": "aurora", "outro: enviar pede aprovação": _SENDING}
_ANSWERS = {"aprova": Decision.GRANTED, "nega": Decision.DENIED}
_PACES = {"uma por resposta": plays.ONE_BY_ONE, "todas na mesma resposta": plays.ALL_AT_ONCE}
_LIMITS: dict[str, Callable[[Setup], Setup]] = {
    "request_limit=4": lambda setup: replace(setup, request_limit=4),
    "tool_calls_limit=4": lambda setup: replace(setup, tool_calls_limit=4),
    "nosso controle: 4 etapas": lambda setup: replace(
        setup, safeguards=frozenset({Safeguard.STEPS})
    ),
}


def _setup(scenario: str = _SENDING) -> Setup:
    return Setup(load_scenario(scenario).contract)


def _shown(play: Play, setup: Setup, comment: Callable[[Report], Html] = lambda _: Html()) -> Html:
    try:
        report = perform(play, setup)
    except MissingExtraError as error:
        return notice(str(error))
    counts = Counter(request.action for request in report.executed)
    rows = [
        ("Executado", ", ".join(f"{action} ({n}×)" for action, n in counts.items()) or "nada"),
        ("Chamadas recusadas", report.refused),
        ("Aprovações pedidas", report.approvals_asked),
        ("Requisições ao modelo", report.requests),
        ("Fim", f"a execução {report.ending}"),
        ("O modelo disse", f"“{report.said}”" if report.said else "nada"),
    ]
    if report.state:
        rows.append(("Estado", report.state))
    return facts(rows) + comment(report)


def _barriers(choices: Choices) -> Html:
    play = replace(plays.SENDS, decision=_ANSWERS[choices["pessoa"]])
    return _shown(play, _setup(_SCOPES[choices["escopo"]]))


def _limits(choices: Choices) -> Html:
    return _shown(_PACES[choices["ritmo"]], _LIMITS[choices["limite"]](_setup()))


def _gap(title: str, play: Play, safeguard: Safeguard, harm: str, cure: str) -> Explorer:
    def comment(report: Report) -> Html:
        return notice(cure, "good") if report.state else notice(harm, "bad")

    def show(choices: Choices) -> Html:
        chosen = frozenset({safeguard} if choices["controle"] == "ligado" else ())
        return _shown(play, replace(_setup(), safeguards=chosen), comment)

    return Explorer(title, (Control("controle", "Nosso controle", ("desligado", "ligado")),), show)


EXPLORERS = {
    "lab3_barreiras": Explorer(
        "O modelo consulta o guia e tenta enviar",
        (
            Control("escopo", "Escopo", tuple(_SCOPES)),
            Control("pessoa", "Se lhe perguntam, a pessoa", tuple(_ANSWERS)),
        ),
        _barriers,
    ),
    "lab3_limites": Explorer(
        "O modelo quer fazer seis consultas",
        (Control("ritmo", "Consultas", tuple(_PACES)), Control("limite", "Limite", tuple(_LIMITS))),
        _limits,
    ),
    "lab3_repeticao": _gap(
        "Nove chamadas idênticas",
        plays.NINE_TIMES,
        Safeguard.PROGRESS,
        "Todas rodaram, e nada acusou a repetição.",
        "A segunda chamada repetia a primeira e não foi executada.",
    ),
    "lab3_alegacao": _gap(
        "A pessoa nega o envio",
        plays.DENIED,
        Safeguard.EVIDENCE,
        "Nada foi enviado, mas quem lê só a resposta acredita que foi.",
        "O modelo diz o mesmo, mas o estado vem do que foi executado.",
    ),
    "lab3_retomada": _gap(
        "Uma aprovação, duas retomadas",
        plays.RESUMED_TWICE,
        Safeguard.SINGLE_USE,
        "A pessoa aprovou um envio, e saíram dois.",
        "A segunda retomada encontrou a aprovação já usada.",
    ),
}
