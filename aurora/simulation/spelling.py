"""Recognising an action in the words that a person or an assistant typed."""

import re

from aurora.folding import fold
from aurora.simulation.scenario import Action, Effect, Scenario

_ARTICLES = {"a", "o", "as", "os", "um", "uma"}
_LINKS = {"ao", "aos", "de", "do", "da", "dos", "das", "em", "no", "na", "para", "com", "sobre"}
_JOINS = {"e", "ou", "depois", "tambem", "entao"}


def recognise(scenario: Scenario, typed: str) -> str:
    """Return the scenario's name for the action, or else the words as they were typed.

    "pedir esclarecimento ao participante" is the action with a complement. A complement that
    brings in a second action, or a resource that the scenario doesn't have, makes another thing.
    """
    if any(action.name == typed for action in scenario.actions):
        return typed
    if (name := scenario.action(typed).name) in scenario.action_names:
        return name
    words = _words(typed)
    for action in map(scenario.action, scenario.action_names):
        for start in map(_words, (action.name, *action.aliases)):
            starts = [*map(_stem, words[: len(start)])] == [*map(_stem, start)]
            if start and starts and _harmless(scenario, action, words[len(start) :]):
                return action.name
    return typed


def _harmless(scenario: Scenario, action: Action, rest: list[str]) -> bool:
    verbs = {word for name in scenario.action_names for word in _words(name)[:1]}
    if (verbs | _JOINS) & set(rest):
        return False
    if action.effect in (Effect.ASKS, Effect.DRAFTS):  # both stay within the conversation
        return not rest or rest[0] in _LINKS
    rule = scenario.contract.rule_for(action.name)
    own = [rule.resource if rule else "", scenario.message.target if scenario.message else ""]
    if action.effect is Effect.CONSULTS:
        own += [scenario.guide.name, scenario.request, scenario.subject]
        rest = rest[: rest.index("sobre")] if "sobre" in rest else rest
    return {*map(_stem, set(rest) - _LINKS)} <= {*map(_stem, _words(" ".join(own)))}


def _words(text: str) -> list[str]:
    plain = fold(re.sub(r"\b[éÉ]\b", "", text))  # or "é" would read as "e"
    return [word for word in re.findall(r"\w+", plain) if word not in _ARTICLES]


def _stem(word: str) -> str:
    return re.sub("(ns|m|s)$", "", word)
