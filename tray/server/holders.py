"""A seated device, and what its seat comes to in the campaign in play."""

from collections.abc import Iterable
from typing import Literal, Self

import msgspec
from msgspec.structs import replace

from tray.table.model.campaign import MOST_CAMPAIGNS
from tray.table.seat import GM, PUBLIC, Seat
from tray.table.view.state import State


class _Device(msgspec.Struct, frozen=True):
    id: int
    role: Literal["gm", "player"]
    sheet: int | None
    name: str
    since: str = ""
    invitation: str = ""


class SeatedDevice(_Device, frozen=True):
    """`name` is what the device called itself. `sheet` is its latest character, and `earlier` its others."""

    earlier: tuple[int, ...] = ()

    @property
    def sheets(self) -> tuple[int, ...]:
        """Its characters, latest first. It has at most one in each campaign."""
        return () if self.sheet is None else (self.sheet, *self.earlier)

    def playing(self, sheets: Iterable[int]) -> Self:
        """The same seat with these characters, of which there is at least one."""
        latest, *earlier = sheets
        return replace(self, sheet=latest, earlier=tuple(earlier[:MOST_CAMPAIGNS]))

    def seat_in(self, state: State) -> Seat:
        """Its seat in the campaign in play. A player with no character there only watches."""
        if self.role == "gm":
            return GM
        cast = {sheet.id for sheet in state.cast}
        return next((Seat("player", number) for number in self.sheets if number in cast), PUBLIC)


class Holder(_Device, frozen=True):
    """A seated device, for the GM. `name` is what it called itself, and `sheet` its latest character.

    It was seated at `since`, by the `invitation` of that id. `characters` names the campaign of any that is
    not in play. It `knows_recovery` if the present recovery code was shown on it.
    """

    characters: tuple[str, ...] = ()
    knows_recovery: bool = False


def listed(holder: SeatedDevice, state: State, knows_recovery: bool) -> Holder:
    """The device as the GM's list of seats shows it."""
    elsewhere = {each.id: f" ({each.name})" for each in state.campaigns if each.id != state.campaign.id}
    sheets = filter(None, map(state.sheets.get, holder.sheets))
    characters = tuple(sheet.name + elsewhere.get(sheet.campaign, "") for sheet in sheets)
    device = {name: getattr(holder, name) for name in _Device.__struct_fields__}
    return Holder(**device, characters=characters, knows_recovery=knows_recovery)
