"""`aurora train` and `aurora score`, on a teacher's new question."""

import json
from dataclasses import replace
from itertools import product

import pytest
from typer.testing import CliRunner

from aurora.errors import AuroraError
from autograder.cli import application
from autograder.course import Course, bundled
from autograder.scoring.text import judge, load_model
from autograder.scoring.text.files import read_rubric
from autograder.training.answers import Answer
from autograder.training.materials import gather
from autograder.training.trainer import train

OPENINGS = ["Acho que", "Aprendi que", "Pelo que li,", "Sei que", "Para mim"]
RIGHT = ["a planta usa a luz do sol", "a energia vem do sol", "a folha capta a luz solar"]
WRONG = ["a planta come terra", "a energia vem do adubo", "a raiz bebe pedras"]
ROWS = [
    {"exercise": "planta", "text": f"{opening} {claim}.", "labels": {"luz": claim in RIGHT}}
    for opening, claim in product(OPENINGS, RIGHT + WRONG)
]
RUBRIC = """
format = 1
exercise = "planta"
[terms]
luz = "luz | sol* | claridade"
[[criteria]]
id = "luz"
label = "A fonte de energia"
hint = "O que falta a uma planta no escuro?"
[criteria.needs.cita]
patterns = ["<!(nao _3) @luz"]
"""


def jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def aurora(*arguments):
    arguments = [str(argument) for argument in arguments]
    result = CliRunner().invoke(application(arguments[0]), arguments)
    if result.exception:
        raise result.exception
    return result.stdout


def score(folder, exercise, texts, *options):
    rows = [{"id": n, "exercise": exercise, "text": text} for n, text in enumerate(texts)]
    output = aurora("score", jsonl(folder / "novas.jsonl", rows), *options)
    return [json.loads(line) for line in output.splitlines()]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    jsonl(tmp_path / "rotuladas.jsonl", ROWS)
    return tmp_path


def test_score_prints_a_line_for_each_answer(folder, references):
    full, empty = score(folder, "relato", [references["relato"], None])
    assert (full["id"], empty["id"]) == (0, 1)
    assert list(full["criteria"]) == ["etapas", "referencia", "evidencia", "encerramento"]
    assert "encerrado: conclusão" in full["criteria"]["encerramento"]["evidence"]
    assert {(c["met"], c["review"]) for c in full["criteria"].values()} == {(True, False)}
    assert not any(criterion["met"] for criterion in empty["criteria"].values())


def test_score_names_the_line_of_an_unknown_exercise(folder):
    with pytest.raises(AuroraError, match=r"novas\.jsonl, linha 1: .*“planta”"):
        score(folder, "planta", ["luz"])


def test_a_new_question_needs_no_rubric_and_trains_the_same_every_time(folder):
    report = aurora("train", "rotuladas.jsonl", "--out", "modelos/a.json")
    assert "Validação cruzada" in report
    assert "100,0%" in report
    aurora("train", "rotuladas.jsonl", "--out", "b.json")
    assert (folder / "modelos/a.json").read_bytes() == (folder / "b.json").read_bytes()
    scored = score(folder, "planta", ["É da LUZ do sol!", "ela come adubo"], "--model", "b.json")
    assert [line["criteria"]["luz"]["met"] for line in scored] == [True, False]


def test_a_course_folder_uses_its_own_rubric_lesson_and_model(folder):
    lesson = "Na aula de hoje vimos como toda planta verde depende da luz do sol para crescer."
    (folder / "aula.txt").write_text(lesson, encoding="utf-8")
    (folder / "rubricas").mkdir()
    (folder / "rubricas/planta.toml").write_text(RUBRIC, encoding="utf-8")
    aurora("train", "rotuladas.jsonl", "--lesson", "aula.txt", "--out", "text-model.json")
    scored = score(folder, "planta", ["Vem da claridade.", "Não é a luz.", lesson])
    new, denied, pasted = (line["criteria"]["luz"] for line in scored)
    assert (new["met"], denied["met"], pasted["met"]) == (True, False, False)
    assert denied["hint"] == "O que falta a uma planta no escuro?"
    assert score(folder, "relato", ["Encerrado: conclusão."])[0]["criteria"]["encerramento"]["met"]


def test_example_sentences_teach_phrasings_that_no_pattern_has(folder):
    (folder / "r.toml").write_text(RUBRIC, encoding="utf-8")
    claims = {"ela faz fotossíntese": ["luz.cita"], "ela faz sombra": [], "ela dá frutos": []}
    sentences = [
        {"exercise": "planta", "text": f"{opening} {claim} {when}.", "shows": shows}
        for opening, (claim, shows), when in product(OPENINGS, claims.items(), ["sempre", "de dia"])
    ]
    jsonl(folder / "frases.jsonl", sentences)
    met = []
    for files in (["rotuladas.jsonl"], ["rotuladas.jsonl", "frases.jsonl"]):
        aurora("train", *files, "--rubric", "r.toml", "--out", "m.json")
        met += judge("Ela faz fotossíntese.", "", load_model(folder / "m.json").graders["planta"])
    assert [mark.met for mark in met] == [False, True]


def test_the_reference_in_source_is_a_positive_example(references):
    answers = [Answer(n, "relato", row["text"], row["labels"]) for n, row in enumerate(ROWS)]
    materials = replace(gather(Course(bundled())), rubrics={})
    assert materials.references["relato"] == references["relato"]
    assert sum(d.label for d in train(answers, materials).decisions["relato"]) == len(ROWS) / 2 + 1


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "nenhuma resposta"),
        (ROWS[:4], "“luz” de “planta” tem 3 respostas diferentes que o cumprem e 1"),
        ([{"exercise": "relato", "text": "t", "labels": {"etapa": True}}], "linha 1: .*“etapa”"),
        ([{"exercise": "relato", "text": "t", "shows": ["a.b"]}], "linha 1: .*“a.b”"),
    ],
)
def test_unusable_labels_are_explained_and_no_model_is_written(folder, rows, cause):
    with pytest.raises(AuroraError, match=cause):
        aurora("train", jsonl(folder / "r.jsonl", rows), "--out", "m.json")
    assert not (folder / "m.json").exists()


def test_train_never_writes_over_a_file_that_is_not_a_model(folder):
    before = (folder / "rotuladas.jsonl").read_bytes()
    with pytest.raises(AuroraError, match="não é um modelo"):
        aurora("train", "rotuladas.jsonl", "--out", "rotuladas.jsonl")
    assert (folder / "rotuladas.jsonl").read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "", "format = 1"),
        ('id = "luz"', "id = luz", "linha 7"),
        ("hint =", "dica =", "“dica” não existe"),
        ("@luz", "@sol", "“@sol” não foi definido"),
        ('["<!(nao _3) @luz"]', '"luz"', "patterns”: escreva uma lista"),
        ('id = "luz"', 'id = "luz"\nat_least = 2', "at_least"),
    ],
)
def test_a_mistake_in_a_rubric_is_named(folder, old, new, cause):
    (folder / "r.toml").write_text(RUBRIC.replace(old, new), encoding="utf-8")
    with pytest.raises(AuroraError, match=rf"r\.toml.*{cause}"):
        read_rubric(folder / "r.toml")
