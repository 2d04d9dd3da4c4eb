"""Throws of which nobody has said anything: plain rolls, and those that are held until someone does."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tray.table.engine.draft import Draft
from tray.table.engine.routing.candidates import owner_of
from tray.table.model.dice import BEFORE_THE_VERDICT, Handful
from tray.table.model.labels import Label
from tray.table.model.rolls import Facts, Roll

_MOST_HELD = 30


def new_unnamed(draft: Draft, handful: Handful, *, secret: bool, **fields: Any) -> Roll:
    """A new roll of one throw, whose label says only whose taught dice they are."""
    label = _blank_label(draft, handful, secret)
    return draft.new_roll(label, handfuls=(_as_thrown(handful),), unnamed=True, **fields)


def _blank_label(draft: Draft, handful: Handful, secret: bool) -> Label:
    label: Label = draft.game.label(
        who=owner_of(handful, draft.sheets()), secrecy="all" if secret else "open"
    )
    return label


def _as_thrown(handful: Handful) -> Handful:
    return replace(handful, role="pool", replaces=(), answers="", rerouted=False)


def hold(draft: Draft, roll: Roll) -> Roll:
    """Holds the throw until someone says whose it is. If too many are held, the oldest become plain rolls."""
    held = tuple(dict.fromkeys((*draft.campaign.held, roll.id)))
    draft.put(draft.campaign, held=held[-_MOST_HELD:])
    stop_holding(draft, held[:-_MOST_HELD])
    return draft.put(roll, held=True, unnamed=True)


def stop_holding(draft: Draft, numbers: Iterable[int]) -> None:
    """Makes held throws plain rolls, as secret as they were."""
    for roll in filter(None, map(draft.find_roll, numbers)):
        draft.put(roll, held=False)


def hold_one_throw(draft: Draft, roll: Roll, index: int) -> Roll:
    """Makes one of a roll's throws a held roll, at the time that it landed.

    The caller takes it from `roll`.
    """
    handful = roll.handfuls[index]
    secret = roll.veil == "all" or (roll.veil == "dn" and handful.role not in BEFORE_THE_VERDICT)
    facts = Facts(roll.facts.scene)
    return hold(
        draft, new_unnamed(draft, handful, secret=secret, place=handful.throw, at=roll.at, facts=facts)
    )


def hold_every_throw(draft: Draft, roll: Roll) -> list[Roll]:
    """Breaks a roll up into held throws, and returns them.

    The first keeps the roll's id, applied effects and links, so that settling can undo those.
    """
    if not roll.handfuls:
        return [draft.put(roll, discarded=True)]
    others = [hold_one_throw(draft, roll, index) for index in range(1, len(roll.handfuls))]
    first = roll.handfuls[0]
    blank = draft.game.blank_roll(draft.campaign, _blank_label(draft, first, roll.veil == "all"))
    kept = {
        name: getattr(roll, name)
        for name in ("id", "session", "place", "at", "veil", "applied", "children", "told")
    }
    blank = replace(
        blank, handfuls=(_as_thrown(first),), facts=Facts(roll.facts.scene), batch=roll.place, **kept
    )
    return [hold(draft, blank), *others]
