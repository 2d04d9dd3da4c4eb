"""Dice arrive, from the camera, typed or generated, and join a roll."""

import zlib

import msgspec
from msgspec.structs import replace

from tray.rules import MAX_DICE
from tray.table.engine import commands, undo
from tray.table.engine.draft import Draft, Handled
from tray.table.engine.routing import joining, own_dice
from tray.table.model.dice import Handful, RolledDie
from tray.table.model.errors import Conflict, Invalid
from tray.table.model.rolls import Roll

_SEARCHED_FOR_AMENDED = 10
_FACES_NAMED = 12


def typed(draft: Draft, command: commands.Throw) -> Handled:
    """Enters faces that someone has typed, and finds their roll as for any throw."""
    wild = (command.wild,) if isinstance(command.wild, int) else command.wild or ()
    dice = [RolledDie(face, "typed") for face in command.faces] + [
        RolledDie(face, "typed", wild=True) for face in wild
    ]
    if not dice:
        raise Invalid('A throw needs at least one die. Send faces like {"faces": [2, 3], "wild": 5}.')
    return _thrown(draft, Handful(tuple(dice)), command.roll, "Typed")


def generate(draft: Draft, command: commands.Generate) -> Handled:
    """Throws the dice that a roll waits for, with the table's own generator."""
    roll = draft.expected() if command.roll is None else draft.roll(command.roll)
    need = roll.verdict.need if roll else None
    if command.roll is not None and not need:
        raise Conflict("That roll has all its dice. To throw it afresh, repeat it.")
    number = command.dice or (need and need.dice)
    if not number:
        raise Invalid("The size of the pool is not known. Give the roll a code, or say how many dice.")
    wilds = need.wilds if need else 1
    dice = tuple(RolledDie(draft.random_face(), "generated", wild=n >= number - wilds) for n in range(number))
    meant = roll.id if roll and not command.dice else command.roll
    return _thrown(draft, Handful(dice), meant, "Generated")


def landed(draft: Draft, command: commands.Landed) -> Handled:
    """Enters dice read from a picture, and names its photo. They may amend a throw that was read before."""
    handful = command.handful
    if handful.width:
        # The digest keeps a journal that is restored from another tray from taking this photo for its own.
        digest = zlib.crc32(msgspec.json.encode((handful, draft.head.at)))
        handful = replace(handful, photo=f"{draft.head.entry:010}-{digest:08x}.jpg")
    if (
        command.amends
        and draft.seat.is_gm
        and (amended := _amended(draft, replace(handful, throw=draft.head.entry), command.amends))
    ):
        return Handled(_in_words("Threw", handful), amended.id, amends=command.amends)
    return _thrown(draft, handful, command.roll, "Threw")


def _amended(draft: Draft, handful: Handful, throw: int) -> Roll | None:
    """Puts a new reading in place of an earlier one. None if that throw has been undone or discarded."""
    earlier = draft.journal.entry(throw)
    if earlier and earlier.campaign == draft.campaign_id and undo.is_latest(draft, earlier):
        # With one die more or less, it may be meant for another roll.
        first = undo.take_back_latest(draft, earlier)[-1]
        draft.reuse_ids(first.rolls + earlier.rolls)
        return joining.route(draft, handful)
    for roll in draft.recent(_SEARCHED_FOR_AMENDED):
        for old in (each for each in roll.handfuls if each.throw == throw):
            new = replace(
                handful, role=old.role, replaces=old.replaces, answers=old.answers, rerouted=old.rerouted
            )
            return draft.put(roll, handfuls=tuple(new if each is old else each for each in roll.handfuls))
    return None


def _thrown(draft: Draft, handful: Handful, number: int | None, verb: str) -> Handled:
    handful = replace(handful, throw=draft.head.entry)
    if len(handful.thrown) > MAX_DICE:
        raise Invalid(f"A roll holds at most {MAX_DICE} dice. Throw fewer.")
    if not draft.seat.is_gm:
        roll = own_dice.place(draft, handful, number)
        return Handled(_in_words(f"{draft.sheet(draft.seat.sheet or 0).name} sent", handful), roll.id)
    if number is None:
        return Handled(_in_words(verb, handful), joining.route(draft, handful).id)
    roll = replace(draft.roll(number), unnamed=False, held=False)
    return Handled(
        _in_words(verb, handful), joining.join(draft, joining.candidate_in(roll, handful), handful).id
    )


def _in_words(verb: str, handful: Handful) -> str:
    faces = [str(die.face) for die in handful.thrown]
    return " ".join((verb, *faces[:_FACES_NAMED], *["…"] * (len(faces) > _FACES_NAMED)))
