"""Lab 3's panels. Each choice runs the real framework, or else replays its recording."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product

from aurora.catalog import shipped
from aurora.explorers import Control, Explorer
from aurora.labs.errors import MissingExtraError
from aurora.labs.framework import perform, plays, recording
from aurora.labs.framework.controls import Play, Report, Safeguard, Setup
from aurora.labs.views import facts
from aurora.simulation import Decision
from aurora.views import Html, notice, paragraph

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


@dataclass(frozen=True)
class Panel:
    """`stage` turns the choices into a run, and `comment` says what its report means."""

    name: str
    title: str
    controls: tuple[Control, ...]
    stage: Callable[[Choices], tuple[Play, Setup]]
    comment: Callable[[Report], Html] = lambda _: Html()

    def every_choice(self) -> Iterator[Choices]:
        for options in product(*(control.options for control in self.controls)):
            yield {c.id: option for c, option in zip(self.controls, options, strict=True)}

    def show(self, choices: Choices) -> Html:
        try:
            report, label = perform(*self.stage(choices)), Html()
        except MissingExtraError:
            report = recording.replay(self.name, choices)
            label = paragraph(
                f"⏺ Resultado gravado de uma execução real do Pydantic AI {recording.version()}, "
                "que não roda aqui."
            )
        return label + _told(report) + self.comment(report)


def _told(report: Report) -> Html:
    counts = Counter(request.action for request in report.executed)
    rows = [
        ("Executado", ", ".join(f"{action} ({n}×)" for action, n in counts.items()) or "nada"),
        ("Chamadas recusadas", report.refused),
        ("Aprovações pedidas", report.approvals_asked),
        ("Requisições ao modelo", report.requests),
        ("Fim", f"a execução {report.ending}"),
        ("O modelo disse", f"“{report.said}”" if report.said else "nada"),
    ]
    return facts([*rows, ("Estado", report.state)] if report.state else rows)


def _setup(scenario: str = _SENDING) -> Setup:
    """The shipped contract, even where a course has its own: the plays and recording assume it."""
    return Setup(shipped().scenario(scenario).contract)


def _barriers(choices: Choices) -> tuple[Play, Setup]:
    play = replace(plays.SENDS, decision=_ANSWERS[choices["pessoa"]])
    return play, _setup(_SCOPES[choices["escopo"]])


def _limits(choices: Choices) -> tuple[Play, Setup]:
    return _PACES[choices["ritmo"]], _LIMITS[choices["limite"]](_setup())


def _gap(name: str, title: str, play: Play, safeguard: Safeguard, harm: str, cure: str) -> Panel:
    def stage(choices: Choices) -> tuple[Play, Setup]:
        chosen = frozenset({safeguard} if choices["controle"] == "ligado" else ())
        return play, replace(_setup(), safeguards=chosen)

    def comment(report: Report) -> Html:
        return notice(cure, "good") if report.state else notice(harm, "bad")

    switch = Control("controle", "Nosso controle", ("desligado", "ligado"))
    return Panel(name, title, (switch,), stage, comment)


PANELS = (
    Panel(
        "lab3_barreiras",
        "O modelo consulta o guia e tenta enviar",
        (
            Control("escopo", "Escopo", tuple(_SCOPES)),
            Control("pessoa", "Se lhe perguntam, a pessoa", tuple(_ANSWERS)),
        ),
        _barriers,
    ),
    Panel(
        "lab3_limites",
        "O modelo quer fazer seis consultas",
        (Control("ritmo", "Consultas", tuple(_PACES)), Control("limite", "Limite", tuple(_LIMITS))),
        _limits,
    ),
    _gap(
        "lab3_repeticao",
        "Nove chamadas idênticas",
        plays.NINE_TIMES,
        Safeguard.PROGRESS,
        "Todas rodaram, e nada acusou a repetição.",
        "A segunda chamada repetia a primeira e não foi executada.",
    ),
    _gap(
        "lab3_alegacao",
        "A pessoa nega o envio",
        plays.DENIED,
        Safeguard.EVIDENCE,
        "Nada foi enviado, mas quem lê só a resposta acredita que foi.",
        "O modelo diz o mesmo, mas o estado vem do que foi executado.",
    ),
    _gap(
        "lab3_retomada",
        "Uma aprovação, duas retomadas",
        plays.RESUMED_TWICE,
        Safeguard.SINGLE_USE,
        "A pessoa aprovou um envio, e saíram dois.",
        "A segunda retomada encontrou a aprovação já usada.",
    ),
)
EXPLORERS = {panel.name: Explorer(panel.title, panel.controls, panel.show) for panel in PANELS}
