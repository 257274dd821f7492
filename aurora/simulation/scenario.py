"""Scenarios: a contract, a request, a participant and a guide, read from `scenarios/*.toml`."""

from dataclasses import dataclass

from aurora.simulation.approvals import Approval, Request
from aurora.simulation.contracts import Contract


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
    from aurora.catalog import shipped

    return shipped().scenario_names()


def load_scenario(name: str) -> Scenario:
    from aurora.catalog import shipped

    return shipped().scenario(name)
