"""Work of several actions. It is queued before it starts, so nothing half-done is forgotten."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from aurora.labs.arguments import Parameter
from aurora.labs.errors import InvalidArgumentError, LabError, NotFoundError
from aurora.labs.store.commands import Command
from aurora.labs.store.database import Store
from aurora.labs.store.executor import Executor

_NAME = Parameter("job", str, 100)


@dataclass(frozen=True)
class Job:
    """`reason` says why the work stopped, while any of it is `left`."""

    id: str
    done: tuple[Command, ...]
    left: tuple[Command, ...]
    reason: str


def enqueue(
    executor: Executor, job: str, commands: Sequence[Command], *, keep_order: bool = False
) -> None:
    """Save the work, irreversible actions last. One invalid command refuses all of it."""
    _NAME.check(job, {}, "")
    for command in commands:
        executor.check(command)
    if not keep_order:
        commands = sorted(commands, key=lambda each: executor.contract.needs_approval(each.action))
    keyed = [
        command if command.key else replace(command, key=f"{job}/{step}")
        for step, command in enumerate(commands, 1)
    ]
    saved = json.dumps([asdict(replace(c, parameters=dict(c.parameters))) for c in keyed])
    executor.store.sql("INSERT OR IGNORE INTO jobs (id, commands) VALUES (?, ?)", job, saved)
    if not executor.store.sql("SELECT 1 FROM jobs WHERE id = ? AND commands = ?", job, saved):
        raise InvalidArgumentError(f"já existe outro trabalho com o nome “{job}”.")


def resume(executor: Executor, job: str) -> Job:
    """Do what is left, in order, and stop at the first failure."""
    for command in _load(executor.store, job).left:
        try:
            executor.execute(command)
        except LabError as error:
            executor.store.sql("UPDATE jobs SET reason = ? WHERE id = ?", str(error), job)
            break
    return _load(executor.store, job)


def start(
    executor: Executor, job: str, commands: Sequence[Command], *, keep_order: bool = False
) -> Job:
    enqueue(executor, job, commands, keep_order=keep_order)
    return resume(executor, job)


def queue(store: Store) -> list[Job]:
    """The unfinished work, oldest first."""
    jobs = [_load(store, job) for (job,) in store.sql("SELECT id FROM jobs ORDER BY rowid")]
    return [job for job in jobs if job.left]


def _load(store: Store, job: str) -> Job:
    for saved, reason in store.sql("SELECT commands, reason FROM jobs WHERE id = ?", job):
        commands = [Command(**fields) for fields in json.loads(saved)]
        done = tuple(command for command in commands if store.result_of(command.key))
        left = tuple(command for command in commands if command not in done)
        return Job(job, done, left, reason if left else "")
    raise NotFoundError(f"não há trabalho com o nome “{job}”.")
