"""One stat block's sections, as the fields of a sheet."""

import re
from typing import Any

from tray.forgiving import letters, meant
from tray.games.classic_d6.model import MOST_ATTRIBUTES, MOST_SKILLS, MOST_WEAPONS, ClassicSheet
from tray.games.classic_d6.sheets import editing, reading
from tray.games.classic_d6.stat_blocks import gear
from tray.games.classic_d6.stat_blocks.blocks import (
    ALL_STATS,
    CODE,
    PrintedBlock,
    blocks_in,
    cleaned,
    items,
    sections,
)
from tray.rules import Code, parse_code
from tray.rules.classic_d6.house import ClassicRules
from tray.rules.classic_d6.presets import ATTRIBUTES, KNOWN_ATTRIBUTES, PRESETS
from tray.rules.codes import add_codes
from tray.table.model.campaign import Rules
from tray.table.model.fields import LONGEST_NAME, LONGEST_TEXT, patched
from tray.table.model.game import Paste, PastedSheet
from tray.table.model.house import house_of
from tray.table.model.sheets import MOST_SHEETS

_TRAIT = re.compile(rf" ?(.{{1,{LONGEST_NAME - 2}}}?):? ?(?<![\d+-])({CODE})")
_NUMBERS = {
    "move": "move",
    "character point": "character_points",
    "body point": "body_points",
    **dict.fromkeys(("fate point", "force point", "hero point"), "fate_points"),
}
_CARRIED = ("equipment", "gear", "weapon", "armor", "armour")
_ABILITIES = ("perk", "complication", "advantage", "disadvantage", "special abilitie", "natural abilitie")
_STATIC = re.compile(r"(dodge|block|parry|soak):? ?(\d{1,3})(?: ?\((\d{1,3})\))?", re.I)
_MOST_PIECES = 6
_ROOM_FOR_TEXT = LONGEST_TEXT // 2


def read_blocks(text: str, rules: Rules) -> Paste:
    """Each block becomes an NPC. Blocks past what a campaign holds are not read, and the table says so."""
    blocks, before = blocks_in(cleaned(text))
    readers = [_BlockReader(block, house_of(ClassicRules, rules)) for block in blocks[: MOST_SHEETS + 1]]
    sheets = tuple(each.pasted() for each in readers)
    return Paste(sheets, (*filter(None, before.splitlines()), *(line for e in readers for line in e.unread)))


