"""Read a rubric's file."""

from pathlib import Path

from aurora.catalog.checking import mistake
from aurora.catalog.datafiles import parse_toml, read_text
from autograder.scoring.text.rubric import FORMAT, Rubric, parse_rubric


def read_rubric(file: Path | str, where: str = "", exercise: str = "") -> Rubric:
    """A rubric, from its file or its text. In an `exercise`'s folder it needn't name that."""
    where = where or str(file)
    data = parse_toml(read_text(file) if isinstance(file, Path) else file, where, FORMAT)
    if exercise and data.setdefault("exercise", exercise) != exercise:
        raise mistake(where, "exercise", f"apague essa linha, ou use o nome da pasta: {exercise}.")
    return parse_rubric({"format": FORMAT} | data, where)
