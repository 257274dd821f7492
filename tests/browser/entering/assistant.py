"""Answering an assistant's screens. The set-up on screen must be the one that the answer is for."""

from tests.browser.entering.contract import identify


def answer_screens(hands, root, settings):
    for screen, option in settings.items():
        hands.choose(root.locator(f'[data-screen="{screen}"]'), option)


def enter(hands, root, value):
    identify(hands, root, value["matricula"], "[data-screen]")
    answer_screens(hands, root, value["ajustes"])
