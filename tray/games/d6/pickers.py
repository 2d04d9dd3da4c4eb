"""The inputs that adjust any pool by hand."""

from tray.table.model.picks import Pick, Picker


def _signed(unit: str) -> tuple[Pick, ...]:
    return tuple(Pick(number, f"{number:+}{unit}") for number in (-3, -2, -1, 1, 2, 3))


CODE = Picker("code", "Code", tuple(Pick(f"{dice}D", f"{dice}D") for dice in range(1, 13)), typed="text")
EXTRA = Picker("extra", "Extra dice", _signed("D"), typed="number")
BONUS = Picker("bonus", "Bonus", _signed(""), typed="number")
TOTAL = Picker("total", "Set the total", typed="number")
