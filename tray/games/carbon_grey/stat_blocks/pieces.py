"""Cuts pasted text into pieces, each known by its own shape, since their order cannot be trusted."""

import math
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import Literal, NamedTuple

from tray.games.carbon_grey.stat_blocks import gear
from tray.games.carbon_grey.stat_blocks.figures import (
    BONUS,
    DASH,
    awaits_a_value,
    figure_key,
    figures_in,
    masked,
    unglued,
)
from tray.rules.carbon_grey.sheets import ATTRIBUTES

Shape = Literal["figure", "label", "rank", "heading", "weapons", "armour", "listed", "prose", "unread"]


class Piece(NamedTuple):
    """`key` is a figure's name or a label's. What is `listed` has the key of the label above it."""

    shape: Shape
    text: str
    key: str = ""


VEHICLE_CODES = ("spd", "mvr", "frm")
# The value that follows each label, where that is a figure.
_VALUES = {
    **dict.fromkeys((*VEHICLE_CODES, "arm"), re.compile(rf"(?:{BONUS}|{DASH}+(?!\d)|none\b)", re.IGNORECASE)),
    "type": re.compile(r"(?:air|ground|water) ?craft\b", re.IGNORECASE),
    "scale": re.compile(r"(?:character|vehicle|grand|[cvg])\b", re.IGNORECASE),
}
# The PDF's text loses letters, so some labels are known by what is left of them.
_LABELS = {
    "arm": "arm(?:ou?r)?",
    "weapons": "weapons?|wpn",
    "gear": "(?:other )?gear",
    "equipment": "equipment",
    "memento": "memento",
    "abilities": r"(?:(?-i:[A-Z])[a-z]+ ){0,2}abilities",
    "scale": "s[c ]?ale",
    "type": "type(?= ?: ?(?:air|ground|water) ?craft)",
    "spd": "sp[d ]?",
    "mvr": "m ?v?r",
    "frm": "fr ?m?",
    "crew": "crew",
    "passengers": "pass(?:engers)?",
    "cargo": "cargo",
    "supply": "s[u ]?ppl[y ]?",
    "notes": "notes?",
    "story": "background|personality|(?:a )?quote|description|connections?(?: to other characters)?",
}
_LABEL = re.compile(
    r"(?<![\w’'])(?=(?-i:[A-Z]))(?:"
    + "|".join(f"(?P<{key}>(?:{spellings}) ?:)" for key, spellings in _LABELS.items())
    + r"|(?P<defences>(?:srp|vsm) ?defen[sc]es\b:?|defen[sc]es ?:|^defen[sc]es$)"
    + r"|(?P<flux>(?-i:CONTINUITY FLUX)(?: skills)?:?(?= ?$| (?:div|man|tra))))",
    re.IGNORECASE,
)
_LABEL_WITHOUT_COLON = re.compile(
    rf"\b(ARM|SPD|MVR|FRM)(?<!Bypass ARM)(?= (?:{BONUS})(?! ?[a-z]))|^(WEAPONS|OTHER GEAR|EQUIPMENT|NOTES)$"
)
_LISTS = (
    "gear",
    "equipment",
    "memento",
    "abilities",
    "crew",
    "passengers",
    "cargo",
    "supply",
    "notes",
    "story",
)
RANK = re.compile(
    r"(?:cannon fodder|(?:solo|leader) rival|rival leader|rival|foes?|extras?|ally|allies)", re.IGNORECASE
)
_RANK_FIRST = re.compile(rf"{RANK.pattern} (?=\S)", re.IGNORECASE)
_PARAGRAPHS = ("abilities", "notes", "story")
_OPENINGS = ("The ", "When ", "Once ")
"""How an ability's paragraph begins."""
_PAGE_FURNITURE = re.compile(
    r".*(?:\.indb\b|ROLE-?PLAYING GAME)|CHAPTER\b|\d{1,3}$|(?:\d{1,3} )?\d+/\d+/\d+ \d+:\d+|Edition$"
)
# The head of a page may share its line with the first name on that page.
_RUNNING_HEAD = re.compile(
    r"(CHAPTER \d+: (?:VEHICLE RULES|ALLIES, ENEMIES, AND EXTRAS|ARCHETYPE TEMPLATES)) "
)
# Words in capitals, which end the line or are followed by the start of a sentence.
_CAPITALS = re.compile(
    r"(?<!\S)\*?[A-ZÀ-Þ][^\sa-zà-ÿ#]*(?: (?!A [a-z])[A-ZÀ-Þ&][^\sa-zà-ÿ#]*){0,8}(?=$| [A-Z][a-z]| A [a-z])"
)
_PIECES_OF_ARMOUR = re.compile(rf"(?:[^\W\d][^.+\d]{{1,40}}(?:{BONUS})[,;]? ?){{1,6}}")
_SENTENCE_END = re.compile(r"[.!?…][”’\"')]*$")
_SMALL_WORDS = {"of", "the", "and", "for", "in", "von", "van", "de"}
_MOST_TITLE_WORDS = 6
_NARROWEST_COLUMN, _WIDEST_COLUMN = 20, 130
_MID_SENTENCE = re.compile("[a-z,][a-z]")
_FULL_LINE = 0.7
"""The share of a column's width that a wrapped line fills."""
_LONGEST_HEADING = 80
_LONGEST_WRAPPED = 400
"""A line that is still open after so many characters has lost its closing bracket."""


