"""Every panel of the labs, by the name that `aurora.explore` takes."""

from aurora.explorers import Explorer
from aurora.labs.framework import explorers as framework
from aurora.labs.loop import explorers as loop
from aurora.labs.store import explorers as store

EXPLORERS: dict[str, Explorer] = {**loop.EXPLORERS, **store.EXPLORERS, **framework.EXPLORERS}
