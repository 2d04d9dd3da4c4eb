"""Saying by hand which roll a throw belongs to, and which roll comes next."""

from msgspec.structs import replace

from tray.table.engine import commands
from tray.table.engine.draft import Draft, Handled
from tray.table.engine.routing import joining, unnamed, waiting
from tray.table.engine.routing.candidates import as_one_throw, candidates_of
from tray.table.model.errors import Conflict, Forbidden, Invalid
from tray.table.model.rolls import Facts, Roll
from tray.table.store.entries import SECRET_IDS


def assign(draft: Draft, command: commands.Assign) -> Handled:
    """Answers "Whose dice?"."""
    roll = draft.roll(command.roll)
    if not roll.unnamed:
        raise Conflict("Those dice have been named already. Move them, or undo that first.")
    handful = as_one_throw(roll)
    if command.to is None:
        return _just_a_roll(draft, roll, secret=command.secret)
    found = [
        each
        for each in candidates_of([draft.roll(command.to)])
        if (each.step.step if each.step else "") == command.step
    ]
    if not found or command.to == roll.id:
        raise Conflict("That roll waits for no such dice now. Pick another.")
    candidate = min(found, key=lambda each: not each.fits(handful))
    if candidate.need.exact and candidate.need.dice != len(handful.thrown):
        raise Invalid(f"That roll waits for other dice ({candidate.need.prompt.lower()}). Pick another.")
    joined = joining.join(draft, candidate, roll.handfuls[0], was=roll)
    return Handled(f"Gave the dice to {candidate.title}", joined.id, reroutes=True)


def _just_a_roll(draft: Draft, roll: Roll, *, secret: bool) -> Handled:
    if roll.veil == "all" and not secret:
        roll = made_public(draft, roll)
    return Handled("Just a roll", draft.put(roll, unnamed=False, held=False).id, reroutes=True)


def made_public(draft: Draft, roll: Roll) -> Roll:
    """Moves a throw that was held in secret to a new, public roll.

    Its old id would tell the players how many secret rolls came before it.
    """
    draft.put(roll, handfuls=(), discarded=True)
    public = unnamed.new_unnamed(draft, roll.handfuls[0], secret=False)
    return draft.put(public, handfuls=roll.handfuls, place=roll.place, at=roll.at, facts=roll.facts)


def disown(draft: Draft, command: commands.Disown) -> Handled:
    """A player gives back a throw that they have claimed."""
    roll = draft.roll(command.roll)
    if not draft.seat.plays(roll.label.who) or not roll.claimed or roll.veil != "open":
        raise Forbidden("That roll is not yours to give back. Ask the GM.")
    if not roll.may_be_given_back:
        raise Conflict("Play has gone on from that roll. Ask the GM to mend it.")
    first, *_ = unnamed.hold_every_throw(draft, roll)
    # What the GM has said of it still holds.
    said = roll.label.only(*set(roll.label.settable()) - roll.label.FOR_PLAYERS)
    if not said.blank:
        draft.put(first, label=said, unnamed=False, held=False)
    return Handled("Gave a throw back", roll.id, reroutes=True)


def move(draft: Draft, command: commands.Move) -> Handled:
    """Takes one throw out of its roll, and gives it to another roll or makes it a held throw."""
    source = draft.roll(command.roll)
    index = len(source.handfuls) - 1 if command.throw is None else command.throw
    if not 0 <= index < len(source.handfuls):
        raise Invalid("That roll has no such throw. Count its throws from 0.")
    if command.to == source.id:
        raise Invalid("The throw is in that roll already. Pick another roll.")
    handful, left = replace(source.handfuls[index], rerouted=False), source.without_throw(index)
    left = draft.put(left, discarded=not left.handfuls and not source.prepared)
    if command.to is None:
        split = unnamed.hold_one_throw(draft, source, index)
        split = draft.put(
            split, label=replace(split.label, secrecy="all" if split.id > SECRET_IDS else source.veil)
        )
        waiting.ask(draft, left)
        return Handled("Split a throw off", split.id)
    target = replace(draft.roll(command.to), unnamed=False, held=False)
    joined = joining.join(draft, joining.candidate_in(target, handful), handful)
    if not target.thrown and not target.attempt:
        draft.put(joined, place=handful.throw, at=source.at, facts=Facts(source.facts.scene))
    return Handled("Joined a throw to another roll", joined.id, reroutes=True)


def expect(draft: Draft, command: commands.Expect) -> Handled:
    """Goes back to a roll that waits for dice."""
    roll = draft.roll(command.roll)
    if not roll.live or not roll.verdict.need:
        raise Conflict("That roll has all its dice. To add a throw to it, throw first and then join it.")
    waiting.announce(draft, roll)
    return Handled(f"Went back to {roll.title}", roll.id)


def set_aside(draft: Draft, command: commands.SetAside) -> Handled:
    """Secret rolls stay open, and throws are public again."""
    waiting.keep_only(draft, lambda roll: roll.veil == "open")
    return Handled("Set the secret aside")
