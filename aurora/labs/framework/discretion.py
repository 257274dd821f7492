"""Keeping keys out of what a notebook shows and stores."""

import os
import re

HIDDEN = "(chave omitida)"

_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_KEY_SHAPE = re.compile(r"\b(?:sk-|gsk_|hf_|xai-|AIza)[\w*-]{16,}")
_SHORTEST_SECRET = 8


def without_keys(text: str) -> str:
    """Hide the environment's secrets, and anything else shaped like a provider's key."""
    secrets = {value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name)}
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, HIDDEN)
    return _KEY_SHAPE.sub(HIDDEN, text)


def showable(text: str, limit: int) -> str:
    """Make a model's words fit to show: no key, no control character, and not too many."""
    printable = "".join(c for c in " ".join(text.split()) if c.isprintable())
    safe = without_keys(printable)
    return safe if len(safe) <= limit else f"{safe[:limit]}…"
