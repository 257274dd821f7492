import pytest

from aurora.errors import AuroraError
from autograder.training.answers import read_answers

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
    ],
    ids=range(9),
)
def test_a_bad_line_is_reported_with_its_number(tmp_path, line, cause):
    path = tmp_path / "r.jsonl"
    path.write_bytes(LINE.encode() + b"\n\n" + line)
    with pytest.raises(AuroraError, match=rf"r\.jsonl, linha 3: .*{cause}"):
        read_answers(path, labelled=True)
