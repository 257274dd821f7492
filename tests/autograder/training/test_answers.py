import pytest

from aurora.catalog import shipped
from aurora.errors import AuroraError
from autograder.course import bundled
from autograder.scoring.text.passage import read
from autograder.training.answers import read_answers
from autograder.training.examples import in_catalog

LINE = '{"id": 7, "exercise": "q", "text": "ação\u2028útil", "labels": {"a": true, "b": 0}}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_are_read_as_editors_save_them(tmp_path, encoding, newline):
    line = LINE.replace("\u2028", " ") if encoding == "cp1252" else LINE
    path = tmp_path / "r.jsonl"
    path.write_bytes(newline.join([line, " ", line, ""]).encode(encoding))
    first, second = read_answers(path, labelled=True)
    assert (first.id, first.text.split()) == (7, ["ação", "útil"])
    assert first.labels == {"a": True, "b": False}
    assert second.place.endswith("linha 3")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"exercise": "q", "text": "cortad', "não é um objeto JSON"),
        (b"[1, 2]", "não é um objeto JSON"),
        (b"[" * 100_000, "não é um objeto JSON"),
        (b'{"exercise": "q", "labels": {"a": true}}', "falta o campo “text”"),
        (b'{"exercise": "q", "text": "t"}', "falta o campo “labels”"),
        (b'{"exercise": "q", "text": 3, "labels": {"a": true}}', "deve ser um texto"),
        (b'{"exercise": "q", "text": "t", "labels": {"a": "false"}}', "true ou false"),
        (b'{"exercise": "q", "text": "t", "labels": []}', "“labels” deve ser"),
        (b'{"exercise": "q", "text": "t", "shows": "a.b"}', "“shows” deve ser"),
        (b'{"exercise": "q", "text": "\xff"}', "não está em UTF-8"),
    ],
    ids=range(10),
)
def test_a_bad_line_is_reported_with_its_number(tmp_path, line, cause):
    path = tmp_path / "r.jsonl"
    path.write_bytes(LINE.encode() + b"\n\n" + line)
    with pytest.raises(AuroraError, match=rf"r\.jsonl, linha 3: .*{cause}"):
        read_answers(path, labelled=True)


def test_no_set_apart_answer_is_among_the_training_answers():
    training, apart = (
        {read(answer.text).words for answer in answers if answer.exercise in ("relato", "correcao")}
        for answers in (
            in_catalog(shipped()),
            read_answers(bundled() / "data/set-apart", labelled=True),
        )
    )
    assert apart
    assert not training & apart
