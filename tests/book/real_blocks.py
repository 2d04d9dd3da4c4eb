"""Scores the paste on the book's own stat blocks, which lie outside the repository.

`python -m tests.book.real_blocks ../shared` prints the figures, and what was misread.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

from tray.app.games import GAMES
from tray.records.pasting import paste
from tray.rules import parse_code
from tray.rules.carbon_grey.weapons import parse_damage
from tray.rules.codes import add_codes
from tray.table.seat import GM
from tray.table.table import Table


def real_blocks(shared):
    lines = (shared / "rules/stat-blocks/blocks.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def pasted(text):
    """The cards of the sheets that the text makes at a new table."""
    with Table(None, GAMES) as table:
        paste(table, text)
        return table.view(GM).sheets


def misread(block, card):
    """How the card differs from the block. A block is read whole if there is no difference at all."""
    expect, sheet, figures = block["expect"], card.sheet, dict(card.summary.figures)
    pairs = {"name": (expect["name"], sheet["name"])}
    for name, value in expect.get("defences", {}).items():
        pairs[name] = (str(value), figures.get("Ready" if name == "readied" else name.capitalize()))
    pairs |= (_vehicle if block["kind"] == "vehicle" else _person)(block, sheet)
    return [f"{what}: {got!r}, not {wanted!r}" for what, (wanted, got) in pairs.items() if wanted != got]


def _code(printed):
    return str(parse_code(printed or "0"))


def _vehicle(block, sheet):
    expect, vehicle = block["expect"], sheet["vehicle"] or {}
    pairs = {stat: (_code(code), vehicle.get(stat)) for stat, code in expect["codes"].items()}
    for key, words in (("crew", "Crew: {}"), ("passengers", "Passengers: {}"), ("range_km", "Supply: {} km")):
        if expect.get(key) is not None:
            pairs[key] = (True, bool(re.search(rf"{words.format(expect[key])}\b", sheet["notes"])))
    # Every number of a vehicle's weapon is lost from the text, so any weapon would be made up.
    return pairs | {"scale": (expect["scale"], vehicle.get("scale")), "weapons": ([], sheet["weapons"])}


def _person(block, sheet):
    expect = block["expect"]
    held = {each["name"]: (parse_code(each["damage"]), each["adds_str"]) for each in sheet["weapons"]}
    pairs = {
        "kind": ("character" if block["kind"] == "archetype" else "npc", sheet["kind"]),
        "codes": ({name: _code(code) for name, code in expect["codes"].items()}, sheet["codes"]),
        "weapons": ([each["name"] for each in expect["weapons"]], list(held)),
        "cannon_fodder": (expect["cannon_fodder"], sheet["cannon_fodder"]),
        **{
            each["name"]: (parse_damage(each["damage"]), held.get(each["name"]))
            for each in expect["weapons"]
            if each["damage"]
        },
        **{name: (True, name.lower() in sheet["notes"].lower()) for name in expect.get("abilities", ())},
    }
    if block["kind"] == "npc":
        pairs["armour"] = (_code(expect["armour"]), str(add_codes(*sheet["armour"])))
    return pairs


def score(blocks):
    """How many of each layout were read whole, how many there are, and the faults of the rest."""
    whole, faults = Counter(), {}
    for block in blocks:
        cards = pasted(block["text"])
        found = misread(block, cards[0]) if len(cards) == 1 else [f"{len(cards)} sheets"]
        whole[block["layout"]] += not found
        faults |= {block["id"]: found} if found else {}
    return whole, Counter(block["layout"] for block in blocks), faults


if __name__ == "__main__":
    read, totals, wrong = score(real_blocks(Path(sys.argv[1])))
    for layout, total in totals.items():
        print(f"{layout}: {read[layout]} of {total} read whole")
    for name, differences in wrong.items():
        print(name, *differences, sep="\n  ")
