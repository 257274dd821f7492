"""Lab 2 with real threads, real processes and a real kill."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier

import pytest

from aurora.labs.errors import UnconfirmedError
from aurora.labs.store import Executor, Store, jobs
from aurora.labs.store.executor import EXECUTED, REPEATED
from aurora.labs.store.explorers import CREDIT, NOTIFY
from aurora.labs.store.races import worker

PRELUDE = """
import sys
from aurora.labs.store import Executor
from aurora.labs.store import Store
from aurora.labs.store import jobs
from aurora.labs.store.explorers import CANCEL
from aurora.labs.store.explorers import CREDIT
from aurora.labs.store.explorers import NOTIFY

def wait():
    print("waiting", flush=True)
    sys.stdin.readline()
"""
SENDER = """
wait()
executor = Executor(Store(sys.argv[1]))
for ticket in range(5):
    wait()
    print(executor.execute(CREDIT.keyed(str(ticket))).status == "executada", flush=True)
"""
VICTIM = """
method = {"between": "execute", "inside": "_record"}[sys.argv[2]]
original = getattr(Executor, method)

def pausing(self, command, *rest):
    result = original(self, command, *rest)
    if command.action == CREDIT.action:
        wait()
    return result

setattr(Executor, method, pausing)
executor = Executor(Store(sys.argv[1]))
executor.confirm(NOTIFY, "gerente")
jobs.start(executor, "12", [CANCEL, CREDIT, NOTIFY])
"""


@contextmanager
def child(script, *arguments):
    command = [sys.executable, "-c", PRELUDE + script, *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def in_eight_threads(path, work):
    """Run `work(executor, barrier, number)` on eight connections. Returns results and effects."""
    barrier = Barrier(8, timeout=60)

    def one(number):
        with Store(path) as store:
            return work(Executor(store), barrier, number)

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(one, range(8)))
    with Store(path) as store:
        return results, store.effects()


def test_eight_threads_with_one_key_cause_one_effect(tmp_path):
    def send(executor, barrier, _):
        barrier.wait()
        return executor.execute(CREDIT.keyed("12"))

    receipts, effects = in_eight_threads(tmp_path / "loja.db", send)
    assert effects == ["crédito lançado"]
    assert sorted(receipt.status for receipt in receipts) == [EXECUTED] + [REPEATED] * 7
    assert len({receipt.result for receipt in receipts}) == 1


@pytest.mark.parametrize(("unique", "expected"), [(False, 8), (True, 1)])
def test_eight_threads_that_all_check_before_any_inserts(tmp_path, unique, expected):
    def check_then_insert(executor, barrier, _):
        steps = worker(executor, CREDIT.keyed("12"), unique=unique)
        next(steps)
        barrier.wait()
        next(steps)

    assert len(in_eight_threads(tmp_path / "loja.db", check_then_insert)[1]) == expected


def test_eight_threads_with_eight_keys_spend_one_confirmation_once(tmp_path):
    def send(executor, barrier, number):
        if number == 0:
            executor.confirm(NOTIFY, "gerente")
        barrier.wait()
        try:
            return bool(executor.execute(NOTIFY.keyed(str(number))))
        except UnconfirmedError:
            return False

    sent, effects = in_eight_threads(tmp_path / "loja.db", send)
    assert (sum(sent), effects) == (1, ["aviso enviado"])


def test_two_processes_with_one_key_cause_one_effect(tmp_path):
    path = tmp_path / "loja.db"
    with child(SENDER, path) as first, child(SENDER, path) as second:

        def release_both():
            assert [first.stdout.readline(), second.stdout.readline()] == ["waiting\n"] * 2
            for process in (first, second):
                print(file=process.stdin, flush=True)

        release_both()  # they also race to create the file
        for keys_sent in range(1, 6):
            release_both()
            acted = sorted(process.stdout.readline().strip() for process in (first, second))
            with Store(path) as store:
                assert (acted, len(store.effects())) == (["False", "True"], keys_sent)


@pytest.mark.parametrize(("moment", "done"), [("between", 2), ("inside", 1)])
def test_work_that_is_killed_resumes_without_repeating_an_action(tmp_path, moment, done):
    path = tmp_path / "loja.db"
    with child(VICTIM, path, moment) as process:
        assert process.stdout.readline() == "waiting\n"
    whole = ["pedido cancelado", "crédito lançado", "aviso enviado"]
    with Store(path) as store:
        (job,) = jobs.queue(store)
        assert (store.effects(), len(job.done), job.reason) == (whole[:done], done, "interrompido")
        jobs.resume(Executor(store), job.id)
        assert (store.effects(), jobs.queue(store)) == (whole, [])
        assert [entry["status"] for entry in store.audit()] == [EXECUTED] * 3
