"""The Flux powers that a sheet keeps up, on itself or on others."""

from collections.abc import Iterator

from tray.games.carbon_grey.model import GreySheet
from tray.rules.carbon_grey.flux_powers import powers
from tray.table.model.game import SheetAction
from tray.table.model.verdicts import Effect


def kept_up(sheet: GreySheet) -> list[str]:
    """The powers that it maintains, on itself or on others."""
    return [*(name for name in sheet.powers if name not in sheet.cast_by), *sheet.cast_on]


def ending(power: str, caster: int, holder: int) -> list[Effect]:
    """What ends one power, for both who keeps it up and who has it."""
    gone = Effect(holder, "lose_power", "powers", power)
    return [gone] if caster == holder else [gone, Effect(caster, "let_go", "cast_on", power)]


def ending_all(sheet: GreySheet) -> list[Effect]:
    """What ends every power that it maintains."""
    return [
        each for name in kept_up(sheet) for each in ending(name, sheet.id, sheet.cast_on.get(name, sheet.id))
    ]


def drops(sheet: GreySheet) -> Iterator[SheetAction]:
    """A button for each power that it keeps up or has on it."""
    for name in dict.fromkeys((*sheet.powers, *sheet.cast_on)):
        on_it = name in sheet.powers
        caster, holder = (
            (sheet.cast_by.get(name, sheet.id), sheet.id) if on_it else (sheet.id, sheet.cast_on[name])
        )
        title = powers()[name].name
        yield SheetAction(
            f"drop_{name}", f"Drop {title}", f"dropped {title}", tuple(ending(name, caster, holder))
        )
