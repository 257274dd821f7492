"""The comments cell of Moodle's worksheet, which has the teacher's own words beside ours."""

import html
import re
from collections.abc import Collection

from autograder.facts.decisions import Comment
from autograder.marking.standing import Standing
from autograder.marking.term import Term

_GAP = r"(?:\s|&nbsp;|<br\s*/?>|</?p[^>]*>)*"
_EMPTY = re.compile(r"<p[^>]*>(?:\s|&nbsp;|<br\s*/?>)*</p>")


def lines(standing: Standing) -> tuple[str, ...]:
    """List the comments that may go out. Those on a held grade wait with it."""
    entries = () if standing.holds else standing.entries
    return tuple(f"{e.exercise.title}: {e.comment}" for e in entries if e.comment)


def ever_sent(term: Term, standing: Standing) -> set[str]:
    """List each comment of ours that Moodle may still have for someone, withdrawn or not."""
    own = {name for person in (standing.person, standing.via) if person for name in person.who}
    titles = {entry.question.exercise: entry.exercise.title for entry in standing.entries}
    acts = (act for decision in term.facts.decisions for act in decision.acts)
    typed = (act for act in acts if isinstance(act, Comment) and act.text and act.who[0] in own)
    given = (g for release in term.facts.releases for g in release.given if g.comments)
    return {f"{titles.get(act.exercise)}: {act.text}" for act in typed} | {
        line for one in given if own & {*one.who} for line in one.comments
    }


def merged(cell: str, standing: Standing, earlier: Collection[str], untracked: bool) -> str:
    """Take our earlier comments out of a cell, keep the rest, and add today's.

    Before exports were recorded (`untracked`), ours can only be known by how they begin.
    """
    rest = cell
    for line in sorted(earlier, key=len, reverse=True):
        rest = re.sub(_however_written(line), "", rest)
    for entry in standing.entries if untracked else ():
        opening = re.escape(html.escape(f"{entry.exercise.title}: "))
        rest = re.sub(rf"<p>{opening}(?:[^<]|<br\s*/?>)*</p>", "", rest)
    rest = cell if rest == cell else _EMPTY.sub("", rest).strip()
    return rest + as_html(lines(standing))


def as_html(paragraphs: Collection[str]) -> str:
    """Moodle shows a cell as HTML, where an entity keeps a sign from starting a formula."""
    written = "".join(f"<p>{html.escape(text)}</p>".replace("\n", "<br>") for text in paragraphs)
    return re.sub(r";(\s*)([=+@-]+)", lambda m: f";{m[1]}{_entities(m[2])}", written)


def _entities(signs: str) -> str:
    return "".join(f"&#{ord(sign)};" for sign in signs)


def _however_written(line: str) -> str:
    """Moodle's editor changes entities and line breaks whenever the teacher saves."""

    def character(one: str) -> str:
        if one.isascii() and one.isalnum():
            return one
        return rf"(?:&#x?0*(?:{ord(one)}|{ord(one):x});|&[A-Za-z]+;|{re.escape(one)})"

    return _GAP.join("".join(map(character, word)) for word in line.split())
