"""Turns pasted stat blocks into the fields of sheets. A number that is not printed is never made up."""

import re
from contextlib import suppress
from dataclasses import replace
from string import capwords
from typing import Any

from tray.games.carbon_grey.model import MOST_MODIFIERS, MOST_WEAPONS
from tray.games.carbon_grey.stat_blocks import abilities, gear
from tray.games.carbon_grey.stat_blocks.blocks import Block, PrintedAbility, blocks_of, named
from tray.games.carbon_grey.stat_blocks.figures import DEFENCES
from tray.games.carbon_grey.stat_blocks.pieces import VEHICLE_CODES, Piece, pieces_of
from tray.rules import Code, RulesError, label, parse_code
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.abilities import BUILT_INTO_ARMOUR
from tray.rules.carbon_grey.scales import SCALES
from tray.rules.carbon_grey.sheets import ATTRIBUTES, SKILLS, skill_title
from tray.rules.carbon_grey.vehicles import Craft, vehicle_defences
from tray.rules.codes import plain_signs
from tray.table.model.campaign import Rules
from tray.table.model.fields import LONGEST_NAME, LONGEST_TEXT
from tray.table.model.game import Paste, PastedSheet
from tray.table.model.house import house_of
from tray.table.model.values import plain

_NO_NAME = "Unnamed"
_KEPT_AS_NOTES = ("crew", "passengers", "cargo", "supply", "notes", "story")
# The PDF's text loses the capitals of a crew's positions, and a driver's v.
_DRIVER = re.compile(r"(?i)\bd?ri[v ]?ers?\b")
_CRAFT_WORDS: dict[Craft, str] = {
    "aircraft": r"(?i)ilots?\b|\bair ?(?:craft|ship)|plane\b|\bzeppelin",
    "watercraft": r"(?i)\bwater ?craft|boat\b|ship\b|\b(?:submarine|barge|ferry|landing craft)",
    "ground_craft": r"(?i)\bground ?craft|\b(?:tank|truck|lorry|car)\b",
}


def read_blocks(text: str, rules: Rules) -> Paste:
    """Every stat block in the text, and the lines that were not understood."""
    house, sheets, unread = house_of(cg.HouseRules, rules), [], []
    for block in blocks_of(pieces_of(text)):
        if block.has_codes:
            reading = _BlockReading(block, house)
            sheets.append(reading.sheet())
            unread += reading.unread
        else:
            unread += map(_as_printed, block.pieces)
    return Paste(tuple(sheets), tuple(unread))


def _as_printed(piece: Piece) -> str:
    return f"{skill_title(piece.key)} {piece.text}" if piece.shape == "figure" else piece.text


