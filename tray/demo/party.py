"""The sample party and its foes."""

from typing import Any

from tray.table.engine.commands import Edit, SetScene
from tray.table.table import Table


def _codes(*attributes: str, **skills: str) -> dict[str, str]:
    return dict(zip(("dex", "kno", "mec", "per", "str", "wil"), attributes, strict=True)) | skills


_FOE = {"kind": "npc", "seen": True}
_CAST: dict[str, dict[str, Any]] = {
    "Ada": {
        "codes": _codes("3D", "2D", "2D+1", "3D", "2D+2", "2D", acrobatics="1D", marksmanship="2D"),
        "weapons": ["pistol"],
    },
    "Bram": {
        "codes": _codes("3D", "2D", "3D", "2D", "4D", "2D", melee="1D", repair_disable="1D"),
        "weapons": ["sabre"],
        "armour": ["coat"],
    },
    "Mirela": {
        "codes": _codes("2D", "3D", "2D", "3D", "2D", "4D", marksmanship="1D", medical="2D", command="2D"),
        "weapons": ["hold_out_pistol"],
    },
    "Dov": {
        "codes": _codes("3D", "2D", "2D", "4D", "3D", "2D", marksmanship="2D"),
        "weapons": ["rifle"],
    },
    "Sergeant": {
        **_FOE,
        "codes": _codes("3D", "2D", "2D", "2D", "3D", "3D", marksmanship="1D"),
        "weapons": ["pistol"],
    },
    "Sentries": {
        **_FOE,
        "codes": _codes("2D", "2D", "2D", "2D", "3D", "2D", marksmanship="1D"),
        "weapons": ["pistol"],
        "cannon_fodder": True,
        "count": 3,
    },
}


def seat_party(table: Table) -> dict[str, int]:
    """Adds the sample cast, in steps that cannot be undone. Returns each sheet's id by its name."""
    table.do(SetScene(name="The night train"), undoable=False)
    for name, sheet in _CAST.items():
        table.do(Edit({"name": name, **sheet}), undoable=False)
    return {sheet.name: sheet.id for sheet in table.state().sheets.values()}
