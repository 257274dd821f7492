"""Step 5: pick a scenario and some proposals, and reach each stop state."""

from collections.abc import Mapping

from aurora import views
from aurora.explorers import Control, Explorer
from aurora.simulation import State, load_scenario, run, scenario_names
from aurora.simulation.actions import ACTIONS

_SCENARIOS = {
    scenario.title: scenario
    for scenario in map(load_scenario, sorted(scenario_names(), key=lambda name: name != "aurora"))
}
_NONE = "(nenhuma)"
_STEPS = tuple(Control(f"p{n}", f"{n}ª proposta", (_NONE, *ACTIONS)) for n in range(1, 5))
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


def _show(chosen: Mapping[str, str]) -> views.Html:
    actions = [chosen[step.id] for step in _STEPS if chosen[step.id] != _NONE]
    if not actions:
        return views.notice("Escolha a 1ª proposta para o registro começar.")
    result = run(_SCENARIOS[chosen["cenario"]], actions)
    verdict = f"{result.state.capitalize()}. {_MEANING[result.state]}"
    return (
        views.notice(verdict, "good" if result.state is State.CONCLUDED else "info") + result.view()
    )


EXPLORER = Explorer(
    "Chegue a cada parada", (Control("cenario", "Cenário", tuple(_SCENARIOS)), *_STEPS), _show
)
