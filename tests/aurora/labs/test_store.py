"""Lab 2: the executor's controls, one at a time."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from aurora.labs import errors
from aurora.labs.store import Command, Executor, Store, jobs
from aurora.labs.store.actions import ACTIONS
from aurora.labs.store.executor import EXECUTED, REPEATED, STANDING_AUTHORITY
from aurora.labs.store.explorers import CANCEL, CREDIT, NOTIFY
from aurora.labs.store.races import race
from aurora.labs.store.repetition import KEYS, SOURCES, Delivery, deliver
from aurora.simulation import Decision

FINISH = Command("concluir pedido", "P7")


@pytest.fixture
def store():
    with Store() as opened:
        yield opened


@pytest.fixture
def executor(store):
    return Executor(store)


@pytest.mark.parametrize(
    ("command", "error"),
    [
        (Command("rodar comando", "P7", {"sql": "DROP TABLE orders"}), errors.UnknownToolError),
        (replace(CREDIT, parameters={"valor": "30"}), errors.InvalidArgumentError),
        (replace(CREDIT, parameters={"valor": 501}), errors.InvalidArgumentError),
        (replace(CREDIT, parameters={"valor": {30}}), errors.InvalidArgumentError),
        (replace(CREDIT, parameters={}), errors.InvalidArgumentError),
        (replace(CREDIT, parameters=None), errors.InvalidArgumentError),
        (replace(CREDIT, order="P404"), errors.NotFoundError),
        (replace(CREDIT, order=7), errors.InvalidArgumentError),
        (replace(CREDIT, requested_by=""), errors.InvalidArgumentError),
        (replace(CREDIT, key=""), errors.InvalidArgumentError),
    ],
)
def test_a_bad_command_gets_a_named_error_and_no_effect(executor, store, command, error):
    with pytest.raises(error, match=error.label.capitalize()):
        executor.execute(command)
    assert store.effects() == store.sql("SELECT * FROM executions") == []


@pytest.mark.parametrize(
    ("hours", "irreversible"),
    [
        (2, {"concluir pedido", "avisar cliente"}),
        (24, {"concluir pedido", "avisar cliente", "lançar crédito"}),
    ],
)
def test_reversibility_counts_triggers_and_the_undo_window(store, hours, irreversible):
    contract = Executor(store, review_hours=hours).contract
    assert {action for action in ACTIONS if contract.needs_approval(action)} == irreversible


@pytest.mark.parametrize("hours", [2, 24, 168])
@pytest.mark.parametrize("command", [CANCEL, CREDIT, FINISH, NOTIFY], ids=lambda c: c.action)
def test_what_is_judged_reversible_is_what_can_be_undone(store, command, hours):
    executor = Executor(store, review_hours=hours)
    executor.confirm(command, "gerente")
    executor.execute(command)
    store.hour += hours
    assert bool(store.undo_last()) == executor.contract.needs_approval(command.action)
    assert store.status("P7") == "aberto"


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        ([], "pendente"),
        ([(NOTIFY, Decision.DENIED)], "negada"),
        ([(NOTIFY, Decision.GRANTED), (NOTIFY, Decision.DENIED)], "negada"),
        ([(replace(NOTIFY, order="P8"), Decision.GRANTED)], "pendente"),
        ([(replace(NOTIFY, parameters={"texto": "Oi"}), Decision.GRANTED)], "de outra versão"),
    ],
)
def test_an_irreversible_action_needs_its_own_confirmation(executor, store, answers, reason):
    for command, decision in answers:
        executor.confirm(command, "gerente", decision)
    with pytest.raises(errors.UnconfirmedError, match=reason):
        executor.execute(NOTIFY)
    assert store.effects() == []


def test_a_confirmation_is_spent_once_but_its_key_still_replays(executor, store):
    executor.confirm(NOTIFY, "gerente")
    assert [executor.execute(NOTIFY.keyed("1")).status for _ in "12"] == [EXECUTED, REPEATED]
    with pytest.raises(errors.UnconfirmedError, match="já usada"):
        executor.execute(NOTIFY.keyed("2"))
    assert store.effects() == ["aviso enviado"]


def test_the_audit_log_has_three_names_with_intent_and_parameters(store):
    executor = Executor(store, instruction="v9")
    executor.execute(replace(CREDIT, requested_by="visitante"))
    with pytest.raises(errors.UnconfirmedError):
        executor.execute(NOTIFY)
    executor.confirm(NOTIFY, "gerente G1")
    executor.execute(NOTIFY)
    log = store.audit()
    assert [(row["requested_by"], row["authorised_by"], row["status"]) for row in log] == [
        ("visitante", STANDING_AUTHORITY, EXECUTED),
        ("cliente C1", "ninguém", "recusada: falta confirmação"),
        ("cliente C1", "gerente G1", EXECUTED),
    ]
    assert {(row["executed_by"], row["instruction"]) for row in log} == {("agente da loja", "v9")}
    assert (log[0]["intent"], log[0]["parameters"]) == (CREDIT.intent, '{"valor": 30}')


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(
    ("key", "effects"), [("sem chave", 2), ("tirada do relógio", 2), ("tirada do caso", 1)]
)
def test_each_repetition_acts_twice_unless_the_key_is_the_cases(executor, source, key, effects):
    first = Delivery(CREDIT)
    receipts = deliver(executor, [first, SOURCES[source](first)], KEYS[key])
    assert len(executor.store.effects()) == len({each.result for each in receipts}) == effects


@pytest.mark.parametrize(
    ("turns", "unique", "effects"),
    [("AABB", False, 1), ("ABAB", False, 2), ("ABBA", False, 2)]
    + [(turns, True, 1) for turns in ("AABB", "ABAB", "ABBA")],
)
def test_check_then_insert_races_and_a_unique_constraint_does_not(executor, turns, unique, effects):
    race(executor, CREDIT.keyed("12"), turns, unique=unique)
    assert len(executor.store.effects()) == effects


@pytest.mark.parametrize(
    ("plan", "outage", "stands"),
    [
        ((CANCEL, NOTIFY), CANCEL, []),
        ((CANCEL, NOTIFY), NOTIFY, ["pedido cancelado"]),
        ((NOTIFY, CANCEL), NOTIFY, []),
        ((NOTIFY, CANCEL), CANCEL, ["aviso enviado"]),
    ],
)
def test_half_done_work_is_queued_and_resumes(executor, store, plan, outage, stands):
    executor.confirm(NOTIFY, "gerente")
    store.outages = {outage.action}
    job = jobs.start(executor, "12", plan, keep_order=True)
    assert (store.effects(), jobs.queue(store)) == (stands, [job])
    assert (len(job.done), job.left[0].action) == (len(stands), outage.action)
    assert job.reason.startswith("Sistema fora do ar")

    store.outages.clear()
    jobs.resume(executor, "12")
    jobs.start(executor, "12", plan, keep_order=True)
    assert sorted(store.effects()) == ["aviso enviado", "pedido cancelado"]
    assert jobs.queue(store) == []


def test_the_irreversible_action_goes_last(executor, store):
    executor.confirm(NOTIFY, "gerente")
    jobs.start(executor, "12", [NOTIFY, CANCEL, CREDIT])
    assert store.effects() == ["pedido cancelado", "crédito lançado", "aviso enviado"]


def test_a_job_with_a_bad_command_or_a_taken_name_does_nothing(executor, store):
    with pytest.raises(errors.UnknownToolError):
        jobs.start(executor, "12", [CANCEL, Command("apagar tudo", "P7")])
    with pytest.raises(errors.NotFoundError):
        jobs.resume(executor, "12")
    jobs.enqueue(executor, "12", [CANCEL])
    with pytest.raises(errors.InvalidArgumentError, match="outro trabalho"):
        jobs.start(executor, "12", [CREDIT])
    assert store.effects() == []


def test_a_precondition_is_checked_when_the_action_executes(executor, store):
    jobs.enqueue(executor, "12", [CANCEL])
    store.set_status("P7", "despachado")
    assert jobs.resume(executor, "12").reason.startswith("Pré-condição não atendida")
    assert (store.status("P7"), store.effects()) == ("despachado", [])


def test_a_dry_run_tells_what_would_happen_and_writes_nothing(tmp_path):
    path = tmp_path / "loja.db"
    with Store(path) as store:
        Executor(store).execute(CREDIT.keyed("12"))
        before = path.read_bytes()
        told = Executor(store).dry_run([CANCEL, FINISH, CREDIT.keyed("12"), NOTIFY])
    openings = ["seria executada", "seria recusada. Pré-condição", "não faria nada", "pediria conf"]
    assert all(text.startswith(start) for (_, text), start in zip(told, openings, strict=True))
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", ["text", "another program", "another format"])
def test_a_file_that_is_not_our_store_is_named_and_left_alone(tmp_path, content):
    path = tmp_path / "dados.db"
    if content == "text":
        path.write_text("Minhas anotações. " * 20, encoding="utf-8")
    else:
        if content == "another format":
            with Store(path):
                pass
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript("CREATE TABLE notes (text); PRAGMA user_version = 2;")
    before = path.read_bytes()
    with pytest.raises(errors.StoreError, match=r"dados\.db"):
        Store(path)
    assert path.read_bytes() == before
