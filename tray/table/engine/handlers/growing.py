"""Points awarded at the end of a session, and what they buy."""

from tray.table.engine import commands, effects
from tray.table.engine.draft import Draft, Handled
from tray.table.engine.handlers.scenes import advance
from tray.table.engine.handlers.sheets import edited
from tray.table.model.campaign import Campaign
from tray.table.model.errors import Conflict, Forbidden, Invalid
from tray.table.model.game import Growth
from tray.table.model.sheets import Sheet
from tray.table.model.verdicts import Effect
from tray.table.seat import Seat


def award(draft: Draft, command: commands.Award) -> Handled:
    """Adds to each character's purse."""
    purse = _growth(draft).purse
    for number, points in command.points.items():
        sheet = draft.sheet(number)
        if sheet.kind != "character":
            raise Invalid(f"{sheet.name} is no player's character. Set the codes on its sheet instead.")
        effects.affect(draft, Effect(sheet.id, "add", purse, points))
    if command.ends_session:
        return advance(draft, commands.Advance("end_of_session"))
    return Handled(f"Awarded {draft.game.sheet.PURSES[purse]}s")


def buy(draft: Draft, command: commands.Buy) -> Handled:
    """Pays for one step that the game offers on the sheet as it stands."""
    if not draft.seat.plays(command.sheet):
        raise Forbidden("A player may only advance their own character. Ask the GM.")
    if refusal := why_not_buy(draft.campaign, draft.seat):
        raise Forbidden(refusal)
    sheet, rules = draft.sheet(command.sheet), draft.campaign.rules
    bought = next(
        (each for each in _growth(draft).purchases(sheet, rules) if each.id == command.purchase), None
    )
    if not bought:
        raise Conflict("That is no longer on offer. The sheet shows what is.")
    cost = bought.cost
    if not sheet.can_pay(cost):
        raise Conflict(f"That costs {sheet.in_words(cost)}, which {sheet.name} does not have.")
    draft.put(edited(draft.game, draft.form, rules, sheet, bought.fields, new=False))
    effects.affect(draft, Effect(sheet.id, "add", cost.purse, -cost.points))
    return Handled(f"{sheet.name} bought {bought.label}: {bought.detail}", sheet=sheet.id)


def why_not_buy(campaign: Campaign, seat: Seat) -> str:
    """The reason why this seat cannot buy advances now. Empty if it can."""
    if seat.is_gm:
        return ""
    if campaign.players_may == "write_notes":
        return "At this table the GM buys advances. Ask the GM."
    return "" if campaign.ended else "Advances are bought between sessions. Wait until the GM ends this one."


def allow(draft: Draft, command: commands.Allow) -> Handled:
    """Sets what players may do to their own sheets."""
    draft.put(draft.campaign, players_may=command.players_may)
    return Handled(f"Let players {command.players_may.replace('_', ' ')}")


def _growth(draft: Draft) -> Growth[Sheet]:
    if not draft.game.growth:
        raise Conflict(f"{draft.game.title} has no points to advance with. Change the sheets by hand.")
    return draft.game.growth
