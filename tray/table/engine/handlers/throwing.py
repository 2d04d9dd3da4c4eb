"""Dice arrive, from the camera, typed or generated, and join a roll."""

import zlib

import msgspec
from msgspec.structs import replace

from tray.rules import MAX_DICE
from tray.table.engine import commands
from tray.table.engine.draft import Draft, Handled
from tray.table.engine.settle import settle
from tray.table.model.dice import Handful, RolledDie, counted
from tray.table.model.errors import Conflict, Invalid
from tray.table.model.rolls import Roll
from tray.table.model.sheets import answering_to
from tray.table.model.verdicts import Need

_MOST_THROWS = 100


def typed(draft: Draft, command: commands.Throw) -> Handled:
    wild = (command.wild,) if isinstance(command.wild, int) else command.wild or ()
    dice = [RolledDie(face, "typed") for face in command.faces] + [
        RolledDie(face, "typed", wild=True) for face in wild
    ]
    if not dice:
        raise Invalid('A throw needs at least one die. Send faces like {"faces": [2, 3], "wild": 5}.')
    return _thrown(draft, Handful(tuple(dice)), command.roll, "Typed")


def generate(draft: Draft, command: commands.Generate) -> Handled:
    roll = draft.expected() if command.roll is None else draft.roll(command.roll)
    need = roll.verdict.need if roll else None
    if command.roll is not None and not need:
        raise Conflict("That roll has all its dice. To throw it afresh, repeat it.")
    number = command.dice or (need and need.dice)
    if not number:
        raise Invalid("The size of the pool is not known. Give the roll a code, or say how many dice.")
    wilds = need.wilds if need else 1
    dice = tuple(RolledDie(draft.random_face(), "generated", wild=n >= number - wilds) for n in range(number))
    return _thrown(draft, Handful(dice), command.roll, "Generated")


def landed(draft: Draft, command: commands.Landed) -> Handled:
    handful = command.handful
    if handful.width:
        # The digest keeps a journal that is restored from another tray from taking this photo for its own.
        digest = zlib.crc32(msgspec.json.encode((handful, draft.head.at)))
        handful = replace(handful, photo=f"{draft.head.entry:010}-{digest:08x}.jpg")
    earlier = draft.journal.entry(command.amends) if command.amends else None
    roll = draft.find_roll(earlier.roll) if earlier else None
    index = (
        next((n for n, h in enumerate(roll.handfuls) if h.throw == command.amends), None) if roll else None
    )
    if not roll or index is None or roll.discarded or roll.campaign != draft.campaign_id:
        return _thrown(draft, handful, command.roll, "Threw")

    roll = draft.put(roll, handfuls=roll.handfuls[:index] + roll.handfuls[index + 1 :])
    settle(draft)
    roll = draft.find_roll(roll.id)
    stays = roll and (_fits(draft, roll, handful) or not roll.verdict.need or roll.veil != "open")
    did = _thrown(draft, handful, roll.id if roll and stays else None, "Threw")
    return did._replace(amends=command.amends)


def _thrown(draft: Draft, handful: Handful, number: int | None, verb: str) -> Handled:
    handful = replace(handful, throw=draft.head.entry)
    if number is not None:
        roll = draft.roll(number)
    elif (expected := draft.expected()) and _fits(draft, expected, handful):
        roll = expected
    else:
        # Whatever was expected is parked: it stays open, but catches no later throw by surprise.
        draft.put(draft.campaign, queue=())
        roll = draft.new_roll(draft.game.label())
    _join(draft, roll, handful)
    faces = " ".join(str(die.face) for die in handful.thrown[:12])
    return Handled(f"{verb} {faces}{' …' if len(handful.thrown) > 12 else ''}", roll.id)


def _fits(draft: Draft, roll: Roll, handful: Handful) -> bool:
    need, thrown = roll.verdict.need, len(handful.thrown)
    if not need or _overflows(roll, handful):
        return False
    if not roll.handfuls and not roll.prompted:
        return True
    if need.exact:
        return thrown == need.dice and not _still_lying(roll, need, handful)
    owner = _owner(draft, handful)
    someone_elses = owner is not None and roll.label.who not in (None, owner)
    return not someone_elses and (need.dice is None or thrown <= need.dice)


def _still_lying(roll: Roll, need: Need, handful: Handful) -> bool:
    """If the die to be thrown again has not been picked up, this throw is someone else's."""
    awaited = [
        each.die
        for each in counted(roll.handfuls)
        if each.address in need.replaces or (need.role == "lucky" and each.wild and each.die.face == 1)
    ]
    leftovers = [die for die in handful.dice if die.out == "leftover"]
    return bool(awaited) and all(any(each.lies_at(die) for each in leftovers) for die in awaited)


def _overflows(roll: Roll, handful: Handful) -> bool:
    held = sum(len(each.thrown) for each in (*roll.handfuls, handful))
    return held > MAX_DICE or len(roll.handfuls) >= _MOST_THROWS


def _owner(draft: Draft, handful: Handful) -> int | None:
    name = (handful.owner or "").casefold()
    mine = (sheet.id for sheet in answering_to(name, draft.sheets()))
    return next(mine, None) if name else None


def _join(draft: Draft, roll: Roll, handful: Handful) -> None:
    if not roll.live:
        raise Conflict("That roll has been rerolled. Add the dice to its reroll.")
    if _overflows(roll, handful):
        raise Invalid(f"A roll holds at most {MAX_DICE} dice in {_MOST_THROWS} throws. Start a new roll.")
    need = roll.verdict.need
    if not need or (need.exact and len(handful.thrown) != need.dice):
        need = Need("")
    handful = replace(handful, role=need.role, replaces=need.replaces)
    label = roll.label if roll.label.who else replace(roll.label, who=_owner(draft, handful))
    draft.ask(draft.put(draft.landing(roll), handfuls=(*roll.handfuls, handful), label=label))


def move(draft: Draft, command: commands.Move) -> Handled:
    source = draft.roll(command.roll)
    index = len(source.handfuls) - 1 if command.throw is None else command.throw
    if not 0 <= index < len(source.handfuls):
        raise Invalid("That roll has no such throw. Count its throws from 0.")
    if command.to == source.id:
        raise Invalid("The throw is in that roll already. Pick another roll.")
    target = (
        draft.new_roll(draft.game.label(secrecy=source.veil))
        if command.to is None
        else draft.roll(command.to)
    )
    left = source.handfuls[:index] + source.handfuls[index + 1 :]
    draft.put(source, handfuls=left, discarded=not left and not source.prepared)
    _join(draft, target, source.handfuls[index])
    return Handled("Split a throw off" if command.to is None else "Joined a throw to another roll", target.id)


def expect(draft: Draft, command: commands.Expect) -> Handled:
    roll = draft.roll(command.roll)
    if not roll.live or not roll.verdict.need:
        raise Conflict("That roll has all its dice. To add a throw to it, throw first and then join it.")
    draft.ask(roll)
    return Handled(f"Went back to {roll.title}", roll.id)
