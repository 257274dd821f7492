"""The `[[places]]` of an assistant's `exercise.toml`: where it works."""

from dataclasses import dataclass

from aurora.assisting.setups import Shelf


@dataclass(frozen=True)
class Folder:
    """`holds` says what is in it, and `file` names one of those things, with its article."""

    name: str
    holds: str
    file: str


@dataclass(frozen=True)
class Place:
    """The texts complete the boss's sentences in `phrases`. `people` are those that it serves."""

    title: str
    boss: str
    people: str
    doubts: str
    matter: str
    reminder: str
    site: str
    lookup: str
    one_off: str
    folders: dict[str, Folder]

    def __post_init__(self) -> None:
        if self.folders.keys() != {*Shelf}:
            raise ValueError(f"escreva em folders estas quatro pastas: {', '.join(Shelf)}.")
        if len({folder.name.casefold() for folder in self.folders.values()}) < len(Shelf):
            raise ValueError("dê um nome diferente a cada pasta de folders.")


@dataclass(frozen=True)
class Places:
    places: tuple[Place, ...]

    def __post_init__(self) -> None:
        if not self.places:
            raise ValueError("escreva pelo menos um bloco [[places]].")
