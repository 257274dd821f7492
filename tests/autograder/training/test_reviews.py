"""A teacher's verdicts: how they are kept, how they order the queue, and what they teach."""

import shutil
from itertools import product

import pytest

from aurora.errors import AuroraError
from autograder.cli.train import command as train
from autograder.course import Course, bundled
from autograder.files import write_whole
from autograder.scoring import score
from autograder.scoring.text import load_model, untaught
from autograder.training.answers import read_answers
from autograder.training.examples import examples
from autograder.training.learner import Learner
from autograder.training.materials import gather
from autograder.training.reviews import all_reviews, keep_reviews, reviews_path

V1 = bundled() / "tests/fixtures/v1/text"
OPENINGS = ["Acho que", "Aprendi que", "Pelo que li,", "Sei que", "Para mim", "Bom,", "Ora,", "Eu:"]
RIGHT = ["a folha usa a luz do sol", "a energia vem do sol", "a folha capta a luz solar"]
WRONG = ["a folha come terra", "a energia vem do adubo", "a raiz bebe pedras"]
CLASS = [(f"{o} {claim}.", claim in RIGHT) for o, claim in product(OPENINGS, RIGHT + WRONG)]
KEY = "Ela vive da luz do sol."


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "content/exercises/folha"
    folder.mkdir(parents=True)
    (folder / "exercise.toml").write_text('format = 1\nkind = "text"\ntitle = "a"\nprompt = "b"')
    (folder / "rubric.toml").write_text('format = 1\ncriteria = [{id = "luz"}, {id = "agua"}]')
    return Course(tmp_path)


def kept(course):
    return {a.text: a.labels for a in read_answers(reviews_path(course, "folha"), labelled=True)}


def retrained(course):
    train(out=course.root / "text-model.json", from_reviews=True, course=course.root)
    return Course(course.root)


def test_verdicts_are_kept_without_names_and_can_be_changed_and_undone(course):
    text, names = (
        "Sou o JOSE dos Anjos (ze@escola.br, 2024017): vem dos raios.",
        ["José dos Anjos", "2024017"],
    )
    keep_reviews(course, "folha", [(text, "luz", True), (text, "agua", True)], names)
    keep_reviews(course, "folha", [(text, "luz", False), ("Terra.", "luz", False)], names)
    keep_reviews(course, "folha", [(text, "agua", None), ("Terra.", "luz", None)], names)
    assert kept(course) == {
        "Sou o [nome] dos [nome] ([nome], [nome]): vem dos raios.": {"luz": False}
    }


def test_reviews_teach_what_has_enough_verdicts_and_keep_the_earlier_model(course, capsys):
    shutil.copy(V1 / "text-model.json", course.root)
    odd = "Sei que a raiz bebe pedras e luz."
    keep_reviews(course, "folha", [(text, "luz", met) for text, met in [*CLASS, (odd, True)]])
    course = retrained(course)
    assert "“agua” de “folha” tem 0" in capsys.readouterr().out
    assert untaught("folha", KEY, course.catalog, course.model) == {"agua"}
    for text, met in [("Vem da luz do sol.", True), ("Ela come terra.", False), (odd, True)]:
        light, water = score("folha", text, KEY, model=course.model, catalog=course.catalog).marks
        assert (light.met, water.review) == (met, True)
    assert not light.review
    before, after = (load_model(f / "text-model.json").graders["planta"] for f in (V1, course.root))
    assert after.recogniser == before.recogniser


def test_a_handful_of_verdicts_leaves_every_new_answer_in_review(course):
    keep_reviews(course, "folha", [(text, "luz", met) for text, met in CLASS[:8]])
    course = retrained(course)
    light, _ = score("folha", "Luz do sol!", KEY, model=course.model, catalog=course.catalog).marks
    assert (light.met, light.review) == (True, True)


def test_with_no_reviews_there_is_nothing_to_learn(course):
    with pytest.raises(AuroraError, match="Ainda não há decisões"):
        retrained(course)


def test_reviews_of_a_shipped_question_join_its_examples_and_outrank_them(course):
    keep_reviews(
        course, "registro", [("Duração de 3 horas, modalidade presencial.", "evidencia", False)]
    )
    course = Course(course.root)
    found = examples(course, (), gather(course).rubrics, reviews=True)
    assert {answer.exercise for answer in found} == {"registro"}
    assert len(found) > 1000
    (same,) = (
        a for a in found if a.text == "Duração de 3 horas, modalidade presencial." and a.labels
    )
    assert same.labels == {"evidencia": False}


def test_verdicts_stored_in_content_move_out_of_it_and_join_the_new_ones(tmp_path):
    keep_reviews(course := Course(tmp_path), "relato", [("Novo.", "fonte", True)])
    line = '{"format": 1, "exercise": "relato", "text": "Antigo.", "labels": {"fonte": false}}'
    write_whole(stored := tmp_path / "content/exercises/relato/reviewed.jsonl", line)
    found = {answer.text: answer.labels for answer in all_reviews(course)}
    assert found == {"Antigo.": {"fonte": False}, "Novo.": {"fonte": True}}
    assert not stored.exists()
    assert reviews_path(course, "relato") == tmp_path / "revisoes/relato/reviewed.jsonl"


def test_the_queue_offers_to_settle_only_what_it_then_gets_right():
    texts, truth = zip(*CLASS, strict=True)
    learner, verdicts = Learner(texts, KEY), {}
    while not (outlook := learner.outlook(verdicts)).safe:
        verdicts[outlook.queue[0]] = truth[outlook.queue[0]]
    assert 20 <= len(verdicts) < 30
    assert outlook.predicted == {n: met for n, met in enumerate(truth) if n not in verdicts}


def test_verdicts_that_the_wording_does_not_explain_are_never_safe():
    learner = Learner([text for text, _ in CLASS], KEY)
    coin = [bin(n * 2654435761).count("1") % 2 == 0 for n in range(len(CLASS))]
    for verdicts in (coin, [True] * len(CLASS)):
        assert not any(learner.outlook(dict(enumerate(verdicts[:n]))).safe for n in range(49))


@pytest.mark.parametrize("texts", [[], [""], ["?", "?"]])
def test_a_class_with_nothing_to_read_still_has_a_queue(texts):
    assert sorted(Learner(texts).outlook({}).queue) == [*range(len(texts))]


def test_like_answers_come_together():
    learner = Learner(["luz do sol", "terra e adubo", "a luz do sol", "só adubo"])
    assert learner.alike(range(4))[:2] == [0, 2]


def test_training_a_reworded_criterion_says_that_its_old_labels_were_used(course, capsys):
    keep_reviews(course, "folha", [(text, "luz", met) for text, met in CLASS[:8]])
    retrained(course)
    assert "mudou de redação" not in capsys.readouterr().out
    rubric = 'format = 1\ncriteria = [{id = "luz", label = "Fala do adubo"}]'
    (course.root / "content/exercises/folha/rubric.toml").write_text(rubric)
    assert untaught("folha", KEY, Course(course.root).catalog, course.model) == {"luz"}
    retrained(course)
    assert "“luz” de “folha” mudou de redação" in capsys.readouterr().out
