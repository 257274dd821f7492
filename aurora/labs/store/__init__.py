"""Lab 2: an agent whose actions have effects, on a SQLite store."""

from aurora.labs.store import jobs
from aurora.labs.store.commands import Command
from aurora.labs.store.database import Store
from aurora.labs.store.executor import Executor

__all__ = ["Command", "Executor", "Store", "jobs"]
