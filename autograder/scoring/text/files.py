"""Read the grader's files as editors save them."""

import codecs
from pathlib import Path

from aurora.catalog.checking import mistake
from aurora.catalog.datafiles import parse_toml
from aurora.errors import AuroraError
from autograder.scoring.text.rubric import FORMAT, Rubric, parse_rubric


def read_rubric(file: Path | str, where: str = "", exercise: str = "") -> Rubric:
    """A rubric, from its file or its text. In an `exercise`'s folder it needn't name that."""
    where = where or str(file)
    data = parse_toml(read_text(file) if isinstance(file, Path) else file, where, FORMAT)
    if exercise and data.setdefault("exercise", exercise) != exercise:
        raise mistake(where, "exercise", f"apague essa linha, ou use o nome da pasta: {exercise}.")
    return parse_rubric({"format": FORMAT} | data, where)


def read_text(path: Path) -> str:
    """A text file as editors save it: UTF-8, UTF-16 with its mark, or else Windows-1252."""
    if not path.is_file():
        cause = "é uma pasta, não um arquivo" if path.is_dir() else "o arquivo não existe"
        raise AuroraError(f"{path}: {cause}.")
    data = path.read_bytes()
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        if wide or not data.decode("utf-8", "ignore").isascii():  # damaged, not another encoding
            line = data.count(b"\n", 0, error.start) + 1
            raise AuroraError(f"{path}, linha {line}: o texto não está em UTF-8.") from None
        return data.decode("cp1252", "replace")
