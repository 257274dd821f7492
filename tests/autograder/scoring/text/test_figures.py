"""The shipped grader against the answers that are set apart for measuring it."""

import pytest

from aurora.catalog import shipped
from autograder.course import bundled
from autograder.scoring import score, text
from autograder.scoring.kinds.text import written
from autograder.scoring.text.model import load_model
from autograder.scoring.text.passage import read
from autograder.training.agreement import Agreement, Decision
from autograder.training.answers import read_answers
from autograder.training.examples import in_catalog

SET_APART = bundled() / "data/set-apart"

# As docs/figures.md states them: agreement, false credit, flagged, and unflagged right.
STATED = {
    "hard": (97.6, 0.0, 13.3, 99.2),
    "evidence": (97.4, 1.7, 13.7, 98.0),
    "second": (98.9, 1.2, 7.1, 100),
    "first": (98.0, 1.4, 9.6, 100),
}


def test_no_set_apart_text_is_in_the_training_data():
    rubrics = [grader.rubric for grader in load_model().graders.values()]
    taught = [answer.text for answer in in_catalog(shipped())]
    taught += [reference for rubric in rubrics for reference in rubric.references]
    taught += [example.text for rubric in rubrics for example in rubric.examples]
    apart = {read(answer.text).words: answer.text for answer in read_answers(SET_APART)}
    assert len(apart) > 400
    assert [apart[words] for one in taught if (words := read(one).words) in apart] == []


@pytest.mark.parametrize("name", STATED)
def test_the_grader_is_as_good_as_stated(name, references):
    decisions = []
    for answer in read_answers(SET_APART / f"{name}.jsonl", labelled=True):
        key = written(shipped().exercise(answer.exercise), references[answer.exercise])
        for mark in text.judge(answer.text, key, text.grader_for(answer.exercise, shipped())):
            if mark.id in answer.labels:
                decisions.append(Decision(mark.id, answer.labels[mark.id], mark.met, mark.review))
    found, (right, false_credit, flagged, unflagged_right) = Agreement.of(decisions), STATED[name]
    assert round(100 * found.right, 1) >= right
    assert round(100 * found.false_credit, 1) <= false_credit
    assert round(100 * found.flagged, 1) <= flagged
    assert round(100 * found.unflagged_right, 1) >= unflagged_right


@pytest.mark.parametrize(
    ("evidence", "right"),
    [("3 horas", True), ("3 hs", True), ("três horas.", True), ("2 horas", False), ("3", False)],
)
def test_step_4s_evidence_may_be_the_bare_duration(evidence, right, references):
    key = references["registro"]
    assert (score("registro", key | {"evidencia": evidence}, key).fraction == 1) == right
