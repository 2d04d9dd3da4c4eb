"""Putting a misread right."""

from collections.abc import Callable

from msgspec.structs import replace

from tray.rules import MAX_DICE
from tray.table.engine import commands
from tray.table.engine.draft import Draft, Handled
from tray.table.model import dice
from tray.table.model.dice import Address, RolledDie
from tray.table.model.errors import Forbidden, Invalid
from tray.table.model.rolls import Roll


def _each_die(roll: Roll, change: Callable[[Address, RolledDie], RolledDie]) -> Roll:
    handfuls = (
        replace(each, dice=tuple(change((each.throw, index), die) for index, die in enumerate(each.dice)))
        for each in roll.handfuls
    )
    return replace(roll, handfuls=tuple(handfuls))


def correct(draft: Draft, command: commands.Correct) -> Handled:
    """Changes one die's face, its Wild mark or whether it counts, and clears any doubt about it."""
    roll = draft.roll(command.roll)
    placed = dice.placed(roll.handfuls)
    if command.die >= len(placed):
        raise Invalid(f"That roll has {len(placed)} dice, counted from 0. Pick one of them.")
    address, die = placed[command.die].address, placed[command.die].die
    was = die
    if command.counted and die.out == "leftover" and _is_counted_already(placed[command.die], placed):
        raise Invalid("That die lies there from an earlier throw of this roll. It cannot count again.")
    if command.counted is False:
        die = replace(die, out=die.out or "removed")
    elif command.counted or (die.out == "suspect" and command.face):
        die = replace(die, out=None)
    if command.face and (command.face != die.face or was.out == "suspect"):
        die = replace(die, face=command.face, source="corrected" if die.source != "typed" else "typed")
    if not die.face and not die.out:
        raise Invalid("The camera could not read that die. Give its face.")
    fixed = replace(die, doubt=None)
    roll = _each_die(roll, lambda here, each: fixed if here == address else each)
    if command.wild is not None:
        roll = _marked(roll, address, wild=command.wild)
    draft.put(roll)
    if fixed.face != was.face:
        return Handled(f"Corrected a die to {fixed.face}", roll.id, reroutes=True)
    if fixed.out != was.out:
        return Handled("Left a die out" if fixed.out else "Counted a die in", roll.id, reroutes=True)
    return Handled(
        "Confirmed a die" if command.wild is None else "Moved the Wild mark", roll.id, reroutes=True
    )


def _is_counted_already(leftover: dice.PlacedDie, placed: list[dice.PlacedDie]) -> bool:
    earlier = (each.die for each in placed if each.counts and each.address[0] != leftover.address[0])
    return leftover.role != "pool" or any(map(leftover.die.lies_at, earlier))


def _marked(roll: Roll, address: Address, *, wild: bool) -> Roll:
    """Sets or clears one die's Wild mark. In a pool with two Wild Dice, the latest other keeps its mark."""
    pool = dice.counted(roll.handfuls, "pool")
    others = [each.address for each in pool if each.wild and each.address != address]
    keeping = {address, *others[::-1][: roll.verdict.tally.wilds - 1]} if wild else set(others)
    in_pool = {each.address for each in pool} | {address}
    # A die that was thrown again passes its mark on, so the mark goes on the die that it replaced too.
    heirs = {h.replaces[0]: (h.throw, 0) for h in roll.handfuls if len(h.replaces) == len(h.thrown) == 1}

    def mark(here: Address, die: RolledDie) -> RolledDie:
        while here in heirs:
            here = heirs[here]
        return replace(die, wild=here in keeping) if here in in_pool else die

    pairs = zip(roll.handfuls, _each_die(roll, mark).handfuls, strict=True)
    handfuls = (replace(new, wild_unsure=False, remarked=old.remarked or new != old) for old, new in pairs)
    return replace(roll, handfuls=tuple(handfuls))


def add_die(draft: Draft, command: commands.AddDie) -> Handled:
    """Adds a die to the pool's last throw, and draws it on the photo if its place is given."""
    roll = draft.roll(command.roll)
    pool = [handful for handful in roll.handfuls if handful.role == "pool" and not handful.replaces]
    if not pool:
        raise Invalid("That roll has no dice yet. Throw or type them first.")
    if sum(len(each.thrown) for each in roll.handfuls) >= MAX_DICE:
        raise Invalid(f"A roll holds at most {MAX_DICE} dice. Start a new roll.")
    last = pool[-1]
    shown = last.width and command.x is not None and command.y is not None
    die = RolledDie(command.face, "corrected" if last.width else "typed")
    if shown:
        die = replace(die, x=command.x, y=command.y, size=max(each.size for each in last.dice))
    grown = replace(last, dice=(*last.dice, die))
    roll = replace(roll, handfuls=tuple(grown if each is last else each for each in roll.handfuls))
    draft.put(_marked(roll, (last.throw, len(last.dice)), wild=True) if command.wild else roll)
    return Handled(f"Added a {command.face}", roll.id, reroutes=True)


def confirm(draft: Draft, command: commands.Confirm) -> Handled:
    """Clears every doubt and flag. A step that its parent no longer calls for then stands."""
    roll = _each_die(draft.roll(command.roll), lambda _, die: replace(die, doubt=None))
    handfuls = tuple(replace(each, unclear=False, wild_unsure=False) for each in roll.handfuls)
    draft.put(roll, handfuls=handfuls, flag="", orphan=False)
    return Handled("Confirmed a roll", roll.id, reroutes=True)


def discard(draft: Draft, command: commands.Discard) -> Handled:
    """Marks the roll discarded, and settling takes back its effects. A player may only cancel their own."""
    roll = draft.roll(command.roll)
    if not draft.seat.is_gm and not (
        roll.tapped and roll.ordered_by == draft.seat.sheet and roll.veil == "open"
    ):
        raise Forbidden("A player may only cancel a roll that they have prepared. Ask the GM.")
    draft.put(roll, discarded=True)
    return Handled(f"{'Discarded' if roll.thrown else 'Skipped'} {roll.title}", roll.id, reroutes=True)
