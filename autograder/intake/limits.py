"""Bounds on what a submission may make us read. `docs/grading.md` lists them."""

from dataclasses import dataclass

MB = 2**20

FILE_BYTES = 32 * MB
JSON_VALUES = 1_000_000
ANSWER_CHARACTERS = 100_000
ANSWER_CELLS = 500
FOLDER_DEPTH = 20

ZIP_DEPTH = 4
ZIP_INDEX_BYTES = 16 * MB  # about 100,000 entries
INNER_ZIP_BYTES = 512 * MB
INNER_ZIP_FILES = 30_000

# A notebook shrinks about five times in a zip. One with a flood of repeated output shrinks far
# more, so what exceeds the ratio is not refused outright but drawn from an allowance.
ORDINARY_RATIO = 50
EXCESS_PER_FOLDER = 64 * MB
EXCESS_PER_RUN = 1024 * MB


class RefusedError(Exception):
    """A file is past a limit. The message completes "o arquivo foi recusado: …"."""


@dataclass
class Allowance:
    """A quantity that reading uses up."""

    left: float
    complaint: str

    def spend(self, amount: int) -> None:
        if amount > self.left:
            raise RefusedError(self.complaint)
        self.left -= amount


def check_size(size: int, limit: int = FILE_BYTES) -> None:
    if size > limit:
        raise RefusedError(f"passa do limite de {limit // MB} MB")