class _BlockReader:
    def __init__(self, block: PrintedBlock, house: ClassicRules) -> None:
        self.block, self.house = block, house
        self.fields: dict[str, Any] = {}
        self.attributes: dict[str, str] = {}
        self.skills: dict[str, dict[str, str]] = {}
        self.under = ""
        """The attribute that was printed last, to which the next skills belong."""
        self.weapons: list[gear.PrintedWeapon] = []
        self.armour: list[gear.PrintedArmour] = []
        self.static: dict[str, int] = {}
        self.armoured_soak: int | None = None
        self.carried: list[str] = []
        self.notes: list[str] = []
        self.noted: list[str] = []
        self.doubts: list[str] = []
        self.unread: list[str] = []
        for label, text in sections(block.text):
            self._section(label, text)

    def _section(self, label: str, text: str) -> None:
        one, line = label.removesuffix("s"), " ".join(text.split()).strip(" ./,;")
        if one in ("", "skill", "force skill"):
            self.under = "" if one else self.under
            self._traits(text)
        elif (
            one in _NUMBERS
            and (found := re.match(r"\d{1,5}(?![\ddD])", line))
            and (one != "body point" or int(found[0]))
        ):
            self.fields[_NUMBERS[one]] = int(found[0])
            self._after_a_number(line[found.end() :].strip(" .,;"))
        elif one == "scale" and (scale := self._scale(line)) is not None:
            self.fields["scale"] = scale
        elif letters(one) == "forcesensitive" and line.lower() in ("yes", "y", "no", "n"):
            self.fields["force_sensitive"] = line.lower().startswith("y")
        elif one in _CARRIED:
            for item in items(text):
                self._carry(item)
        elif one == "static":
            for item in items(text):
                self._static(item)
        elif one in (*_NUMBERS, "scale"):
            self.unread.append(f"{label.capitalize()}: {line}")
        elif line:
            self.notes.append(f"{label.capitalize()}: {line}")
            self.noted += [line[:LONGEST_NAME]] if one in _ABILITIES and line.lower() != "none" else []

    def _after_a_number(self, text: str) -> None:
        """A short block lists its gear after its Move, with no label."""
        listed = list(items(text))
        if any(gear.armour_in(each) or gear.weapon_in(each) for each in listed):
            for item in listed:
                self._carry(item)
        elif text:
            self.unread.append(text)

    def _traits(self, text: str) -> None:
        if found := ALL_STATS.search(text):
            self.attributes = dict.fromkeys(self.house.attribute_names, str(parse_code(found[1])))
            text = text.replace(found[0], ",")
        for item in items(text):
            place = 0
            while (found := _TRAIT.match(item, place)) and self._trait(found[1].strip(" :"), found[2]):
                place = found.end()
            self.unread += filter(None, [item[place:].strip()])

    def _trait(self, name: str, printed: str) -> bool:
        """Whether it could be taken. A word in capitals is an attribute of the table's own."""
        code, key = str(parse_code(printed)), letters(name)
        attribute = meant(name, (*self.attributes, *KNOWN_ATTRIBUTES))
        if not attribute and name.isupper() and name.isalpha() and not self.block.text.isupper():
            attribute = name.capitalize()
        if attribute and len(self.attributes) < MOST_ATTRIBUTES:
            self.attributes[attribute], self.under = code, attribute
        elif not key or key in self.skills or len(self.skills) >= MOST_SKILLS // 2 or len(name.split()) > 8:
            return False
        else:
            self.skills[key] = {"name": name[0].upper()[0] + name[1:], "code": code, "attribute": self.under}
        return True

    def _scale(self, printed: str) -> int | None:
        if found := re.fullmatch(r"([+-]?\d{1,2}) ?[dD]?", printed):
            return int(found[1])
        scales = self.house.edition.scales
        return scales.get(meant(printed, scales) or "")

    def _carry(self, item: str) -> None:
        if (armour := gear.armour_in(item)) and len(self.armour) < _MOST_PIECES:
            self.armour.append(armour)
            self.doubts += [f"{item[:LONGEST_NAME]}: its penalty is not counted"] * armour.hinders
        elif (weapon := gear.weapon_in(item)) and letters(weapon.name) and len(self.weapons) < MOST_WEAPONS:
            self.weapons.append(weapon)
            self.doubts += [f"{weapon.name}: stun damage is counted as ordinary"] * ("stun" in item.lower())
            return
        elif re.search(CODE, item):
            self.doubts.append(f"{item[:LONGEST_NAME]}: taken for neither a weapon nor armour")
        self.carried.append(item)

    def _static(self, item: str) -> None:
        for name, value, armoured in _STATIC.findall(item):
            self.static[name.lower()] = int(value)
            if armoured and name.lower() == "soak":
                self.armoured_soak = int(armoured)
        self.unread += filter(None, [_STATIC.sub("", item).strip()])

    def pasted(self) -> PastedSheet:
        """Static values are kept only where they differ from what the codes give."""
        fields = {
            "name": self.block.name or "Unnamed",
            "kind": "npc",
            "attributes": [{"name": name, "code": code} for name, code in self.attributes.items()],
            "skills": list(self.skills.values()),
            **self.fields,
            **self._armour(),
        }
        sheet = patched(ClassicSheet(), fields)
        fields["weapons"] = [self._weapon(sheet, each) for each in self.weapons]
        computed = reading.static_values(patched(sheet, fields), self.house)
        fields["static"] = {
            name: value for name, value in self.static.items() if (name, value) not in computed.items()
        }
        for name, text in (("gear", ", ".join(self.carried)), ("notes", "\n".join(self.notes))):
            fields[name] = text.encode()[:_ROOM_FOR_TEXT].decode(errors="ignore")
            self.unread += filter(None, [text[len(fields[name]) :]])
        doubts = [*self.doubts, *([] if self.block.name else ["No name was found"]), *self._other_edition()]
        return PastedSheet(
            {name: value for name, value in fields.items() if value}, tuple(self.noted), tuple(doubts)
        )

    def _weapon(self, sheet: ClassicSheet, printed: gear.PrintedWeapon) -> dict[str, Any]:
        """The skill that it will be thrown with may be all that says that it is a blaster."""
        name, damage, difficulty = printed
        plain = editing.typed_weapon(name, damage)
        weapon = patched(reading.weapon_of(None, name), plain)
        skill = reading.weapon_skill(sheet, weapon, self.house)
        known = skill if reading.trait_for(sheet, skill, self.house) else ""
        return editing.typed_weapon(name, damage, known) | ({"difficulty": difficulty} if difficulty else {})

    def _armour(self) -> dict[str, str]:
        """Pieces add up. A bracketed Soak has the last word."""
        physical = add_codes(*(each.physical for each in self.armour), carry=False)
        energy = add_codes(*(each.energy for each in self.armour), carry=False)
        bare = self.static.get("soak")
        if bare is not None and self.armoured_soak is not None and self.armoured_soak >= bare:
            physical = energy = Code(0, self.armoured_soak - bare)
        if physical == energy:
            return {} if physical == Code() else {"physical_armour": str(physical)}
        return {"physical_armour": str(physical), "energy_armour": str(energy)}

    def _other_edition(self) -> list[str]:
        """Two editions can be told by their attributes."""
        ours = self.house.edition
        others = (PRESETS[name] for name in ("star-wars", "mini-six") if name != self.house.preset)
        return [
            f"This looks like {each.title}, but the house rules say {ours.title}"
            for each in others
            if self.attributes.keys() >= set(ATTRIBUTES[each.attributes])
        ]
