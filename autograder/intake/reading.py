"""Reading folders and zips into a tree. Nothing is extracted, and no bad file stops the rest."""

import io
import re
import zlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from aurora.errors import AuroraError
from autograder.facts.names import tidy
from autograder.files import decoded
from autograder.intake import limits
from autograder.intake.limits import MB, Allowance, RefusedError
from autograder.intake.notebooks import UnreadableError, read_notebook
from autograder.intake.tree import RECEIPTS, File, Folder, Node, is_clutter, refusal

_ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
_BROKEN = (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error)
_BOMB = "passa do limite de expansão de um zip"

Entry = tuple[list[str], ZipInfo]


@dataclass(frozen=True)
class Reader:
    """`skip` is a folder to stay out of; `on_file` is called once for each file.

    With `whole`, a notebook's other cells are kept too, for nbgrader's ordinary questions.
    """

    skip: Path | None = None
    on_file: Callable[[], None] = lambda: None
    whole: bool = False
    excess: Allowance = field(default_factory=lambda: Allowance(limits.EXCESS_PER_RUN, _BOMB))
    depth: int = 0
    zip_depth: int = 0
    room: tuple[Allowance, Allowance] | None = None  # bytes and files, inside an inner zip

    def read(self, path: Path) -> Node:
        name = tidy(path.name)
        try:
            if path.is_symlink() or not (path.is_dir() or path.is_file()):
                raise RefusedError("é um atalho, e não um arquivo comum")
            if path.is_dir():
                return self._folder(name, path)
            status = path.stat()
            with path.open("rb") as stream:
                return self._file(name, stream, status.st_size, status.st_mtime)
        except RefusedError as error:
            return refusal(name, error)
        except OSError as error:
            return refusal(name, f"não foi possível abri-lo ({error.strerror})")

    def _folder(self, name: str, path: Path) -> Folder:
        inner = self._deeper()
        listed = (child for child in sorted(path.iterdir()) if child != self.skip)
        return Folder(name, tuple(inner.read(c) for c in listed if not is_clutter(c.name)))

    def _deeper(self) -> "Reader":
        if self.depth >= limits.FOLDER_DEPTH:
            raise RefusedError(f"passa do limite de {limits.FOLDER_DEPTH} pastas aninhadas")
        return replace(self, depth=self.depth + 1)

    def _file(self, name: str, stream: IO[bytes], size: int, modified: float) -> Node:
        self.on_file()
        magic, content = stream.read(4), b""
        try:
            if magic in _ZIP_MAGIC:
                return self._archive(name, stream, size)
            limits.check_size(size)
            content = magic + stream.read(size)  # the size also bounds an entry whose header lies
            if name in RECEIPTS:
                return File(name, text=_receipt(content))
            if magic.startswith((b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b")):
                raise RefusedError("só sei abrir arquivos compactados no formato zip")
            return File(name, read_notebook(content, self.whole), modified=modified)
        except UnreadableError as error:
            text = _receipt(content) if name.endswith(".txt") else ""
            return File(name, text=text, fault=str(error), modified=modified)

    def _archive(self, name: str, stream: IO[bytes], size: int) -> Folder:
        if self.zip_depth >= limits.ZIP_DEPTH:
            raise RefusedError(f"passa do limite de {limits.ZIP_DEPTH} zips, um dentro do outro")
        try:
            if not self.zip_depth:
                return self._entries(name, stream, size)
            limits.check_size(size, limits.INNER_ZIP_BYTES)
            with SpooledTemporaryFile(8 * MB) as copy:  # seeking in an entry would inflate it again
                stream.seek(0)
                while block := stream.read(MB):
                    copy.write(block)
                return replace(self, room=self.room or _inner_room())._entries(name, copy, size)
        except (*_BROKEN, OSError):
            raise UnreadableError("é um zip cortado ou corrompido") from None

    def _entries(self, name: str, stream: IO[bytes], size: int) -> Folder:
        with ZipFile(_Metered(stream)) as archive:
            listed = archive.infolist()
            if _OFFICE_PARTS.intersection(archive.namelist()):
                raise UnreadableError("é um documento ou uma planilha, e não um caderno")
            if sum(info.compress_size for info in listed) > size:  # entries that overlap
                raise RefusedError(_BOMB)
            named = [(_parts(info), info) for info in listed]
            entries = [(parts, info) for parts, info in named if not any(map(is_clutter, parts))]
            if self.room:
                self.room[0].spend(sum(info.file_size for _, info in entries if not _too_big(info)))
                self.room[1].spend(len(listed))
            inside = replace(self, zip_depth=self.zip_depth + 1)
            return Folder(name, inside._level(archive, entries), archive=True)

    def _level(self, archive: ZipFile, entries: list[Entry]) -> tuple[Node, ...]:
        """Turn the entries under one folder of a zip into that folder's children."""
        nodes: list[Node] = []
        below: dict[str, list[Entry]] = defaultdict(list)
        excess = sum(_excess(info) for parts, info in entries if len(parts) == 1)
        for parts, info in sorted(entries, key=lambda entry: entry[0]):
            if parts[:1] == [".."]:
                nodes.append(refusal(tidy(info.filename), "o caminho aponta para fora do zip"))
            elif len(parts) > 1 or (parts and info.filename.endswith(("/", "\\"))):
                below[parts[0]].append((parts[1:], info))
            elif parts:
                nodes.append(self._entry(parts[0], archive, info, excess))
        for name, inside in below.items():
            try:
                nodes.append(Folder(name, self._deeper()._level(archive, inside)))
            except RefusedError as error:
                nodes.append(refusal(name, error))
        return tuple(nodes)

    def _entry(self, name: str, archive: ZipFile, info: ZipInfo, folder_excess: int) -> Node:
        try:
            if info.flag_bits & 1:
                raise RefusedError("está protegido por senha")
            if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others inflate unbounded
                raise RefusedError("usa uma compressão incomum; compacte-o de novo como zip comum")
            if _too_big(info):
                limits.check_size(info.file_size)
            if _excess(info) and folder_excess > limits.EXCESS_PER_FOLDER:
                raise RefusedError(_BOMB)
            self.excess.spend(_excess(info))
            with archive.open(info) as stream:
                return self._file(name, stream, info.file_size, _modified(info))
        except RefusedError as error:
            return refusal(name, error)
        except (*_BROKEN, OSError):
            return File(name, fault="está corrompido dentro do zip")


class _Metered(io.RawIOBase):
    """A zip's bytes, less an outsized index, which `ZipFile` would load in one read."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream

    def read(self, size: int = -1) -> bytes:
        opening = self.stream.read(4) if size > limits.ZIP_INDEX_BYTES else b""
        if opening == b"PK\x01\x02" or size > limits.FILE_BYTES:
            raise RefusedError("passa do limite de arquivos em um zip")
        return opening + self.stream.read(size - len(opening))

    def seek(self, offset: int, whence: int = 0) -> int:
        return self.stream.seek(offset, whence)

    def tell(self) -> int:
        return self.stream.tell()

    def seekable(self) -> bool:
        return True


def _receipt(content: bytes) -> str:
    """Read the start of a short text that an LMS or nbgrader left beside a hand-in."""
    with suppress(AuroraError):
        return tidy(decoded(content[:20_000]))
    return ""


def _inner_room() -> tuple[Allowance, Allowance]:
    return (
        Allowance(limits.INNER_ZIP_BYTES, _BOMB),
        Allowance(limits.INNER_ZIP_FILES, "passa do limite de arquivos em um zip"),
    )


def _too_big(info: ZipInfo) -> bool:
    """Tell a large file from a large inner zip, which hardly shrinks and has its own limit."""
    return info.file_size > max(limits.FILE_BYTES, 2 * info.compress_size)


def _excess(info: ZipInfo) -> int:
    ordinary = limits.ORDINARY_RATIO * info.compress_size
    return 0 if _too_big(info) else max(0, info.file_size - ordinary)


def _parts(info: ZipInfo) -> list[str]:
    """Split an entry's name. An absolute one starts with "..", as it leaves the zip too."""
    name = info.filename
    if not info.flag_bits & 0x800 and not name.isascii():  # no flag: macOS, or Brazilian Windows
        raw = name.encode("cp437", "replace")
        try:
            name = raw.decode("utf-8")
        except UnicodeDecodeError:
            name = raw.decode("cp850")
    parts = [tidy(part) for part in re.split(r"[/\\]", name, maxsplit=100)]
    outside = [".."] if re.match(r"([A-Za-z]:)?[/\\].", name) else []
    return outside + [part for part in parts if part not in ("", ".")]


def _modified(info: ZipInfo) -> float:
    try:
        return datetime(*info.date_time).timestamp()
    except (OSError, ValueError):
        return 0
