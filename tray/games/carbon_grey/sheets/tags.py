"""What a modifier applies to, as people type it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import get_args

from tray.forgiving import letters, nearest
from tray.games.carbon_grey.model import GreySheet
from tray.rules.carbon_grey import Modifier
from tray.rules.carbon_grey.abilities import circumstances
from tray.rules.carbon_grey.sheets import defence_key, skill_key
from tray.rules.carbon_grey.weapons import Property
from tray.rules.carbon_grey.wording import CONDITION_WORDS, TAG_WORDS

# Besides those on offer, a roll carries its weapon's properties, its circumstances and its purpose.
_KNOWN = {
    *TAG_WORDS,
    *CONDITION_WORDS,
    *get_args(Property),
    *circumstances(),
    *("blast", "natural_healing", "spd", "stay_standing", "trauma_treatment", "treatment"),
}
_BY_WORDS = {letters(words): tag for tag, words in TAG_WORDS.items()}
_WITH_A_SLASH = ("repair_disable", "climb_jump")


def with_tidy_tags(modifier: Modifier) -> Modifier:
    """Its tags in the spelling that rolls carry."""
    source = skill_key(modifier.source) if modifier.effect == "add_code" else modifier.source
    return replace(modifier, on=_tags(modifier.on), when=_tags(modifier.when), source=source)


def _tags(typed: Iterable[str]) -> tuple[str, ...]:
    """Either half of Repair/Disable or Climb/Jump means the whole."""
    parts = (part for each in typed for part in re.split("[,;]", each) if letters(part))
    keys = (defence_key(skill_key(part)) for part in parts)
    tags = (key if key in _KNOWN else _BY_WORDS.get(letters(key), key) for key in keys)
    wholes = (next((skill for skill in _WITH_A_SLASH if tag in skill.split("_")), tag) for tag in tags)
    return tuple(dict.fromkeys(wholes))


def unknown_tags(sheet: GreySheet) -> Iterator[str]:
    """A warning for each tag that no roll carries, since its modifier would never apply."""
    known = sorted({*_KNOWN, *sheet.extra_skills})
    for each in sheet.modifiers:
        for tag in (*each.on, *each.when, *([each.source] if each.effect == "add_code" else [])):
            if tag not in known:
                close = nearest(tag, known)
                remedy = f"Did you mean {TAG_WORDS.get(close, close)}?" if close else "Pick from the list."
                yield f"{each.name} names {tag[:40]!r}, which is no skill or roll. {remedy}"
