"""Seeded mutations of hand-ins: no crash, no lost row, and no unheld change that no widget makes.

`AURORA_MUTANTS=2000 pytest tests/autograder/marking/test_tampering.py` tries more of them.
"""

import base64
import copy
import json
import os
import random
import zlib

import pytest

from aurora.notebook import cells
from autograder.desk.desk import Desk
from tests.autograder import classroom as room
from tests.autograder import school

EACH = int(os.environ.get("AURORA_MUTANTS", 160)) // 2
ODD = [-1, 7, 1.5, True, ["a"], [[]], {"x": "y"}, "inventado", "\ud800", "a" * 5000, 10**30]
TYPED = ("relato", "correcao", "execucao", "registro", "registro_corrigido")


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def put(value, path, new):
    if not path:
        return new
    value = copy.copy(value)
    value[path[0]] = put(value[path[0]], path[1:], new)
    return value


def in_cases(packed, dice):
    version, body = packed.split(":")
    deal = json.loads(zlib.decompress(base64.b64decode(body)))
    deal = put(deal, dice.choice([*places(deal)]), dice.choice([*ODD, None, "", []]))
    return f"{version}:{base64.b64encode(zlib.compress(json.dumps(deal).encode())).decode()}"


def mutated(notebook, dice):
    """Return the file's bytes, and whether a widget could have written the change."""
    cell = dice.choice(notebook["cells"])
    answer = cells.parse(cell["source"])
    how = dice.choice(
        ["value", "value", "cases", "key", "cell", "twice", "structure", "bytes", "cut"]
    )
    value, typed = answer.value, False
    if how == "cases" and isinstance(value, dict) and "casos" in value:
        value = value | {"casos": in_cases(value["casos"], dice)}
    elif how == "key" and isinstance(value, dict):
        old = dice.choice([*value])
        value = {f"{key}x" if key == old else key: part for key, part in value.items()}
    elif how in ("value", "cases", "key", "twice"):
        value = put(value, dice.choice([*places(value)]), new := dice.choice(ODD))
        typed = how != "twice" and isinstance(new, str) and answer.exercise in TYPED
    source = f'import aurora\naurora.answer("{answer.exercise}", 1, {value!r})'
    if how == "twice":
        notebook["cells"].append(cell | {"source": source})
    elif how == "cell":
        notebook["cells"].remove(cell)
    elif how == "structure":
        notebook = put(notebook, dice.choice([*places(notebook)]), dice.choice([*ODD, None]))
    elif value is not answer.value:
        cell["source"] = source
    content = json.dumps(notebook).encode()
    at = dice.randrange(len(content))
    if how == "bytes":
        content = content[:at] + bytes([dice.randrange(256)]) + content[at + 1 :]
    return content[:at] if how == "cut" else content, typed, how


def is_a_typo(standing, original):
    """A changed byte inside a typed text leaves something that could have been typed."""
    changed = [
        e.question.exercise for e in standing.entries if e.answer != original[e.question.exercise]
    ]
    return all(name in TYPED and standing.exercise(name).answer for name in changed)


@pytest.mark.parametrize("task", ["agentes", "plantao"])
def test_mutants(course, task):
    files, made = {}, {}
    for n in range(EACH):
        dice, person = random.Random(f"{task} {n}"), (f"Pessoa Número{n}", f"{7 * n + 1:04}{n:04}")
        answers = school.solved(course, person[1]) if task == "plantao" else room.KEY
        (notebook,) = (
            school.duty(person, answers) if task == "plantao" else room.hand_in(*person)
        ).values()
        content, typed, how = mutated(notebook, dice)
        files |= room.moodle(person[0], n + 1, {"entrega.ipynb": content})
        made[str(n + 1)] = answers, typed, how
    room.grade_class(room.deliver(course.root / "turma.zip", files), course, accept=())
    term = Desk(course.root).term()
    standings = {s.attempts[0].sender.account: s for s in term.results(term.task(task)).standings}
    assert standings.keys() == made.keys()
    unheld = []
    for account, (answers, typed, how) in made.items():
        standing = standings[account]
        assert not any(mark.id == "falha" for e in standing.entries for mark in e.result.marks)
        if standing.score != 100 and not {*standing.held} - {"copy"}:
            innocent = typed or (how == "bytes" and is_a_typo(standing, answers))
            unheld += [] if innocent else [(account, how)]
    assert not unheld
    assert sum(standing.score != 100 for standing in standings.values()) > EACH / 3
