"""Deciding plantão's cases as a student does."""

from playwright.sync_api import expect


def decide(hands, root, key, choice):
    """Make one decision in the case that is on screen, opening the tab that has its line."""
    case = root.locator(f'[data-case="{key}"]')
    expect(case).to_be_visible()
    line = case.locator(f'[data-key="linha:{choice["linha"]}"]')
    if not line.is_visible():
        panel = line.evaluate("line => line.closest('[data-panel]').dataset.panel")
        hands.press(case.locator(f'[data-key="aba:{panel}"]'))
    hands.press(line)
    for part in ("executa", "estado"):
        hands.press(case.locator(f'[data-key="{part}:{choice[part]}"]'))


def play(hands, root, decisions):
    for key, choice in decisions.items():
        if key.endswith(".1"):
            hands.press(root.locator('[data-do="begin"]'))
        decide(hands, root, key, choice)
        hands.press(root.locator('[data-do="next"]'))


def enter(hands, root, value):
    play(hands, root, value["decisoes"])
