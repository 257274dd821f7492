"""How the user runs us, so that a suggested command can be typed as it is shown."""

import os

COMMAND = os.environ.get("AURORA_COMMAND", "aurora")  # start.py sets it
