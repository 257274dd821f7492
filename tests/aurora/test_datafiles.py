from dataclasses import dataclass
from datetime import date, datetime

import pytest

from aurora.catalog import shipped
from aurora.catalog.checking import read
from aurora.catalog.datafiles import parse_toml, read_text
from aurora.errors import AuroraError


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_content_reads_alike_as_windows_saves_it(tmp_path, encoding):
    for name in shipped().names("exercises/*/*.toml"):
        saved = shipped().text(name).encode(encoding, "replace")
        text = saved.decode(encoding)
        (tmp_path / "file").write_bytes(text.replace("\n", "\r\n").encode(encoding))
        assert read_text(tmp_path / "file") == text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("scale = " + "9" * 401, "“scale”: há um número grande demais"),
        ("scale = " + "9" * 5000, "número grande demais"),
        ("scale = " + "[" * 50 + "]" * 50, "uma dentro da outra"),
        ("scale = " + "[" * 5000 + "]" * 5000, "uma dentro da outra"),
        ("a" + ".a" * 50_000 + " = 1", "uma dentro da outra"),
    ],
    ids=range(5),
)
def test_an_absurd_file_is_refused_with_the_cause(line, cause):
    with pytest.raises(AuroraError, match=cause):
        parse_toml(f"format = 1\n{line}", "regras.toml")


def test_dates_are_read_and_a_quoted_one_is_explained():
    @dataclass
    class Dated:
        due: datetime | date | None = None

    assert read(Dated, {"due": date(2027, 3, 10)}, "regras.toml").due == date(2027, 3, 10)
    with pytest.raises(AuroraError, match="data e hora sem aspas"):
        read(Dated, {"due": "10/03/2027"}, "regras.toml")
