"""What people say about a roll: who and what it is, which option they take, whether it is secret."""

from msgspec.structs import replace

from tray.table.engine import chains, commands
from tray.table.engine.draft import Draft, Handled
from tray.table.model.errors import Conflict, Forbidden, Invalid
from tray.table.model.fields import tidy
from tray.table.model.labels import Label
from tray.table.model.rolls import Roll
from tray.table.model.verdicts import INSTEAD, RIVAL

_NOT_YOURS = "That roll is not yours to change. Ask the GM."


def describe(draft: Draft, command: commands.Describe) -> Handled:
    """Sets fields of a roll's label, or prepares a roll with them."""
    game = draft.game
    roll = _to_prepare(draft) if command.roll is None else draft.roll(command.roll)
    old: Label = roll.label if roll else game.label()
    written = dict(command.set) if draft.seat.is_gm else {"who": draft.seat.sheet, **command.set}
    label = draft.form.changed(old, written)
    fields = {name: draft.form.field_of(label, name) for name in written}
    if not draft.seat.is_gm:
        _check_player_may_label(draft, roll, label, fields)
    label = replace(label, title=tidy(label.title), targets=tuple(dict.fromkeys(label.targets)))
    label = game.tidy_label(label, old)
    for number in set(label.named) - set(old.named):
        draft.sheet(number)
    cost = game.label_cost(label)
    if cost and (cost != game.label_cost(old) or label.who != old.who) and not (roll and roll.attempt):
        draft.need_points(label.who, cost)

    roll = roll or draft.new_roll(label, prepared=True)
    if label.total is not None:
        roll = draft.landing(roll)
    # A sheet that was filled in after the throw counts, unless the roll has left its mark on it.
    unmarked = all(each.effect.field in game.sheet.PURSES for each in roll.applied)
    if unmarked and label.READ_FROM_SHEETS.intersection(fields.values()):
        roll = replace(roll, facts=replace(roll.facts, sheets=()))
    roll = draft.put(roll, label=label)
    if not roll.thrown:
        draft.ask(roll)
    said = (fields[name] for name in command.set)
    words = ", ".join(_in_words(draft, label, field) for field in said if field in label.settable())
    return Handled(words[:1].upper() + words[1:] or "Set up a roll", roll.id)


def _in_words(draft: Draft, label: Label, field: str) -> str:
    """One field of a label, for the undo button."""
    value, name = getattr(label, field), label.WORDS.get(field, field.replace("_", " "))
    if value == getattr(type(label)(), field):
        return f"cleared {name}"
    if field in ("who", "targets"):
        sheets = map(draft.find_sheet, [value] if field == "who" else value)
        names = " and ".join(sheet.name for sheet in sheets if sheet)
        return f"{names} rolls" if field == "who" else f"against {names}"
    if field == "secrecy":
        return "a secret roll" if value == "all" else "a hidden DN"
    if isinstance(value, bool):
        return name
    if isinstance(value, int):
        return f"{name} {value}"
    return (value if isinstance(value, str) else " and ".join(map(str, value))).replace("_", " ")


def _to_prepare(draft: Draft) -> Roll | None:
    """The roll that earlier taps have begun to prepare. A prompted step is labelled only by its id."""
    rolls = (draft.find_roll(number) for number in draft.campaign.queue)
    roll = next((each for each in rolls if each and each.veil in draft.seat.veils), None)
    if not roll or roll.thrown or roll.prompted:
        return None
    return roll if roll.label.who is None or draft.seat.plays(roll.label.who) else None


def _check_player_may_label(draft: Draft, roll: Roll | None, label: Label, fields: dict[str, str]) -> None:
    """`fields` holds the label's fields that are being set, by the names that the player gave."""
    if label.who != draft.seat.sheet or (roll and roll.label.who not in (None, draft.seat.sheet)):
        raise Forbidden(_NOT_YOURS)
    if others := [name for name, field in fields.items() if field not in label.FOR_PLAYERS]:
        raise Forbidden(f"Only the GM sets {min(others)[:40]}. Ask the GM.")
    if roll and roll.thrown and label.BEFORE_THE_THROW.intersection(fields.values()):
        raise Forbidden("That has to be decided before the throw. Ask the GM.")


def _own_roll(draft: Draft, number: int) -> Roll:
    """The same refusal covers a hidden DN, so that asking reveals nothing."""
    roll = draft.roll(number)
    if not draft.seat.is_gm and (roll.veil != "open" or not draft.seat.plays(roll.roller)):
        raise Forbidden(_NOT_YOURS)
    return roll


def choose(draft: Draft, command: commands.Choose) -> Handled:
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
    draft.put(
        draft.landing(roll) if choice.id == INSTEAD else roll, answers={**roll.answers, choice.id: option.id}
    )
    return Handled(f"Chose {option.label}", roll.id)


def reroll(draft: Draft, command: commands.Reroll) -> Handled:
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
        paid=not command.free,
    )
    draft.put(last, reroll=again.id)
    draft.ask(again)
    return Handled(
        f"Spent a {draft.game.sheet.PURSES[cost.purse]} to reroll" if cost else "Rerolled", again.id
    )


def repeat(draft: Draft, command: commands.Repeat) -> Handled:
    roll = draft.roll(command.roll)
    while not roll.label.stands_alone and (parent := draft.find_roll(roll.parent)):
        roll = parent
    roll = _own_roll(draft, roll.id) if not draft.seat.is_gm else roll
    # Secrecy lasts for one roll, but a DN that was hidden must not be shown by repeating it.
    secrecy = "open" if roll.veil == "open" else roll.label.secrecy
    again = draft.new_roll(replace(roll.label.again(), secrecy=secrecy), prepared=True)
    draft.ask(again)
    return Handled(f"Repeated {roll.title}", again.id)


def oppose(draft: Draft, command: commands.Oppose) -> Handled:
    first, second = draft.roll(command.versus), draft.roll(command.roll)
    linked = any(chains.rivals_of(draft, roll) or roll.parent or not roll.live for roll in (first, second))
    if linked or first.id in (roll.id for roll in chains.family(draft, second)):
        raise Conflict("One of those rolls is already part of a contest or a chain. Pick two plain rolls.")
    if not draft.game.opposed_kind:
        raise Invalid(f"{draft.game.title} has no opposed rolls. Judge each roll by itself.")
    label = draft.game.tidy_label(replace(first.label, kind=draft.game.opposed_kind), first.label)
    draft.put(first, label=label, children={**first.children, RIVAL: second.id})
    draft.put(second, parent=first.id, step=RIVAL, called_as=draft.game.label(secrecy=label.secrecy))
    return Handled("Opposed two rolls", second.id)


def reveal(draft: Draft, command: commands.Reveal) -> Handled:
    roll = draft.roll(command.roll)
    if roll.veil == "open":
        raise Conflict("That roll is already public.")
    for each in chains.family(draft, roll):
        if command.effects_only:
            draft.put(each, released=True)
        else:
            draft.put(each, label=replace(each.label, secrecy="open"))
    return Handled("Applied a secret roll's effects" if command.effects_only else "Revealed a roll", roll.id)
