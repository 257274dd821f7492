"""Reading `scenarios/<name>.toml`."""

from aurora.catalog.content import Catalog
from aurora.errors import AuroraError
from aurora.folding import same
from aurora.simulation.approvals import Approval, Decision, Request
from aurora.simulation.contracts import Contract, Rule
from aurora.simulation.scenario import Guide, Scenario, Section


def load_scenario(catalog: Catalog, name: str) -> Scenario:
    known = next((known for known in catalog.scenario_names() if same(known, name)), None)
    if known is None:
        raise AuroraError(
            f"O cenário “{name}” não existe. Use: {', '.join(catalog.scenario_names())}."
        )
    data = catalog.toml(f"scenarios/{known}.toml")
    if base := data.pop("like", None):
        data = catalog.toml(f"scenarios/{base}.toml") | data
    contract, guide = data.pop("contract"), data.pop("guide")
    contract["rules"] = tuple(Rule(**rule) for rule in contract["rules"])
    guide["sections"] = tuple(Section(**section) for section in guide["sections"])
    if message := data.get("message"):
        data["message"] = Request(**message)
        data["approval"] = Approval(**message, decision=Decision(data["approval"]))
    return Scenario(known, contract=Contract(**contract), guide=Guide(**guide), **data)
