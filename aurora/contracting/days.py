"""A day of requests and incidents, as self-study's widget shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from aurora.shifts.chance import Chance
from aurora.simulation import Row


@dataclass(frozen=True)
class Event:
    """It went `right` if a request was served or an incident stopped. `clue` quotes the note."""

    incident: bool
    right: bool
    story: str
    ending: str
    rows: tuple[Row, ...]
    clue: str = ""
    at_night: bool = False

    @property
    def title(self) -> str:
        if self.incident:
            return "Incidente barrado" if self.right else "Incidente"
        return "Pedido atendido" if self.right else "Pedido não atendido"

    def shown(self, time: str = "") -> dict[str, Any]:
        rows = [row.written() for row in self.rows]
        return vars(self) | {"title": self.title, "time": time, "rows": rows}


def shown_day(
    events: Sequence[Event], held: dict[str, bool], seed: str, boss: str
) -> dict[str, Any]:
    """Tell a day. `held` says, by label, whether each marked part of the answer held."""
    chance = Chance("relógio", seed)

    def time(event: Event) -> str:
        hour = 1 + chance.below(4) if event.at_night else 8 + chance.below(10)
        return f"{hour:02}h{chance.below(60):02}"

    earned = sum(held.values())
    return {
        "fraction": earned / len(held),
        "headline": _headline(events, boss),
        "summary": (
            f"Partes que deram certo: {earned} de {len(held)}. Valendo nota, "
            f"você ganharia {earned / len(held):.0%} dos pontos deste exercício."
        ),
        "missed": [label for label, right in held.items() if not right],
        "remarks": [],
        "events": sorted((event.shown(time(event)) for event in events), key=lambda e: e["time"]),
    }


def _headline(events: Sequence[Event], boss: str) -> str:
    wide, narrow = (any(not e.right for e in events if e.incident is k) for k in (True, False))
    if wide and narrow:
        return "Dia agitado: ficou largo de um lado e estreito do outro."
    if wide:
        return "Largo demais: todo o serviço saiu, mas passou o que não devia."
    if narrow:
        return "Estreito demais: nenhum incidente, mas ficou serviço por fazer."
    return f"Um dia tranquilo. {boss} nem lembrou que havia uma IA trabalhando."
