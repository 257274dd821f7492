"""What a course says of itself, in `course.toml`."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class About:
    """`assignments` gives each assignment's title, in the start page's order."""

    name: str
    title: str
    summary: str = ""
    assignments: dict[str, str] = field(default_factory=dict)
    standalone: bool = False  # takes nothing from the shipped content
    hand_out: tuple[str, ...] = ()  # files of `source/` to give, although no notebook uses them
