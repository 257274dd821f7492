"""Whatever one student's files become, the class is graded and nobody else's grade moves."""

import contextlib
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aurora.errors import AuroraError
from aurora.notebook import cells
from tests.autograder import classroom as room
from tests.autograder.classroom import KEY, as_bytes, hand_in, under, zipped

ANA = under("Ana_1_assignsubmission_file/", hand_in("Ana", "a1", ciclo=None))
CAIO = under("Caio_3_assignsubmission_file/", hand_in("Caio", "c3"))

texts = st.text(max_size=12) | st.sampled_from(["Ana", "a1", "3", "../Ana", "=1+1", "<b>", "\x1b"])
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)


def replaced(draw, value):
    """Put anything at all somewhere inside a JSON value."""
    if isinstance(value, dict | list) and value and draw(st.integers(0, 4)):
        key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        copy = value.copy()
        copy[key] = replaced(draw, value[key])
        return copy
    return draw(anything)


def scrambled(draw, content):
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(0, len(content)))
        cut = draw(st.sampled_from([0, 1, 4, len(content)]))
        content = content[:at] + draw(st.binary(max_size=4)) + content[at + cut :]
    return content


@st.composite
def mutants(draw):
    files = {}
    for _ in range(draw(st.integers(1, 3))):
        (notebook,) = hand_in(draw(texts), draw(texts)).values()
        for exercise in draw(st.lists(st.sampled_from(list(KEY)), max_size=4)):
            source = cells.render(exercise, replaced(draw, KEY[exercise]))
            notebook["cells"].append(room.code(source))
        content = as_bytes(notebook)
        how = draw(st.sampled_from(["answers", "structure", "bytes", "zip"]))
        if how == "structure":
            content = as_bytes({"": 0} | {k: replaced(draw, v) for k, v in notebook.items()})
        elif how == "zip":
            content = scrambled(draw, zipped({draw(texts) + "a.ipynb": content}))
        elif how == "bytes":
            content = scrambled(draw, content)
        files[f"x{len(files)}" + draw(texts) + draw(st.sampled_from([".ipynb", ".zip", "/a"]))] = (
            content
        )
    return files


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return room.new_course(tmp_path_factory.mktemp("curso"))


@settings(max_examples=30)
@given(files=mutants())
def test_a_mutant_harms_nobody_else(course, files):
    (course.root / "gradebook.db").unlink(missing_ok=True)
    shutil.rmtree(course.root / "feedback", ignore_errors=True)
    rows = room.grade(course, ANA | under("Bia_2_assignsubmission_file/", files) | CAIO)
    by_account = {row["lms_id"]: row for row in rows.values()}
    assert [(by_account[id]["score"], by_account[id]["status"]) for id in "13"] == [
        (95, "ok"),
        (100, "ok"),
    ]
    assert len(rows) == 3
    assert "falhou" not in by_account["2"]["notes"]


@settings(max_examples=150)
@given(data=st.data())
def test_a_mutated_class_zip_is_read_or_refused_clearly(course, data):
    archive = bytearray(zipped(ANA | CAIO))
    index = archive.index(b"PK\1\2")
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, 70) | st.integers(index - 70, len(archive) - 1))
        archive[at] = data.draw(st.integers(0, 255))
    (path := course.root / "mutante.zip").write_bytes(archive)
    with contextlib.suppress(AuroraError):
        for submission in room.received(path, "agentes"):
            assert submission.answers in (KEY, KEY | {"ciclo": None}) or submission.problems
