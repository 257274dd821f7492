"""Files built to exhaust the machine are refused, and their neighbours graded."""

import os
import struct
import subprocess
import sys
import zipfile

import pytest

from autograder.course import bundled
from autograder.intake import limits
from tests.autograder.classroom import KEY, arrivals, deliver, hand_in, received, under, zipped

ANA = under("ana/", hand_in("Ana", "1"))
SPACES = b" " * limits.MB

CAPPED = """
import resource, sys
from pathlib import Path
from autograder.course import Course, bundled
from autograder.intake.delivery import receive
from autograder.rules.tasks import tasks_of
resource.setrlimit(resource.RLIMIT_AS, (200 * 2**20,) * 2)
for s in receive(Path(sys.argv[1]), bundled(), tasks_of(Course(bundled()))).attempts:
    print(s.sender.account, ascii(tuple(note.detail for note in s.notes[:1])))
"""


def bomb(megabytes, copies=1, method=zipfile.ZIP_DEFLATED):
    return zipped({f"{n}.ipynb": SPACES * megabytes for n in range(copies)}, method)


def with_declared_size(archive, size):
    at = archive.rindex(b"PK\1\2") + 24
    return archive[:at] + struct.pack("<I", size) + archive[at + 4 :]


def with_index_repeated(archive, times):
    """Point many entries at the same compressed bytes."""
    start, end = archive.index(b"PK\1\2"), archive.rindex(b"PK\5\6")
    index = archive[start:end] * times
    return (
        archive[:start]
        + index
        + b"PK\5\6"
        + struct.pack("<4HIIH", 0, 0, 1, 1, len(index), start, 0)
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_bombs_are_refused_under_a_memory_cap(tmp_path):
    huge = bomb(256)
    bombs = {
        "huge": (huge, "32 MB"),
        "lying": (with_declared_size(huge, 1000), "corrompido"),
        "many": (bomb(30, copies=3), "expans"),
        "overlapping": (with_index_repeated(bomb(1), 5000), "expans"),
        "countless": (with_index_repeated(zipped({"a": b""}), 400_000), "limite de arquivos"),
        "bzip2": (bomb(1, method=zipfile.ZIP_BZIP2), "incomum"),
    }
    files = ANA | {f"{name}/a.zip": content for name, (content, _) in bombs.items()}
    folder = deliver(tmp_path / "turma", files | {"sparse/a.ipynb": b"{"})
    os.truncate(folder / "sparse/a.ipynb", 2**31)
    run = subprocess.run([sys.executable, "-c", CAPPED, folder], capture_output=True, text=True)
    said = dict(line.split(" ", 1) for line in run.stdout.splitlines())
    assert said.get("ana") == "()", run.stderr
    assert "32 MB" in said["sparse"]
    assert {name: said[name] for name, (_, cause) in bombs.items() if cause not in said[name]} == {}


def test_paths_that_leave_the_zip_or_go_too_deep(tmp_path):
    (other,) = hand_in("Ana", "1", ciclo=None).values()
    names = ["../fora.ipynb", "/ana/a.ipynb", "bia/../ana/a.ipynb", "caio/" + "a/" * 2000 + "a"]
    path = deliver(tmp_path / "sub" / "turma.zip", ANA | dict.fromkeys(names, other))
    delivery = arrivals(path)
    ana, bia, caio = received(path)
    assert (ana.answers, ana.problems) == (KEY, ())
    assert "fora do zip" in bia.problems[0]
    assert "20 pastas" in caio.problems[0]
    assert sum("fora do zip" in warning for warning in delivery.warnings) == 2
    assert [file.name for file in tmp_path.rglob("*")] == ["sub", "turma.zip"]


@pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")
def test_links_and_pipes_are_not_followed(tmp_path):
    folder = deliver(tmp_path / "turma", ANA | {"bia/nota.txt": b""})
    (folder / "bia/copia").symlink_to(bundled() / "source")
    os.mkfifo(folder / "bia/cano.ipynb")
    _, bia = received(folder)
    assert not any(bia.answers.values())
    assert sum("atalho" in problem for problem in bia.problems) == 2
