"""Two workers with one key. Each is a generator, so a race can be staged without threads."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from aurora.labs.store.commands import Command
from aurora.labs.store.executor import EXECUTED, Executor


def worker(executor: Executor, command: Command, *, unique: bool) -> Iterator[str]:
    """Check for the key, pause, then act and insert it: with or without a unique constraint."""
    store = executor.store
    store.sql("CREATE TABLE IF NOT EXISTS unguarded_keys (key TEXT)")
    noted = store.sql("SELECT 1 FROM unguarded_keys WHERE key = ?", command.key)
    if noted or store.result_of(command.key):
        yield "procura a chave, encontra e desiste"
        return
    yield "procura a chave e não encontra"
    if unique:
        acted = executor.execute(command).status == EXECUTED
    else:
        acted = executor.execute(replace(command, key=None)).status == EXECUTED
        store.sql("INSERT INTO unguarded_keys VALUES (?)", command.key)
    yield "grava a chave e age" if acted else "tenta gravar a chave, e o banco recusa"


def race(
    executor: Executor, command: Command, turns: Sequence[str], *, unique: bool
) -> list[tuple[str, str]]:
    """Give the named workers their turns, such as "ABAB", and say what each did."""
    workers = {name: worker(executor, command, unique=unique) for name in set(turns)}
    return [(name, did) for name in turns if (did := next(workers[name], ""))]