class _BlockReading:
    """Gathers one sheet's fields, with what is to be noted, doubted or owned up to as unread."""

    def __init__(self, block: Block, house: cg.HouseRules) -> None:
        self.block, self.house = block, house
        self.name, self.abilities = named(block)
        self.unread = block.texts("unread")
        self.notes: list[str] = []
        self.doubts: list[str] = [] if self.name else ["No name was found."]
        self.noted: list[str] = []
        self.figures: dict[str, str] = {}
        for piece in block.pieces:
            if piece.shape == "figure" and self.figures.setdefault(piece.key, piece.text) != piece.text:
                self.unread.append(_as_printed(piece))

    def sheet(self) -> PastedSheet:
        fields = self._vehicle() if self.block.is_vehicle else self._person()
        self.unread += (_as_printed(Piece("figure", text, key)) for key, text in self.figures.items())
        for key in _KEPT_AS_NOTES:
            if text := self._listed(key):
                self.notes.append(text if key == "story" else f"{label(key)}: {text}")
        fields |= {"name": (self.name or _NO_NAME)[:LONGEST_NAME], "notes": self._fitting(self.notes, "\n")}
        given = {name: plain(value) for name, value in fields.items() if value}
        return PastedSheet(given, tuple(self.noted), tuple(self.doubts))

    def _listed(self, key: str) -> str:
        return " ".join(self.block.texts("listed", key))

    def _code(self, key: str) -> str | None:
        """Takes that figure, if it is a die code. A printed dash is none."""
        if re.fullmatch(r"(?i)-+|none", plain_signs(self.figures.get(key, ""))):
            self.figures.pop(key)
            return str(Code())
        with suppress(RulesError, KeyError):
            code = parse_code(self.figures[key])
            del self.figures[key]
            return str(code)
        return None

    def _numbers(self, keys: tuple[str, ...], least: int) -> dict[str, int]:
        """Takes those of the defences that are printed."""
        numbers = {key: int(plain_signs(self.figures[key])) for key in keys if key in self.figures}
        return {key: number for key, number in numbers.items() if number >= least and self.figures.pop(key)}

    def _missing(self, codes: dict[str, str], wanted: tuple[str, ...]) -> None:
        if missing := [key.upper() for key in wanted if key not in codes]:
            self.doubts.append(f"Not found: {', '.join(missing)}.")

    def _fitting(self, parts: list[str], between: str) -> str:
        """As many of the parts as a sheet has room for. The rest are unread."""
        kept, room = [], LONGEST_TEXT
        for part in parts:
            if len(part) <= room:
                kept.append(part)
                room -= len(part) + len(between)
            else:
                self.unread.append(part)
        return between.join(kept)

    def _person(self) -> dict[str, Any]:
        block = self.block
        codes = {key: code for key in (*ATTRIBUTES, *SKILLS) if (code := self._code(key))}
        self._missing(codes, tuple(ATTRIBUTES))
        lists = [
            gear.carried(" ".join(block.texts("weapons")), self.house, armed=True),
            gear.carried(self._listed("equipment"), self.house, armed=True),
            gear.carried(self._listed("gear"), self.house, armed=False),
        ]
        self.doubts += (doubt for each in lists for doubt in each.doubts)
        memento = self._listed("memento")
        printed = [*self.abilities, *([PrintedAbility("Memento", memento)] if memento else [])]
        modifiers = [each for ability in printed for each in self._ability(ability)]
        modifiers += (each for carried in lists for each in carried.modifiers)
        weapons = [weapon for each in lists for weapon in each.weapons]
        if any(abilities.is_venomous(each.text) for each in printed):
            weapons = [
                replace(each, properties=("venom",)) if each.skill == "brawl" else each for each in weapons
            ]
        worn = " ".join(block.texts("armour"))
        armour = self._armour(worn, [piece for each in lists[:2] for piece in each.armour])
        if "purge" in worn.lower() and armour != ["purge_suit"]:
            modifiers += BUILT_INTO_ARMOUR["purge_suit"]
        items = [*filter(None, [worn]), *(item for each in lists for item in each.rest)]
        self.unread += [each.name for each in weapons[MOST_WEAPONS:]]
        self.unread += [each.name for each in modifiers[MOST_MODIFIERS:]]
        return {
            "kind": "character" if block.is_archetype else "npc",
            "codes": codes,
            "printed_defences": self._numbers(DEFENCES[:3], least=0),
            "armour": armour,
            "exempt_armour": list(abilities.free_armour(memento)),
            "weapons": weapons[:MOST_WEAPONS],
            "modifiers": modifiers[:MOST_MODIFIERS],
            "cannon_fodder": any("fodder" in rank.lower() for rank in block.texts("rank")),
            "gear": self._fitting([*items, *([f"Memento: {memento}"] if memento else [])], "; "),
        }

    def _armour(self, worn: str, equipment: list[str]) -> list[str]:
        """The printed total or, where there is none, the pieces."""
        total = self._code("arm")
        if total is None:
            return [*gear.armour_pieces(worn), *equipment][:10]
        return [] if total == str(Code()) else [total]

    def _ability(self, ability: PrintedAbility) -> list[cg.Modifier]:
        """Its words are always kept, since it may do more than could be read from them."""
        name = capwords(ability.name)[:LONGEST_NAME]
        modifiers = abilities.modifiers_of(name or "Ability", ability.text)
        self.notes.append(": ".join(filter(None, ability)))
        if not ability.name or not ability.text:
            self.unread.append(ability.name or ability.text)
        elif not modifiers and not any(abilities.free_armour(ability.text)):
            self.noted.append(name)
        return modifiers

    def _type(self) -> Craft | None:
        """Few blocks print it. The crew's pilot or driver tells it, or else the name."""
        printed, crew = self.figures.pop("type", ""), self._listed("crew")
        if _DRIVER.search(crew) and not printed:
            return "watercraft" if re.search(_CRAFT_WORDS["watercraft"], self.name or "") else "ground_craft"
        found = (
            craft
            for text in (printed, crew, self.name or "")
            for craft, words in _CRAFT_WORDS.items()
            if re.search(words, text)
        )
        return next(found, None)

    def _vehicle(self) -> dict[str, Any]:
        codes = {key: code for key in (*VEHICLE_CODES, "arm") if (code := self._code(key))}
        self._missing(codes, VEHICLE_CODES)
        self.doubts += [] if "scale" in self.figures else ["Not found: SCALE."]
        letter = self.figures.pop("scale", "v")[0].lower()
        scale = next(each for each in SCALES if each[0] == letter)
        # A frame that is not printed is none, rather than the 1D of a blank sheet.
        spd, mvr, frm, arm = (codes.get(key, "0D") for key in (*VEHICLE_CODES, "arm"))
        vehicle = cg.Vehicle(spd, mvr, frm, arm, scale, type=self._type())
        printed = self._numbers(DEFENCES[3:], least=-99)
        static_shift = (
            printed.get("static", vehicle_defences(vehicle).static) - vehicle_defences(vehicle).static
        )
        vehicle = replace(vehicle, static_shift=static_shift)
        mobile_shift = (
            printed.get("mobile", vehicle_defences(vehicle).mobile) - vehicle_defences(vehicle).mobile
        )
        mounted = gear.carried(" ".join(self.block.texts("weapons")), self.house, armed=True, mounted=True)
        self.doubts += mounted.doubts
        if mounted.rest:
            self.notes.append(f"Weapons: {', '.join(mounted.rest)}")
        self.unread += (text for text in self.block.texts("weapons") if not gear.holds_weapons(text))
        loose = [*self.block.texts("armour"), *(": ".join(filter(None, each)) for each in self.abilities)]
        self.notes += loose
        self.unread += loose
        return {
            "kind": "vehicle",
            "vehicle": replace(vehicle, mobile_shift=mobile_shift),
            "weapons": mounted.weapons[:MOST_WEAPONS],
        }
