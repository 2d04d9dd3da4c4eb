"""What a player's phone shows of their own character."""

from msgspec.structs import replace

from tray.table.engine import commands
from tray.table.engine.fighting.fight import Fight
from tray.table.engine.routing.own_dice import awaited_from
from tray.table.model.fighting import Attack
from tray.table.model.picks import KitItem
from tray.table.model.rolls import Facts, Roll
from tray.table.model.sheets import Sheet
from tray.table.seat import Seat
from tray.table.view.offers import button
from tray.table.view.state import State
from tray.table.view.views import KitItemView, KitView


def kit(fight: Fight | None, state: State, seat: Seat) -> tuple[KitView, ...]:
    """The guns, weapons and pools of the seat's character. Empty for any seat but a player's."""
    sheet = state.sheets.get(seat.sheet or 0)
    if not sheet or sheet.campaign != state.campaign.id or not sheet.public:
        return ()
    lenders = (each for each in state.cast if each.known and each.lends_to(sheet))
    facts: Facts = Facts(state.campaign.snapshot(), tuple(each.snapshot() for each in (sheet, *lenders)))
    sections = state.game.kit(facts.sheets[0], facts)
    guns = _guns(fight, sheet) if fight else ()
    carried = (
        KitView(title, tuple(_item_view(item, sheet, fight, state) for item in items))
        for title, items in sections
    )
    return tuple(each for each in (KitView("Guns", guns), *carried) if each.items)


def _guns(fight: Fight, sheet: Sheet) -> tuple[KitItemView, ...]:
    """The vehicle guns that the character mans."""
    return tuple(
        KitItemView(
            each.name,
            _pool_in(fight, sheet, each),
            fight.sheets[each.vehicle].name,
            "",
            button(f"prepare:{each.name}", each.name, commands.Prepare(sheet.id, each.name)),
        )
        for each in fight.attacks(sheet)
        if each.vehicle
    )


def _item_view(item: KitItem, sheet: Sheet, fight: Fight | None, state: State) -> KitItemView:
    label = replace(state.game.label(), **item.rolled_as)
    fields = {state.games.form.name_of(label, name): value for name, value in item.rolled_as.items()}
    value = item.value
    command: commands.Command = commands.Describe(fields)
    attacks = fight.attacks(sheet) if fight and item.attacks else ()
    if fight and (attack := next((each for each in attacks if each.name == item.name), None)):
        value, command = value and _pool_in(fight, sheet, attack), commands.Prepare(sheet.id, item.name)
    action = button(f"prepare:{item.name}", item.name, command) if fields else None
    return KitItemView(item.name, value, item.detail, item.warning, action)


def _pool_in(fight: Fight, sheet: Sheet, attack: Attack) -> str:
    """The attack's code against the last target, with its cover, since a player may throw with no tap."""
    target = fight.usual_target(sheet) if attack.habit else None
    return fight.tried(fight.planned(sheet, attack, target)).tally.code or ""


def awaited(state: State, seat: Seat) -> list[Roll]:
    """The rolls that wait for this player's dice: those that would catch a throw, and then the parked."""
    rolls = {roll.id: roll for roll in (*state.queue, *state.open)}.values() if seat.sheet else ()
    return [each.roll for each in awaited_from(seat.sheet, rolls) if not each.prospect]
