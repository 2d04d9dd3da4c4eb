"""Finds the figures of a stat block in one line: attributes, skills and defences, each with its value."""

import difflib
import re
from collections.abc import Iterator
from typing import NamedTuple

from tray.forgiving import letters
from tray.rules.carbon_grey.sheets import ATTRIBUTES, OTHER_SPELLINGS, SKILLS, defence_key

DASH = "[-\u2010-\u2015\u2212]"
CODE = rf"\d{{1,3}}[Dd]6?(?: ?(?:\+|{DASH}) ?\d{{1,2}}(?:[Dd]6?)?(?![\dDd]))*(?![A-Za-z\d])"
"""Dice with any pips, such as 2D +1. A gap before the D, as in 1 D, is where the PDF has lost a digit."""
BONUS = rf"(?:\+ ?)?{CODE}|\+ ?\d{{1,2}}(?![\dDd])"
"""Dice or pips alone, such as +1D or +2."""
DEFENCES = ("surprised", "ready", "psyche", "static", "mobile")

_NAMES = {
    letters(name): key
    for name, key in ({key: key for key in (*ATTRIBUTES, *SKILLS)} | {**OTHER_SPELLINGS}).items()
}
_MOST_WORDS = 3
"""In the name of a skill."""
_ALIKE = 0.84
"""So alike that one word is the other with a letter lost or changed, unless both are short."""
_WORD = re.compile(r"[^\W\d_]+")
# A second code in brackets is the first with a penalty that an ability explains.
_VALUE = re.compile(
    rf"(?<![\w+])(?:(?P<code>{CODE})(?: ?\((?:{BONUS})\)\*?)?|(?P<number>{DASH}?\d{{1,2}})(?![\w+]|[.,]\d))"
)
_GLUED = re.compile(r"\b([A-Z]{3,4})(?=\d+D\b)")
_BETWEEN = " ,;|"
_BRACKETED = re.compile(r"\([^()]*\)")
_ENDS_IN_LOWER_CASE = re.compile(r"(?<![\w’'])[a-z][^\W\d_]*,? ?$")
_STARTS_IN_LOWER_CASE = re.compile(r",? ?[a-z]")


class Figure(NamedTuple):
    """`key` is an attribute, a skill or a defence. `start` and `end` place it in its line."""

    key: str
    value: str
    start: int
    end: int


def figures_in(line: str) -> list[Figure]:
    """The figures in a line. A code inside a sentence or in brackets is only a mention, and is left out."""
    found: list[Figure] = []
    for run in _runs(line):
        attributes = sum(figure.key in ATTRIBUTES for figure in run)
        before = line[max(run[0].start - 40, 0) : run[0].start]
        in_a_sentence = _ENDS_IN_LOWER_CASE.search(before) or _STARTS_IN_LOWER_CASE.match(line, run[-1].end)
        if attributes > 1 or ":" in line[run[0].start : run[0].end] or not in_a_sentence:
            found += run
    return found


def unglued(line: str) -> str:
    """DEX3D as DEX 3D. In brackets, STR1D is damage that has lost its plus, and stays as it is."""
    outside = masked(line)
    return _GLUED.sub(lambda found: found[0] + " " * (outside[found.start()] != "#"), line)


def masked(line: str) -> str:
    """The line with # for whatever stands in brackets, so that a search finds only what is outside them."""
    for _ in range(3):
        line = _BRACKETED.sub(lambda found: "#" * len(found[0]), line)
    return line


def figure_key(name: str) -> str | None:
    """The attribute or skill of that name, allowing for a slip in a long one."""
    typed = letters(name)
    close = [typed] if typed in _NAMES else difflib.get_close_matches(typed, _NAMES, 1, _ALIKE)
    return _NAMES[close[0]] if close else None


def awaits_a_value(line: str) -> bool:
    """Whether the line was broken between a figure's name and its value."""
    words = _WORD.findall(line[-40:])
    last = words[-1] if words and line.rstrip(":").endswith(words[-1]) else ""
    return letters(last) in _NAMES or last == "Hand" or defence_key(last) in DEFENCES


def _runs(line: str) -> Iterator[list[Figure]]:
    """Figures that follow one another with nothing between."""
    run: list[Figure] = []
    for figure in _candidates(line):
        if run and line[run[-1].end : figure.start].strip(_BETWEEN):
            yield run
            run = []
        run.append(figure)
    if run:
        yield run


def _candidates(line: str) -> Iterator[Figure]:
    outside, start = masked(line), 0
    for value in _VALUE.finditer(line):
        before = line[start : value.start()].rstrip(" :")
        words = list(_WORD.finditer(before))[-_MOST_WORDS:]
        if outside[value.start()] != "#" and words and words[-1].end() == len(before):
            names = {start + word.start(): before[word.start() :] for word in words}
            if named := _named(names, dice=bool(value["code"])):
                yield Figure(named[1], value["code"] or value["number"], named[0], value.end())
        start = value.end()


def _named(names: dict[int, str], *, dice: bool) -> tuple[int, str] | None:
    """Of the ways to read the words before a value, the longest exact one, or else a misspelt last word."""
    place, last = max(names.items())
    if not dice:
        return (place, defence_key(last)) if defence_key(last) in DEFENCES else None
    exact = ((at, _NAMES[letters(name)]) for at, name in names.items() if letters(name) in _NAMES)
    close = (
        (at, key) for at, name in reversed(names.items()) if name[0].isupper() and (key := figure_key(name))
    )
    return next(exact, None) or next(close, None)
