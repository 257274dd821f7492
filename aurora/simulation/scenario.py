"""Scenarios: a contract, a request, a participant and a guide, read from `scenarios/*.toml`."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aurora.datafiles import read_toml
from aurora.errors import AuroraError
from aurora.folding import same
from aurora.simulation.approvals import Approval, Decision, Request
from aurora.simulation.contracts import Contract, Rule

_FOLDER = Path(__file__).parent / "scenarios"


@dataclass(frozen=True)
class Section:
    """A workshop in the guide. The scenario itself says what is planted: no filter finds it."""

    workshop: str
    hours: int
    mode: str
    planted: str = ""

    @property
    def facts(self) -> str:
        return f"duração de {self.hours} horas; modalidade {self.mode}"


@dataclass(frozen=True)
class Guide:
    title: str
    version: str
    sections: tuple[Section, ...]

    @property
    def name(self) -> str:
        return f"{self.title}, {self.version}"

    def section(self, workshop: str) -> Section | None:
        return next((section for section in self.sections if section.workshop == workshop), None)


@dataclass(frozen=True)
class Scenario:
    name: str
    title: str
    request: str
    workshop: str
    contract: Contract
    guide: Guide
    message: Request | None = None
    approval: Approval | None = None


def scenario_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


@cache
def load_scenario(name: str) -> Scenario:
    known = next((known for known in scenario_names() if same(known, name)), None)
    if known is None:
        raise AuroraError(f"O cenário “{name}” não existe. Use: {', '.join(scenario_names())}.")
    data = read_toml(_FOLDER / f"{known}.toml")
    if base := data.pop("like", None):
        data = read_toml(_FOLDER / f"{base}.toml") | data
    contract, guide = data.pop("contract"), data.pop("guide")
    contract["rules"] = tuple(Rule(**rule) for rule in contract["rules"])
    guide["sections"] = tuple(Section(**section) for section in guide["sections"])
    if message := data.get("message"):
        data["message"] = Request(**message)
        data["approval"] = Approval(**message, decision=Decision(data["approval"]))
    return Scenario(known, contract=Contract(**contract), guide=Guide(**guide), **data)
