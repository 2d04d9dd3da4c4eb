"""Names for the members of a group, and for the copy of a sheet."""

import re
from collections.abc import Collection
from itertools import chain, count
from string import ascii_uppercase

from tray.table.model.fields import LONGEST_NAME

_ROOM_FOR_A_NUMBER = LONGEST_NAME - 5
_AFTER_THE_NOUN = re.compile(r"(?i)\s(?:of|at|in|on|with|from)\s.*|-at-.*|\s?[(,].*|\s(?:[a-z]|\d+)$")
_SINGULAR_ENDINGS = (
    (r"(ss|us|is)$", r"\1"),
    (r"(zomb|rook|pix|gen|cook|bogg?)ies$", r"\1ie"),
    (r"ies$", "y"),
    (r"(el|wol|dwar|thie|hal)ves$", r"\1f"),
    (r"(ss|sh|ch|x|hero|torpedo)es$", r"\1"),
    (r"(?<!speci)men$", "man"),
    (r"(?<=\w)s$", ""),
)
"""The first that fits is used. Any other word, such as Infantry, stays as it is."""


def singular(name: str) -> str:
    """One of a group: "Guard of the Tower" for "Guards of the Tower"."""
    rest = _AFTER_THE_NOUN.search(name)
    noun = name[: rest.start()] if rest else name
    for plural, ending in _SINGULAR_ENDINGS:
        if re.search(plural, noun, re.IGNORECASE):
            one = re.sub(plural, ending, noun, flags=re.IGNORECASE)
            cased = (new.upper() if old.isupper() else new for new, old in zip(one, noun, strict=False))
            return "".join(cased) + name[len(noun) :]
    return name


def member_name(group_name: str, number: int) -> str:
    """Such as "Guard 3"."""
    return f"{singular(group_name)[:_ROOM_FOR_A_NUMBER]} {number}"


def copy_name(name: str, taken: Collection[str], *, lettered: bool) -> str:
    """Such as "Officer 2". A group is `lettered`, since its members have numbers."""
    stem = re.sub(r" [A-Z]$" if lettered else r" \d{1,3}$", "", name)[:_ROOM_FOR_A_NUMBER]
    marks = chain(ascii_uppercase[1:] if lettered else (), count(2))
    return next(copy for mark in marks if (copy := f"{stem} {mark}") not in taken)
