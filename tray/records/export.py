"""Rolls as CSV or JSON, oldest first, a batch at a time."""

import codecs
import csv
import io
import itertools
import re
from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from tray.records import history
from tray.table.seat import Seat
from tray.table.table import Table
from tray.table.view.views import RollView

Format = Literal["csv", "json"]

VERSION = 1
_BATCH = 200
# A spreadsheet that splits on semicolons begins a cell after each, whatever the quotes say.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@\uff1d\uff0b\uff0d\uff20])")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_VALUE = re.compile(rf"true|false|#[\w/]+[!?]?|(?=.*\d)([-\d\s.,/:%$€£()+e]|[ap]m|{_MONTH}(?![a-z]))+", re.I)


class Exported(msgspec.Struct, frozen=True):
    """One roll. `faces` holds every die that counts, and `wild_faces` repeats those that are wild."""

    id: int
    at: str
    session: int
    who: str | None
    title: str
    targets: list[str]
    code: str | None
    faces: list[int]
    wild_faces: list[int]
    total: int
    dn: int | None
    succeeded: bool | None
    degree: str | None
    wild: str | None
    result: str
    working: str
    effects: list[str]
    state: str
    sure: bool
    secrecy: str
    sources: list[str]
    kind: str
    game: str
    parent: int | None
    rerolls: int | None
    own_dice: list[str]


class Export(msgspec.Struct, frozen=True):
    version: int
    campaign: str
    rolls: list[Exported]


def export(table: Table, seat: Seat, wanted: history.Filter, form: Format) -> Iterator[bytes]:
    """The file's bytes in chunks, with the rolls that match as `seat` may see them."""
    rolls = map(_exported, history.views(table, seat, history.numbers(table, seat, wanted)))
    batches = iter(lambda: list(itertools.islice(rolls, _BATCH)), [])
    return _as_csv(batches) if form == "csv" else _as_json(batches, table.state(seat).campaign.name)


def _exported(roll: RollView) -> Exported:
    dice = [die for die in roll.dice if die.counts]
    alike = {
        name: getattr(roll, name) for name in Exported.__struct_fields__ if name in roll.__struct_fields__
    }
    own: dict[str, Any] = {
        "who": roll.who and roll.who.name,
        "targets": [target.name for target in roll.targets],
        "faces": [die.face for die in dice],
        "wild_faces": [die.face for die in dice if die.wild],
        "result": roll.headline,
        "effects": [] if roll.held else list(roll.effects),
        "own_dice": list(roll.own_dice),
        "sources": list(dict.fromkeys(die.source for die in dice)),
    }
    return Exported(**alike | own)


def _as_json(batches: Iterator[list[Exported]], campaign: str) -> Iterator[bytes]:
    """Writes one roll to a line."""
    yield msgspec.json.encode(Export(VERSION, campaign, [])).removesuffix(b"]}")
    for number, batch in enumerate(batches):
        yield (b",\n" if number else b"\n") + b",\n".join(map(msgspec.json.encode, batch))
    yield b"\n]}\n"


def _as_csv(batches: Iterator[list[Exported]]) -> Iterator[bytes]:
    # Without the mark, Excel reads UTF-8 as a legacy code page.
    yield codecs.BOM_UTF8 + ",".join(Exported.__struct_fields__).encode() + b"\r\n"
    for batch in batches:
        text = io.StringIO()
        csv.writer(text).writerows(map(_cell, msgspec.structs.astuple(roll)) for roll in batch)
        yield text.getvalue().encode()


def _cell(value: object) -> object:
    if isinstance(value, list) and all(isinstance(each, int) for each in value):
        # With spaces or commas between them, faces would pass for a number or a date.
        return "+".join(map(str, value))
    if isinstance(value, list):
        value = " | ".join(value)
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    text = _FORMULA.sub(r"\1'", value)
    return f"'{text}" if len(text) <= 30 and _VALUE.fullmatch(text) else text
