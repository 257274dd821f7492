"""Moving the rubrics that the first release kept in `rubricas/` to their exercises' folders."""

import re
from contextlib import suppress
from pathlib import Path

from aurora.catalog import shipped
from aurora.catalog.checking import mistake
from aurora.catalog.datafiles import read_text, read_toml
from aurora.errors import AuroraError
from autograder.files import write_whole


def move_rubrics(root: Path) -> None:
    """Of two rubrics for one exercise the last counted. The other stays, as `.toml.antiga`."""
    paths = sorted(root.glob("rubricas/[!.]*.toml"))
    counted = {_exercise(path): path for path in paths}
    for path in set(paths) - set(counted.values()):
        path.replace(path.with_suffix(".toml.antiga"))
    for exercise, path in counted.items():
        name, text = f"exercises/{exercise}/rubric.toml", read_text(path)
        replaceable = [text, shipped().text(name)] if name in shipped().files else [text]
        if (target := root / "content" / name).exists() and read_text(target) not in replaceable:
            raise AuroraError(
                f"O exercício “{exercise}” tem duas rubricas: {target} e {path}. "
                "Fique com uma e apague a outra."
            )
        write_whole(target, text)
        path.unlink()
    if paths:
        with suppress(OSError):  # it holds something else
            (root / "rubricas").rmdir()


def _exercise(path: Path) -> str:
    name = read_toml(path).get("exercise")
    if not isinstance(name, str) or not re.fullmatch(r"[\w-]+", name):
        raise mistake(str(path), "exercise", "escreva o id do exercício, entre aspas.")
    return name
