"""Cuts pasted text into stat blocks, and a block into its labelled sections."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tray.forgiving import letters
from tray.rules.classic_d6.presets import KNOWN_ATTRIBUTES
from tray.rules.codes import plain_signs

CODE = r"\d{1,2} ?[dD]6?(?![a-zA-Z\d])(?: ?[+-] ?\d{1,2}(?![\ddD]))?"
ALL_STATS = re.compile(rf"\ball (?:stats|attributes)(?: are)?:? ({CODE}),?(?: except(?: for)?)?:?", re.I)

# One that is in brackets describes a piece of gear.
_ATTRIBUTE = re.compile(rf"\b({'|'.join(KNOWN_ATTRIBUTES)}):?\s{{0,3}}{CODE}(?![^()\n]{{0,80}}\))", re.I)
_CLOSING_LABELS = "move|static|equipment|gear"
_LABELS = (
    f"{_CLOSING_LABELS}|type|scale|skills|size|(?:strength|physique) damage|wound levels?|weapons?|armou?r"
    "|(?:fate|force|hero|character|dark side|body) points?|perks?|complications?|(?:dis)?advantages"
    "|(?:special|natural) abilities|force(?: |-)sensitive|force (?:skills|powers)|funds|silver"
    "|capsule|story factors|description"
)
_CLOSING = re.compile(rf"\b(?:{_CLOSING_LABELS}) ?:", re.I)
_LABEL = re.compile(
    r"(?:^|(?<=[.;,/)\d])|(?<=\dD)) ?(" + _LABELS.replace(" ", r"\s") + ") ?[:?]", re.I | re.M
)
_ABOVE_THE_ATTRIBUTES = re.compile(r"(?:type|scale) ?:", re.I)
_LONGEST_NAME = 80


class PrintedBlock(NamedTuple):
    """`text` is all of it but its name."""

    name: str
    text: str


def cleaned(text: str) -> str:
    """Without what a book's layout or a copy adds: odd signs and spaces, emphasis, and split words."""
    text = re.sub(r"[\ufeff\u00ad\u200b*_]", "", plain_signs(text))
    lines = (
        " ".join(re.sub(r"[\x00-\x1f\x7f•]", " ", line).split()).lstrip("# ") for line in text.splitlines()
    )
    return re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(lines))


def blocks_in(text: str) -> tuple[list[PrintedBlock], str]:
    """The blocks, and what stands before the first.

    A new one begins where an attribute comes again, or comes after what closes a block.
    """
    starts: list[int] = []
    seen: set[str] = set()
    last = 0
    for found in sorted((*_ATTRIBUTE.finditer(text), *ALL_STATS.finditer(text)), key=re.Match.start):
        name = letters(found[1])
        if not starts or found.re is ALL_STATS or name in seen or _CLOSING.search(text, last, found.start()):
            starts.append(found.start())
            seen = set()
        seen.add(name)
        last = found.end()
    heads = [_head(text, start, floor) for start, floor in zip(starts, (0, *starts), strict=False)]
    ends = [*(begins for begins, _, _ in heads[1:]), len(text)]
    blocks = [PrintedBlock(name, text[rest:end]) for (_, name, rest), end in zip(heads, ends, strict=False)]
    return blocks, text[: heads[0][0]] if heads else text


def _head(text: str, first_attribute: int, floor: int) -> tuple[int, str, int]:
    """Where a block begins, its name, and where the rest of it begins."""
    end = first_attribute
    while end > floor:
        start = max(text.rfind("\n", floor, end) + 1, floor)
        line = re.sub(r"(?i)\battributes:? ?$", "", text[start:end]).strip(" :.,-")
        if line and not _ABOVE_THE_ATTRIBUTES.match(line):
            is_a_name = len(line) <= _LONGEST_NAME and not (_LABEL.search(line) or re.search(CODE, line))
            return (start, line, end) if is_a_name else (end, "", end)
        end = start - 1
    return floor, "", floor


def sections(text: str) -> Iterator[tuple[str, str]]:
    """Each label, in lower case, with the text up to the next. What has no label comes under ""."""
    pieces = _LABEL.split(text)
    for label, body in zip(("", *pieces[1::2]), pieces[::2], strict=True):
        # An attribute or an empty line ends a labelled section.
        cut = label and (_ATTRIBUTE.search(body) or ALL_STATS.search(body) or re.search(r"(?<=\S)\n\n", body))
        yield " ".join(label.lower().split()), body[: cut.start()] if cut else body
        if cut:
            yield "", body[cut.start() :]


def items(text: str) -> Iterator[str]:
    """The entries of a list. A line ends one only where it cannot be the middle of one."""
    depth, start = 0, 0
    for found in re.finditer(r"[(),;]|\.(?=\s)|\n\n|(?<=[\d)])\n(?!\()|(?<=\d[dD])\n", text + "\n\n"):
        depth = 0 if found[0] == "\n\n" else max(depth + (found[0] == "(") - (found[0] == ")"), 0)
        if not depth and found[0] != ")":
            if item := " ".join(text[start : found.start()].split()).strip(" ./"):
                yield item
            start = found.end()
