"""The question on a held throw, with a button for each roll that it could be meant for."""

from collections.abc import Iterable, Iterator

from tray.rules.inputs import count
from tray.table.engine import commands as c
from tray.table.engine.fighting.fight import Fight
from tray.table.engine.routing.candidates import (
    Candidate,
    as_one_throw,
    candidates_of,
    fits_anothers_roll,
    open_to,
)
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Sheet, is_left_to_tray
from tray.table.seat import Seat
from tray.table.view.offers import button
from tray.table.view.state import State
from tray.table.view.views import Action, ChoiceView

_MOST_OFFERED = 6


def whose_dice(roll: Roll, fight: Fight | None, state: State, seat: Seat) -> ChoiceView | None:
    """The question for a held throw, or None.

    A player may only claim it, and not if it fits another's roll.
    """
    if not roll.held or roll.campaign != state.campaign.id:
        return None
    candidates = candidates_of(each for each in state.queue if seat.is_gm or each.veil == "open")
    options: Iterable[Action] = ()
    if seat.is_gm:
        fighters = _to_fighters(roll, fight, candidates, fight.present) if fight else ()
        options = (*_to_candidates(roll, candidates, state), *fighters, *_to_nobody(roll))
    elif (
        seat.sheet
        and roll.label.who in (None, seat.sheet)
        and not fits_anothers_roll(roll, candidates, seat.sheet, state.find_roll)
    ):
        own = fight and fight.sheets.get(seat.sheet)
        attack = _to_fighters(roll, fight, candidates, [own]) if fight and own else ()
        options = (*attack, button("mine", "Mine", c.Describe({}, roll.id)))
    return ChoiceView("whose", "Whose dice?", "gm", "GM", tuple(options))


def _to_candidates(roll: Roll, candidates: list[Candidate], state: State) -> Iterator[Action]:
    """Buttons for the rolls that the throw fits or, with none, for those that it could be a handful of."""
    handful = as_one_throw(roll)
    others = [each for each in open_to(candidates, roll.label.who) if each.roll.id != roll.id]
    others = [each for each in others if each.is_open_to(handful)]
    fitting = [each for each in others if each.fits(handful) or each.takes_any(handful)]
    for each in (fitting or [each for each in others if not each.need.exact])[:_MOST_OFFERED]:
        who = state.sheets.get((each.step.label.who if each.step else each.roll.label.who) or 0)
        exploding = each.need.role == "explode"
        words = " · ".join(filter(None, (who and who.name, "Explosion" if exploding else each.title)))
        step, dice = each.step.step if each.step else "", each.need.dice
        detail = count(dice, "die", "dice") if dice else ""
        yield button(
            f"to:{each.roll.id}:{step}:{dice}", words, c.Assign(roll.id, each.roll.id, step), detail=detail
        )


def _to_fighters(
    roll: Roll, fight: Fight, candidates: list[Candidate], sheets: list[Sheet]
) -> Iterator[Action]:
    """The usual attack of everyone yet to act: first those that the dice fit, then those whose turn it is."""
    handful = as_one_throw(roll)
    if any(each.fits(handful) for each in open_to(candidates, roll.label.who)):
        return
    owner = fight.sheets.get(roll.label.who or 0)
    units: dict[int, Sheet] = {}
    for sheet in sheets:
        vehicle = fight.sheets.get(fight.usual_attack(sheet).vehicle or 0)
        by_hand = not is_left_to_tray(sheet, vehicle) and not fight.crew_of(sheet)
        if by_hand and fight.may_act(sheet) and (not owner or owner.unit == sheet.unit):
            units.setdefault(sheet.unit, sheet)
    tried = [(sheet, fight.tried(fight.usual_plan(sheet))) for sheet in units.values()]
    dice = len(handful.thrown)
    tried.sort(key=lambda each: (not each[1].need or each[1].need.dice != dice, each[0].id not in fight.turn))
    for sheet, verdict in tried[:_MOST_OFFERED]:
        words = (
            f"{sheet.group_name or sheet.name} · {fight.usual_attack(sheet).name} {verdict.tally.code or ''}"
        )
        command = c.Prepare(sheet.id, volley=bool(sheet.group), roll=roll.id)
        yield button(f"attack:{sheet.unit}", words.strip(), command)


def _to_nobody(roll: Roll) -> Iterator[Action]:
    if roll.veil == "all":
        yield button("secret", "Just a secret roll", c.Assign(roll.id, secret=True))
        yield button("plain", "Show it to all", c.Assign(roll.id))
    else:
        yield button("plain", "Just a roll", c.Assign(roll.id))
