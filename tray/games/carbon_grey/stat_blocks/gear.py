"""Reads a stat block's lists of weapons, armour and equipment. What it prints wins over what we know."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from tray.forgiving import letters, slug
from tray.games.carbon_grey.sheets.catalogue import MODIFIERS, weapons
from tray.games.carbon_grey.stat_blocks.figures import BONUS, CODE, DASH, masked
from tray.rules import RulesError
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.abilities import ABILITIES
from tray.rules.carbon_grey.defining_abilities import DEFINING_ABILITIES
from tray.rules.carbon_grey.sheets import ARMOUR_TITLES
from tray.rules.carbon_grey.weapons import Feed, Property, vehicle_weapon
from tray.table.model.fields import LONGEST_NAME

_DAMAGE = rf"\bSTR(?: ?(?:\+|{DASH})? ?\d{{1,2}}D?(?: ?\+ ?\d{{1,2}}D?)*)?(?![A-Za-z])|{CODE}"
# Damage is named as such, or is the first thing in the brackets, or follows the name of a natural weapon.
_PRINTED = re.compile(
    rf"(?i:DMG|damage):? ?(?P<after>{_DAMAGE})|(?P<before>{_DAMAGE}) (?i:DMG|damage)"
    rf"|^(?P<own>[A-Z/]{{3,}} (?=STR))?(?P<first>{_DAMAGE})(?= ?(?:[,;/]|$))"
)
_WEAPON = re.compile(
    rf"\( ?(?:[^()]{{0,60}}\b(?i:DMG|damage|see below|mental attack)\b|(?:[A-Z/]{{3,}} )?STR|{CODE} ?[,;/)])"
)
_WITHOUT_BRACKETS = re.compile(rf"([^\d(][^(]{{0,60}}?):? ((?:DMG:? )?(?:{_DAMAGE})(?: DMG)?)")
_ITEM_ENDS = re.compile(r"[,;]|(?<=#)\.? (?=[^#])|\.$")
# What comes before a name: how to choose among the weapons, and how many there are.
_CHOOSING = re.compile(
    r"(?:(?:choose|choice|pick|either|any|one|two|of|from|between|among|or|and|plus|with|also"
    r"|an?|\d+ ?x?|\d+D|(?:stick|pair|bottle|brace|set)s? of):? )*",
    re.IGNORECASE,
)
_COUNTS_AS = re.compile(r"(?:(?:treat|treated|counts?|used?|as|an?) )*", re.IGNORECASE)
_AMMUNITION = re.compile(
    r"\b(?:ammo|ammunition|rounds?|mags?|magazines?|speed ?loaders?|shells?)\b", re.IGNORECASE
)
_CAPACITY = re.compile(r"\bAmmo:? ?(\d{1,3})\b(?: ?\((mag|drum|belt))?", re.IGNORECASE)
_CONTINUOUS = re.compile(rf"Continuous ({CODE})", re.IGNORECASE)
_WEIGHT = re.compile(r"\b(light|medium|heavy)\b", re.IGNORECASE)
_PIECE = re.compile(rf"(?P<name>[^\d+,;]+?) ?\(?(?:(?P<code>{BONUS})\)?|[,;]|$)")
_PROPERTIES: dict[str, Property] = {
    "bypass": "bypass",
    "full_auto": "full_auto",
    "anti_vehicle": "anti_vehicle",
    "explosive": "explosive",
    "volatile": "volatile",
    "scatter": "scatter",
    "indirect": "indirect",
    "bipod": "bipod",
    "link": "linked",
    "tripod": "tripod",
}
_ARMOUR_TITLES = {letters(title): key for key, titles in ARMOUR_TITLES.items() for title in titles}
_FEEDS: dict[str, Feed] = {"mag": "magazine", "drum": "magazine", "belt": "belt"}
# Words that tell a model or a class of weapon, the more telling first.
_TELLING_WORDS = {
    "highwayman": "highwaymans_special",
    "emissary": "emissarys_sidearm",
    "big ?50|reliable": "big50",
    "officer.s (?:choice|pistol|sidearm)": "officers_choice",
    "defender": "defender",
    "whisper ?fire": "whisper_fire",
    "grease gun": "grease_gun",
    "tommy gun": "tommy_gun",
    "huntsman": "right_fire",
    "z93|infantry rifle": "infantry_rifle",
    "carbine": "carbine",
    "r44|assault rifle": "assault_rifle",
    "witwenmacher": "long_rifle",
    "coachman": "coachmans_gun",
    "cinco": "cinco",
    "trench sweeper|escoba": "trench_sweeper",
    "demonio": "demonio",
    "e303": "e303",
}
# Words that say only how a weapon is used. Its damage has to be printed.
_CLASS_WORDS = {
    "sniper rifle": "sniper_rifle",
    "shotgun": "shotgun",
    "smg|submachine gun": "submachine_gun",
    "machine gun": "light_machine_gun",
    "pistol|revolver|sidearm|handgun": "pistol",
    "rifle|gun": "light_rifle",
    "grenade": "fragmentation_grenade",
    "beak|talon|fang|tusk|touch|slam|punch|fist|kick|tentacle|stinger": "fist",
}


@dataclass
class Carried:
    """What a list holds. `rest` is the text of the items that have no numbers."""

    weapons: list[cg.Weapon] = field(default_factory=list)
    armour: list[str] = field(default_factory=list)
    modifiers: list[cg.Modifier] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def holds_weapons(text: str) -> bool:
    """Whether something in the text has damage in brackets."""
    return bool(_WEAPON.search(text))


def lists_armour(text: str) -> bool:
    """Whether the text is only pieces of armour: those that we know, and others that say that they are."""
    pieces = list(_PIECE.finditer(text)) if len(text) < 200 else []
    return bool(pieces) and all(
        _armour_called(each["name"])
        or (each["code"] and re.search(r"(?i)\b(?:armou?r|harness|hide)$", each["name"]))
        for each in pieces
    )


def armour_pieces(text: str) -> Iterator[str]:
    """Each piece by its printed code, or else by its id. One with neither is left out."""
    for piece in _PIECE.finditer(text):
        if known := piece["code"] or _armour_called(piece["name"]):
            yield known


def carried(text: str, house: cg.HouseRules, *, armed: bool, mounted: bool = False) -> Carried:
    """Sorts a list's items into weapons, armour, gear and the rest.

    In a list that says what they are `armed` with, a name alone can make a weapon. Elsewhere it needs printed
    damage.
    """
    found = Carried()
    for item in _items(text):
        typed = _WITHOUT_BRACKETS.fullmatch(item) if armed else None
        counted, _, inside = (f"{typed[1]} ({typed[2]})" if typed else item).partition("(")
        name, inside = _after(_CHOOSING, counted).strip(), inside.strip().removesuffix(")")
        by_name = armed and not mounted and not _AMMUNITION.search(name)
        if typed or (holds_weapons(item) and (name or _PRINTED.search(inside))):
            _arm(found, item, _weapon(name, inside, house, mounted=mounted))
        elif by_name and (model := _model(name, inside, house)):
            _arm(found, item, replace(model, name=name[:LONGEST_NAME]))
        elif by_name and _class_of(name):
            _arm(found, item, _weapon(name, inside, house, mounted=False))
        else:
            found.rest.append(item)
            found.armour += filter(None, [_armour_called(name) or _armour_called(inside)])
            found.modifiers += _gear_called(counted, name)
    return found


def _after(lead_in: re.Pattern[str], text: str) -> str:
    found = lead_in.match(text)
    return text[found.end() if found else 0 :]


def _arm(found: Carried, item: str, weapon: cg.Weapon | None) -> None:
    if weapon and weapon.name not in (each.name for each in found.weapons):
        found.weapons.append(weapon)
        if weapon.damage == "0D" and not weapon.adds_str:
            found.doubts.append(f"{weapon.name} has no printed damage.")
    else:
        found.rest.append(item)


def _items(text: str) -> Iterator[str]:
    """An item ends at a comma or with its brackets. A comma within a number is no end."""
    outside, start = re.sub(r"(?<=\d),(?=\d{3})", "0", masked(text)), 0
    for end in (*_ITEM_ENDS.finditer(outside), None):
        if item := text[start : end.start() if end else len(text)].strip():
            yield item
        start = end.end() if end else start


def _weapon(name: str, inside: str, house: cg.HouseRules, *, mounted: bool) -> cg.Weapon | None:
    """With its printed damage, or with none. The rest comes from the ready-made weapon that it is like."""
    printed = _PRINTED.search(inside)
    damage = (printed["after"] or printed["before"] or printed["first"]) if printed else "0D"
    name = ((printed and printed["own"]) or name).strip()[:LONGEST_NAME]
    if mounted:
        weight = _WEIGHT.search(name)
        like = vehicle_weapon(weight[1].lower(), house=house) if weight else cg.Weapon("", "0D", "gunner")
    else:
        unknown = cg.Weapon("", "0D", "melee" if damage.startswith("STR") else "marksmanship")
        like = _model(name, "", house) or _class_of(name) or unknown
    stated: dict[str, Any] = {}
    if held := _CAPACITY.search(inside):
        stated = {"capacity": int(held[1]), "feed": _FEEDS.get((held[2] or "").lower(), like.feed)}
    if lasting := _CONTINUOUS.search(inside):
        stated["continuous"] = lasting[1]
    gained = (each for words, each in _PROPERTIES.items() if words in slug(inside))
    properties = tuple(dict.fromkeys((*like.properties, *gained)))
    with suppress(RulesError):
        return replace(like, name=name, damage=damage, adds_str=False, properties=properties, **stated)
    return None


def _model(name: str, inside: str, house: cg.HouseRules) -> cg.Weapon | None:
    """The book's weapon meant by a telling word, by what the brackets call it, or by the name's end."""
    if re.search(r"(?i)\b(?:scope|kit|holster|case|sheath|oil)s?$", name):
        return None
    ready = weapons(house)
    words = re.sub(r"knives$", "knife", slug(name)).replace("hand_grenade", "grenade").split("_")[-8:]
    endings = ["".join(words[start:]) for start in range(len(words))]
    called = (
        weapon
        for each in (endings[0], _after(_COUNTS_AS, inside), *endings[1:])
        if (weapon := ready.called(each) or ready.called(each.removesuffix("s")))
        and not _is_only_typical(weapon)
    )
    told = (ready[key] for telling, key in _TELLING_WORDS.items() if re.search(rf"(?i)\b(?:{telling})", name))
    return next(told, None) or next(called, None)


def _is_only_typical(weapon: cg.Weapon) -> bool:
    """A typical pistol or rifle is none of the book's, so its damage would be a guess."""
    return "firearm" in weapon.properties and not (weapon.capacity or weapon.continuous)


def _class_of(name: str) -> cg.Weapon | None:
    keys = (key for words, key in _CLASS_WORDS.items() if re.search(rf"(?i)\b(?:{words})s?$", name))
    return cg.WEAPONS.get(next(keys, ""))


def _armour_called(name: str) -> str | None:
    """By its whole name, or by its last words, as in "an old helmet"."""
    return next((key for title, key in _ARMOUR_TITLES.items() if letters(name[-40:]).endswith(title)), None)


def _gear_called(counted: str, name: str) -> list[cg.Modifier]:
    """Ready-made gear that changes a roll. Several of a thing that is used up give its uses so many times."""
    key = MODIFIERS.key_of(name) or MODIFIERS.key_of(name.removesuffix("s"))
    if not key or key in (*ABILITIES, *DEFINING_ABILITIES):
        return []
    number = re.match(r"[1-9]\d?\b", counted)
    times = int(number[0]) if number else 1
    return [replace(each, uses=each.uses and min(each.uses * times, 1000)) for each in MODIFIERS[key]]
