"""What a player's phone shows of their own character."""

from msgspec.structs import replace

from tray.table.engine import commands
from tray.table.engine.routing.own_dice import awaited_from
from tray.table.model.picks import KitItem
from tray.table.model.rolls import Facts, Roll
from tray.table.seat import Seat
from tray.table.view.offers import button
from tray.table.view.state import State
from tray.table.view.views import KitItemView, KitView


def kit(state: State, seat: Seat) -> tuple[KitView, ...]:
    """Empty for any seat but a player's."""
    sheet = state.sheets.get(seat.sheet or 0)
    if not sheet or sheet.campaign != state.campaign.id or not sheet.public:
        return ()
    lenders = (each for each in state.cast if each.known and each.lends_to(sheet))
    facts: Facts = Facts(state.campaign.snapshot(), tuple(each.snapshot() for each in (sheet, *lenders)))
    sections = state.game.kit(facts.sheets[0], facts)
    return tuple(
        KitView(title, tuple(_item_view(item, state) for item in items)) for title, items in sections if items
    )


def _item_view(item: KitItem, state: State) -> KitItemView:
    label = replace(state.game.label(), **item.rolled_as)
    fields = {state.games.form.name_of(label, name): value for name, value in item.rolled_as.items()}
    action = button(f"prepare:{item.name}", item.name, commands.Describe(fields)) if fields else None
    return KitItemView(item.name, item.value, item.detail, item.warning, action)


def awaited(state: State, seat: Seat) -> list[Roll]:
    """The rolls that wait for this player's dice: those that would catch a throw, and then the parked."""
    rolls = {roll.id: roll for roll in (*state.queue, *state.open)}.values() if seat.sheet else ()
    return [each.roll for each in awaited_from(seat.sheet, rolls) if not each.prospect]
