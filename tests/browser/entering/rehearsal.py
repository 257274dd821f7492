"""Going through the six scenes of the guided story."""

from playwright.sync_api import expect

from tests.browser.entering.assistant import answer_screens


def play(hands, root, tone="good"):
    hands.press(root.locator('[data-do="play"]'))
    expect(root.locator(f'.aurora-day > [data-tone="{tone}"]')).to_be_visible()


def adjust(hands, root, settings):
    """Answer those of the screens that this scene shows."""
    shown = root.locator("[data-screen]").evaluate_all("all => all.map((s) => s.dataset.screen)")
    answer_screens(hands, root, {screen: settings[screen] for screen in shown})


def enter(hands, root, value):
    adjust(hands, root, value["telas"] | {"tarefa": value["tarefa"]})
    play(hands, root)
    hands.press(root.locator('[data-do="next"]'))
    for field, text in value["email"].items():
        hands.type(root.locator(f'[data-field="{field}"]'), text)
    play(hands, root)
    for _ in range(4):
        hands.press(root.locator('[data-do="next"]'))
        adjust(hands, root, value["ajustes"])
        play(hands, root)
