"""What people decide about a roll: an option, a reroll, a repeat, a contest, or to reveal it."""

from msgspec.structs import replace

from tray.table.engine import chains, commands
from tray.table.engine.draft import Draft, Handled
from tray.table.engine.handlers.labelling import NOT_YOURS
from tray.table.engine.handlers.placing import made_public
from tray.table.engine.routing import waiting
from tray.table.model.errors import Conflict, Forbidden, Invalid
from tray.table.model.rolls import Roll
from tray.table.model.verdicts import INSTEAD, RIVAL


def _own_roll(draft: Draft, number: int) -> Roll:
    """A roll that the seat may decide. One with a hidden DN gets the same refusal as someone else's."""
    roll = draft.roll(number)
    if not draft.seat.is_gm and (roll.veil != "open" or not draft.seat.plays(roll.roller)):
        raise Forbidden(NOT_YOURS)
    return roll


def choose(draft: Draft, command: commands.Choose) -> Handled:
    """Records the answer to an open or an optional question, if the seat may give it and can pay."""
    roll = _own_roll(draft, command.roll)
    choices = (roll.verdict.choice, *roll.verdict.extras) if roll.live else ()
    choice = next((each for each in choices if each and each.id == command.choice), None)
    if not choice:
        raise Conflict("That choice is no longer open. To answer it anew, undo the answer.")
    option = next((each for each in choice.options if each.id == command.option), None)
    if not option:
        raise Invalid(f"That is not on offer. Choose one of: {', '.join(o.id for o in choice.options)}.")
    if not draft.seat.is_gm and choice.chooser == "gm":
        raise Forbidden("That choice is the GM's. Ask the GM.")
    if option.cost:
        draft.need_points(roll.roller, option.cost)
    roll = draft.landing(roll) if choice.id == INSTEAD else roll
    roll = draft.put(roll, answers=choice.answered(roll.answers, option.id), unnamed=False, held=False)
    if roll.veil != "open":
        # Whether or not the answer calls for dice, the next throw may be a secret one.
        waiting.ask(draft, roll)
    return Handled(f"Chose {option.label}", roll.id, reroutes=True)


def reroll(draft: Draft, command: commands.Reroll) -> Handled:
    """Prepares a new attempt with the same label and facts. Settling strikes out the old one and charges."""
    roll = _own_roll(draft, command.roll)
    if command.free and not draft.seat.is_gm:
        raise Forbidden("Only the GM grants a free reroll. Ask the GM.")
    cost = None if command.free else roll.verdict.reroll
    if not roll.live or not roll.handfuls or not (cost or command.free):
        raise Conflict("A point rerolls a failure once, before its Wild Die option is chosen.")
    if cost:
        draft.need_points(roll.roller, cost)
    sheets = (each.for_reroll(draft.find_sheet(each.id) or each) for each in roll.facts.sheets)
    last = list(chains.attempts(draft, roll))[-1]
    again = draft.new_roll(
        replace(roll.label, total=None),
        secret=roll.veil != "open",
        facts=replace(roll.facts, sheets=tuple(sheets)),
        parent=roll.parent,
        step=roll.step,
        called_as=roll.called_as,
        children={step: number for step, number in roll.children.items() if step == RIVAL},
        rivals=roll.rivals,
        origin=roll.id,
        attempt=roll.attempt + 1,
        prepared=True,
        batch=roll.batch,
        ordered_by=draft.seat.sheet,
        paid=not command.free,
    )
    draft.put(last, reroll=again.id, unnamed=False, held=False)
    waiting.announce(draft, again)
    return Handled(
        f"Spent a {draft.game.sheet.PURSES[cost.purse]} to reroll" if cost else "Rerolled", again.id
    )


def repeat(draft: Draft, command: commands.Repeat) -> Handled:
    """Prepares a new roll with the label of the roll that began this one's chain."""
    roll = draft.roll(command.roll)
    while not roll.label.stands_alone and (parent := draft.find_roll(roll.parent)):
        roll = parent
    roll = _own_roll(draft, roll.id) if not draft.seat.is_gm else roll
    # Secrecy lasts for one roll, but a DN that was hidden must not be shown by repeating it.
    secrecy = "open" if roll.veil == "open" else roll.label.secrecy
    again = draft.new_roll(
        replace(roll.label.again(), secrecy=secrecy), prepared=True, ordered_by=draft.seat.sheet
    )
    waiting.announce(draft, again)
    return Handled(f"Repeated {roll.title}", again.id)


def oppose(draft: Draft, command: commands.Oppose) -> Handled:
    """Makes two plain rolls the sides of one contest, with `versus` as the first."""
    first, second = draft.roll(command.versus), draft.roll(command.roll)
    linked = any(chains.rivals_of(draft, roll) or roll.parent or not roll.live for roll in (first, second))
    if linked or first.id in (roll.id for roll in chains.family(draft, second)):
        raise Conflict("One of those rolls is already part of a contest or a chain. Pick two plain rolls.")
    if not draft.game.opposed_kind:
        raise Invalid(f"{draft.game.title} has no opposed rolls. Judge each roll by itself.")
    label = draft.game.tidy_label(replace(first.label, kind=draft.game.opposed_kind), first.label)
    theirs = draft.game.tidy_label(replace(second.label, kind=label.kind), second.label)
    named = {"unnamed": False, "held": False, "batch": first.batch}
    draft.put(first, label=label, children={**first.children, RIVAL: second.id}, **named)
    draft.put(second, label=theirs, parent=first.id, step=RIVAL, called_as=label.only("secrecy"), **named)
    return Handled("Opposed two rolls", second.id, reroutes=True)


def reveal(draft: Draft, command: commands.Reveal) -> Handled:
    """Makes the roll and all that are linked to it public, or only lets their effects apply."""
    roll = draft.roll(command.roll)
    if roll.veil == "open":
        raise Conflict("That roll is already public.")
    if roll.held and not command.effects_only:
        return Handled("Revealed a roll", made_public(draft, roll).id)
    for each in chains.family(draft, roll):
        if command.effects_only:
            draft.put(each, released=True)
        else:
            draft.put(each, label=replace(each.label, secrecy="open"))
    return Handled("Applied a secret roll's effects" if command.effects_only else "Revealed a roll", roll.id)