def pieces_of(text: str) -> list[Piece]:
    """Everything in the text, in order, with nothing left out but stray punctuation."""
    reader, lines = _Reader(), _lines(text)
    full = _full_length(lines)
    for before, line in pairwise(["", *lines]):
        reader.read(line, wrapped=len(before) + len(line.partition(" ")[0]) >= full)
    return reader.pieces


def _full_length(lines: list[str]) -> float:
    """The length from which a line may have run over into the next. None has, unless the text is a column."""
    broken = [len(first) for first, second in pairwise(lines) if _MID_SENTENCE.match(first[-1] + second[0])]
    width = median(broken or [0])
    return _FULL_LINE * width if _NARROWEST_COLUMN <= width <= _WIDEST_COLUMN else math.inf


def _lines(text: str) -> list[str]:
    """Without the breaks that a narrow column makes within a figure or a bracket."""
    lines: list[str] = []
    for raw in _RUNNING_HEAD.sub("\\1\n", unicodedata.normalize("NFKC", text)).splitlines():
        visible = "".join(each for each in raw if each.isspace() or each.isprintable())
        line = " ".join(visible.split())
        if line and lines and _is_broken(lines[-1], line):
            lines[-1] += f" {line}"
        elif line:
            lines.append(line)
    return lines


def _is_broken(first: str, second: str) -> bool:
    if len(first) > _LONGEST_WRAPPED or _PAGE_FURNITURE.match(first):
        return False
    return bool(
        (first.count("(") > first.count(")") and ")" in second)
        or second.startswith("(")
        or first.endswith(("/", "Sleight of", "Sleight", "SRP", "VSM"))
        or (awaits_a_value(first) and second[0].isdigit())
        or (
            first.rpartition(" ")[2].rstrip(":").lower() in _VALUES and re.fullmatch(rf"{BONUS}|[VG]", second)
        )
    )


