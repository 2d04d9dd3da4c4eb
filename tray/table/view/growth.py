"""What a sheet may be built from and buy, and what the GM may award. Too long to send with every view."""

import msgspec

from tray.table.engine import commands
from tray.table.engine.handlers.growing import why_not_buy
from tray.table.model.errors import Forbidden, NotFound
from tray.table.model.game import Purchase
from tray.table.model.sheets import Sheet
from tray.table.model.values import plain
from tray.table.seat import Seat
from tray.table.view.state import State
from tray.table.view.views import Action


class BudgetLine(msgspec.Struct, frozen=True):
    """One allowance for building a sheet, and whether the sheet has `kept` to it."""

    label: str
    words: str
    kept: bool


class PurchaseView(Action, frozen=True):
    """The sheet has the points for it if it is `affordable`."""

    cost: str = ""
    affordable: bool = False


class GrowthView(msgspec.Struct, frozen=True):
    """`purses` says what there is to spend, and `closed` why this seat cannot buy now.

    `player_fields` are those of the sheet that its player may set.
    """

    budget: tuple[BudgetLine, ...]
    purses: tuple[tuple[str, int], ...]
    purchases: tuple[PurchaseView, ...]
    closed: str
    player_fields: tuple[str, ...]


class MeritView(msgspec.Struct, frozen=True):
    """It earns from `least` to `most` points. A `shared` one is judged once for the whole party."""

    label: str
    most: int
    least: int
    shared: bool


class Earner(msgspec.Struct, frozen=True):
    """A character, and what they may be awarded points for."""

    id: int
    name: str
    merits: tuple[MeritView, ...]


class AwardsView(msgspec.Struct, frozen=True):
    """`points` names what is awarded. A game with no such points has no `characters` here."""

    points: str
    advice: str
    characters: tuple[Earner, ...]


def growth_view(state: State, seat: Seat, number: int) -> GrowthView:
    """A sheet's budget and purchases. Only the GM and the sheet's own player may ask."""
    if not seat.plays(number):
        raise Forbidden("Only its player and the GM see what a sheet can buy. Ask the GM.")
    sheet = next((each for each in state.cast if each.id == number), None)
    if not sheet:
        raise NotFound(f"This campaign has no sheet {number}. Pick one from the party or the cast.")
    growth, campaign = state.game.growth, state.campaign
    budget = growth.budget(sheet, campaign.rules) if growth else ()
    purchases = list(growth.purchases(sheet, campaign.rules)) if growth else []
    purses = dict.fromkeys(each.cost.purse for each in purchases)
    return GrowthView(
        budget=tuple(BudgetLine(*each) for each in budget),
        purses=tuple((f"{sheet.PURSES[purse]}s", getattr(sheet, purse)) for purse in purses),
        purchases=tuple(_offered(sheet, each) for each in purchases),
        closed=why_not_buy(campaign, seat),
        player_fields=tuple(sorted(sheet.open_to_player(campaign.players_may))),
    )


def _offered(sheet: Sheet, purchase: Purchase) -> PurchaseView:
    command, cost = plain(commands.Buy(sheet.id, purchase.id)), purchase.cost
    return PurchaseView(
        purchase.id,
        purchase.label,
        command,
        purchase.detail,
        cost=sheet.in_words(cost),
        affordable=sheet.can_pay(cost),
    )


def awards_view(state: State) -> AwardsView:
    """What each character may earn at the end of a session. The caller checks that the GM is asking."""
    growth = state.game.growth
    if not growth:
        return AwardsView("", "", ())
    earners = (
        Earner(sheet.id, sheet.name, tuple(MeritView(*each) for each in merits))
        for sheet in state.cast
        if sheet.kind == "character" and (merits := tuple(growth.merits(sheet)))
    )
    return AwardsView(f"{state.game.sheet.PURSES[growth.purse]}s", growth.advice, tuple(earners))
