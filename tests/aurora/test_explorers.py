from itertools import product

from aurora.catalog import shipped
from aurora.explorers import approval, choosing, materials, stops
from aurora.simulation import State


def outcomes(explorer):
    ids = [control.id for control in explorer.controls]
    for options in product(*(control.options for control in explorer.controls)):
        chosen = dict(zip(ids, options, strict=True))
        yield chosen, explorer.show(chosen).text


def test_the_flow_and_the_agent_sometimes_agree_and_sometimes_differ():
    assert {"divergem" in text for _, text in outcomes(choosing.explorer(shipped()))} == {
        True,
        False,
    }


def test_only_the_exact_approval_in_the_other_scope_releases_the_send():
    shown = list(outcomes(approval.explorer(shipped())))
    defaults = {control.id: control.options[0] for control in approval.explorer(shipped()).controls}
    assert [chosen for chosen, text in shown if "parou aqui" not in text] == [defaults]
    for chosen, text in shown:
        assert ("permissão: parou aqui" in text) == (chosen["escopo"] == "Oficinas Aurora")


def test_each_state_can_be_reached():
    verdicts = {text.partition(".")[0].lower() for _, text in outcomes(stops.explorer(shipped()))}
    assert verdicts >= set(State)


def test_the_assistant_gets_neither_the_guide_nor_the_clarification():
    for fact in ("Planilhas", "2 horas"):
        assert fact in materials.control_card(shipped().scenario("aurora"))
        assert fact not in materials.contract(shipped().scenario("aurora"))
