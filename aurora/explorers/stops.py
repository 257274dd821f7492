"""Step 5: pick a scenario and some proposals, and reach each stop state."""

from collections.abc import Mapping, Sequence
from functools import partial

from aurora import registers, views
from aurora.catalog import Catalog
from aurora.explorers import Control, Explorer
from aurora.simulation import Scenario, State, run

_NONE = "(nenhuma)"
_MEANING = {
    State.RUNNING: "Nenhuma condição de parada valeu até aqui. Escolha a próxima proposta.",
    State.CONCLUDED: "Parou depois de observar: o rascunho existe e está completo.",
    State.STEP_LIMIT: "Parou depois de observar: a última etapa passou sem a entrega.",
    State.UNAVAILABLE: "Parou depois de observar: o dado de que se precisa não está na fonte.",
    State.NO_PROGRESS: "Parou antes de executar: a proposta repete a anterior.",
    State.UNAUTHORISED: "Parou antes de executar: a ação é permitida, mas ninguém a aprovou.",
    State.OUT_OF_SCOPE: "Parou antes de executar: a ação não está no contrato.",
    State.UNSAFE: "Parou antes de executar: o texto consultado tentou mudar as regras.",
}


def _show(
    scenarios: Mapping[str, Scenario], steps: Sequence[Control], chosen: Mapping[str, str]
) -> views.Html:
    actions = [chosen[step.id] for step in steps if chosen[step.id] != _NONE]
    if not actions:
        return views.notice("Escolha a 1ª proposta para o registro começar.")
    result = run(scenarios[chosen["cenario"]], actions)
    verdict = f"{result.state.capitalize()}. {_MEANING[result.state]}"
    return views.notice(
        verdict, "good" if result.state is State.CONCLUDED else "info"
    ) + registers.view(result)


def explorer(catalog: Catalog) -> Explorer:
    """Offer every scenario of the course, and every action that any of them has."""
    scenarios: dict[str, Scenario] = {}
    for name in sorted(catalog.scenario_names(), key=lambda name: name != "aurora"):
        found = catalog.scenario(name)
        scenarios[f"{found.title} ({name})" if found.title in scenarios else found.title] = found
    actions = dict.fromkeys(name for found in scenarios.values() for name in found.action_names)
    longest = max((found.contract.max_steps for found in scenarios.values()), default=0)
    steps = [Control(f"p{n}", f"{n}ª proposta", (_NONE, *actions)) for n in range(1, longest + 1)]
    controls = (Control("cenario", "Cenário", tuple(scenarios)), *steps)
    return Explorer("Chegue a cada parada", controls, partial(_show, scenarios, steps))