class _Reader:
    """`under` is the label whose list is still open."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.under, self.wrapped = "", False

    def read(self, line: str, *, wrapped: bool) -> None:
        """`wrapped` says that the line before filled its column."""
        self.wrapped = wrapped
        if _PAGE_FURNITURE.match(line[:200]):
            self.pieces.append(Piece("unread", line))
            return
        line = _LABEL_WITHOUT_COLON.sub(r"\g<0>:", unglued(line))
        start, key = 0, ""
        for label in _LABEL.finditer(masked(line)):
            self._stretch(key, line[start : label.start()].strip())
            start, key = label.end(), label.lastgroup or ""
            self.pieces.append(Piece("label", label[0], key))
            self.under = key
        self._stretch(key, line[start:].strip())

    def _stretch(self, label: str, text: str) -> None:
        """The text from one label to the next."""
        if label in _VALUES and (value := _VALUES[label].match(text)):
            self.pieces[-1] = Piece("figure", value[0], label)
            text = text[value.end() :]
        elif label and (dash := re.match(rf"(?:{DASH}+|[Nn]one)(?: |$)", text)):
            text, self.under = text[dash.end() :], "notes" if label == "notes" else ""
        start = 0
        for figure in figures_in(text):
            self._words(text[start : figure.start], before=figure.key)
            self.pieces.append(Piece("figure", figure.value, figure.key))
            start = figure.end
            # Weapons and armour are known by their shape, so they may follow a stray figure.
            self.under = ""
        self._words(text[start:])

    def _words(self, text: str, before: str = "") -> None:
        """Text that holds no figure. `before` is the key of the figure that follows it on its line."""
        text = text.lstrip(" ,;|").rstrip(" |")
        if RANK.fullmatch(text):
            self._add("rank", text)
        elif (before in ATTRIBUTES and _is_a_title(text) and not gear.lists_armour(text)) or (
            _is_in_capitals(text) and not gear.holds_weapons(text) and not self._ends_a_sentence(text)
        ):
            self._heading(text)
        else:
            start = 0
            for heading in _headings_within(text):
                self._plain(text[start : heading.start()].strip())
                self._heading(heading[0])
                start = heading.end()
            self._plain(text[start:].strip())

    def _plain(self, text: str) -> None:
        """Text that holds neither a figure nor a heading in capitals."""
        last = self._last
        if not any(each.isalnum() for each in text):
            return
        if gear.holds_weapons(text) and self.under not in _LISTS:
            self._add("weapons", text)
        elif self._goes_on(text):
            self.pieces[-1] = last._replace(text=f"{last.text} {text}")
        elif self.under in _PARAGRAPHS or (self.under in _LISTS and not self._has_listed(text)):
            self.pieces.append(Piece("listed", text, self.under))
        elif gear.holds_weapons(text):
            self._add("weapons", text)
        elif gear.lists_armour(text) or (self.under == "arm" and _PIECES_OF_ARMOUR.fullmatch(text)):
            self._add("armour", text)
        elif self.under == "weapons" and not _is_prose(text):
            self._add("weapons", text)
        elif _is_a_title(text):
            self._heading(text)
        elif _is_prose(text) or (last.shape == "heading" and " " in text and not text[0].isdigit()):
            self._add("prose", text)
        else:
            self._add("unread", text)

    @property
    def _last(self) -> Piece:
        return self.pieces[-1] if self.pieces else Piece("unread", "")

    def _has_listed(self, text: str) -> bool:
        """Whether the open label has had its list, or has lost it, so that `text` is something else."""
        adrift = self.under == "gear" and text.startswith(_OPENINGS)
        return self._last.shape == "listed" or adrift

    def _goes_on(self, text: str) -> bool:
        """Whether the text is the rest of the paragraph or the list before it."""
        last = self._last
        if last.shape not in ("prose", "listed"):
            return False
        if _SENTENCE_END.search(last.text[-6:]):
            return self.wrapped and text[0].isupper() and not (_is_a_title(text) or gear.lists_armour(text))
        return (
            self.wrapped or last.shape == "prose" or last.text.endswith((",", ";")) or not text[0].isupper()
        )

    def _ends_a_sentence(self, capitals: str) -> bool:
        return (
            capitals.endswith(".")
            and not _SENTENCE_END.search(self._last.text[-6:])
            and self._goes_on(capitals)
        )

    def _heading(self, text: str) -> None:
        if rank := _RANK_FIRST.match(text):
            self._add("rank", rank[0].strip())
            text = text[rank.end() :]
        self._add("rank" if RANK.fullmatch(text) else "heading", text.strip(" *.:•"))

    def _add(self, shape: Shape, text: str) -> None:
        self.pieces.append(Piece(shape, text))
        if shape in ("heading", "prose"):
            self.under = ""


def _is_in_capitals(text: str) -> bool:
    capitals = text.replace("ß", "").isupper() and re.search(r"[A-ZÀ-Þ]{3}", text)
    return bool(capitals) and len(text) <= _LONGEST_HEADING and not _is_a_damaged_figure(text)


def _is_a_damaged_figure(text: str) -> bool:
    """Such as DIV 1 or STR 1 D. What it has lost is not ours to guess."""
    figure = re.fullmatch(r"([^\d+]{3,20}) [+\d D]+", text)
    return bool(figure and figure_key(figure[1]))


def _headings_within(text: str) -> Iterator[re.Match[str]]:
    """Capitals that are neither an abbreviation, such as DMG or NPCs, nor part of a weapon's name."""
    for found in _CAPITALS.finditer(masked(text)):
        name, bracket, rest = text[found.end() : found.end() + _LONGEST_HEADING].partition("(")
        of_a_weapon = not re.search("[.,]", name) and gear.holds_weapons(bracket + rest)
        if re.search(r"(?!MECH)[A-ZÀ-Þ]{4}", found[0]) and not of_a_weapon:
            yield found


def _is_a_title(text: str) -> bool:
    words = text.split()
    capitalised = all(word[0].isupper() or word in _SMALL_WORDS or word.isdigit() for word in words)
    plain = not re.search(rf"[.,:;]$|{BONUS}", text) and not _is_a_damaged_figure(text)
    return capitalised and plain and text[:1].isupper() and len(words) <= _MOST_TITLE_WORDS


def _is_prose(text: str) -> bool:
    a_sentence = text[0].isupper() and (_SENTENCE_END.search(text[-6:]) or text.startswith(_OPENINGS))
    return bool(a_sentence) and text.count(" ") >= 3


def sentences(text: str) -> Iterator[str]:
    """Each sentence of a paragraph."""
    return filter(None, re.split(r"(?<=[.!?]) (?=[A-Z+])", text))
