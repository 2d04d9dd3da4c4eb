"""What people say about a roll: who and what it is, which option they take, whether it is secret."""

from msgspec.structs import replace

from tray.table import chains, commands
from tray.table.draft import Did, Draft
from tray.table.errors import Conflict, Forbidden, Invalid
from tray.table.fields import patched, tidy
from tray.table.games import GAMES
from tray.table.labels import PLAYER_FIELDS, Label
from tray.table.rolls import Roll
from tray.table.sheets import Sheet
from tray.table.verdicts import INSTEAD, RIVAL

_NOT_YOURS = "That roll is not yours to change. Ask the GM."
_FIELD_NAMES = {"dn": "DN", "who": "the roller", "tags": "circumstances", "double": "the doubling"}
_READ_FROM_SHEETS = {"who", "skill", "targets", "weapon"}


def describe(draft: Draft, command: commands.Describe) -> Did:
    roll = _to_prepare(draft) if command.roll is None else draft.roll(command.roll)
    fields = dict(command.set)
    if not draft.seat.is_gm:
        fields = {"who": draft.seat.sheet, **fields}
        _check_player_may_label(draft, roll, fields)
    old = roll.label if roll else Label()
    label = patched(old, fields)
    label = replace(label, title=tidy(label.title), targets=tuple(dict.fromkeys(label.targets)))
    label = GAMES[draft.campaign.game].tidy_label(label, old, draft.campaign.rules)
    for number in set(_named(label)) - set(_named(old)):
        draft.sheet(number)
    if label.double and (not old.double or label.who != old.who) and not (roll and roll.attempt):
        need_points(draft, label.who, 1)

    roll = roll or draft.new_roll(label, prepared=True)
    if label.total is not None:
        roll = draft.landing(roll)
    # A sheet that was filled in after the throw counts, unless the roll has left its mark on it.
    if _READ_FROM_SHEETS & fields.keys() and all(each.effect.field == "hero_points" for each in roll.applied):
        roll = replace(roll, facts=replace(roll.facts, sheets=()))
    roll = draft.put(roll, label=label)
    if not roll.thrown:
        draft.ask(roll)
    words = ", ".join(_in_words(draft, label, field) for field in command.set if hasattr(label, field))
    return Did(words[:1].upper() + words[1:] or "Set up a roll", roll.id)


def _in_words(draft: Draft, label: Label, field: str) -> str:
    """One field of a label, for the undo button."""
    value = getattr(label, field)
    if value == getattr(Label(), field):
        return f"cleared {_FIELD_NAMES.get(field, field)}"
    if field in ("who", "targets"):
        sheets = map(draft.find_sheet, [value] if field == "who" else value)
        names = " and ".join(sheet.name for sheet in sheets if sheet)
        return f"{names} rolls" if field == "who" else f"against {names}"
    if field == "secrecy":
        return "a secret roll" if value == "all" else "a hidden DN"
    if field == "double":
        return "doubled for a Hero Point"
    if isinstance(value, int):
        return f"{_FIELD_NAMES.get(field, field)} {value}"
    return (value if isinstance(value, str) else " and ".join(value)).replace("_", " ")


def _named(label: Label) -> list[int]:
    return [number for number in (label.who, *label.targets) if number is not None]


def _to_prepare(draft: Draft) -> Roll | None:
    """The roll that earlier taps have begun to prepare. A prompted step is labelled only by its id."""
    rolls = (draft.find_roll(number) for number in draft.campaign.queue)
    roll = next((each for each in rolls if each and each.veil in draft.seat.veils), None)
    if not roll or roll.thrown or roll.prompted:
        return None
    return roll if roll.label.who is None or draft.seat.plays(roll.label.who) else None


def _check_player_may_label(draft: Draft, roll: Roll | None, fields: dict[str, object]) -> None:
    if fields["who"] != draft.seat.sheet or (roll and roll.label.who not in (None, draft.seat.sheet)):
        raise Forbidden(_NOT_YOURS)
    if others := fields.keys() - PLAYER_FIELDS:
        raise Forbidden(f"Only the GM sets {min(others)[:40]}. Ask the GM.")
    if roll and roll.thrown and fields.keys() & {"double", "points"}:
        raise Forbidden("That has to be decided before the throw. Ask the GM.")


def need_points(draft: Draft, who: int | None, cost: int) -> None:
    sheet = draft.find_sheet(who)
    sheet = draft.find_sheet(sheet.operator) if sheet and sheet.kind == "vehicle" else sheet
    if not sheet or sheet.kind != "character":
        raise Invalid("Only a player's character has Hero Points. Say who is rolling first.")
    if sheet.hero_points < cost:
        raise Conflict(f"{sheet.name} has no Hero Point to spend. The GM can set the count on the sheet.")


def _own_roll(draft: Draft, number: int) -> Roll:
    """The same refusal covers a hidden DN, so that asking reveals nothing."""
    roll = draft.roll(number)
    if not draft.seat.is_gm and (roll.veil != "open" or not draft.seat.plays(roll.verdict.roller)):
        raise Forbidden(_NOT_YOURS)
    return roll


def choose(draft: Draft, command: commands.Choose) -> Did:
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
        need_points(draft, roll.verdict.roller, option.cost)
    draft.put(
        draft.landing(roll) if choice.id == INSTEAD else roll, answers={**roll.answers, choice.id: option.id}
    )
    return Did(f"Chose {option.label}", roll.id)


def reroll(draft: Draft, command: commands.Reroll) -> Did:
    roll = _own_roll(draft, command.roll)
    if command.free and not draft.seat.is_gm:
        raise Forbidden("Only the GM grants a free reroll. Ask the GM.")
    if not roll.live or not roll.handfuls or not (roll.verdict.may_reroll or command.free):
        raise Conflict("A Hero Point rerolls a failure once, before its Wild Die option is chosen.")
    if not command.free:
        need_points(draft, roll.verdict.roller, 1)
    last = list(chains.attempts(draft, roll))[-1]
    again = draft.new_roll(
        replace(roll.label, total=None),
        secret=roll.veil != "open",
        facts=replace(roll.facts, sheets=tuple(_with_uses(draft, sheet) for sheet in roll.facts.sheets)),
        parent=roll.parent,
        step=roll.step,
        lead=roll.lead,
        task=roll.task,
        children={step: number for step, number in roll.children.items() if step == RIVAL},
        rivals=roll.rivals,
        origin=roll.id,
        attempt=roll.attempt + 1,
        prepared=True,
        paid=not command.free,
    )
    draft.put(last, reroll=again.id)
    draft.ask(again)
    return Did("Rerolled" if command.free else "Spent a Hero Point to reroll", again.id)


def _with_uses(draft: Draft, then: Sheet) -> Sheet:
    """What the first attempt used up, such as Lucky, stays used."""
    return replace(then, used=(draft.find_sheet(then.id) or then).used)


def repeat(draft: Draft, command: commands.Repeat) -> Did:
    roll = draft.roll(command.roll)
    while parent := draft.find_roll(roll.parent):
        roll = parent
    roll = _own_roll(draft, roll.id) if not draft.seat.is_gm else roll
    # Secrecy lasts for one roll, but a DN that was hidden must not be shown by repeating it.
    secrecy = "open" if roll.veil == "open" else roll.label.secrecy
    again = draft.new_roll(replace(roll.label, double=False, total=None, secrecy=secrecy), prepared=True)
    draft.ask(again)
    return Did(f"Repeated {roll.verdict.title}", again.id)


def oppose(draft: Draft, command: commands.Oppose) -> Did:
    first, second = draft.roll(command.versus), draft.roll(command.roll)
    linked = any(chains.rivals_of(draft, roll) or roll.parent or not roll.live for roll in (first, second))
    if linked or first.id in (roll.id for roll in chains.family(draft, second)):
        raise Conflict("One of those rolls is already part of a contest or a chain. Pick two plain rolls.")
    label = GAMES[first.game].tidy_label(replace(first.label, kind="opposed"), first.label, first.facts.rules)
    draft.put(first, label=label, children={**first.children, RIVAL: second.id})
    draft.put(second, parent=first.id, step=RIVAL, lead=Label(secrecy=label.secrecy))
    return Did("Opposed two rolls", second.id)


def reveal(draft: Draft, command: commands.Reveal) -> Did:
    roll = draft.roll(command.roll)
    if roll.veil == "open":
        raise Conflict("That roll is already public.")
    for each in chains.family(draft, roll):
        if command.effects_only:
            draft.put(each, released=True)
        else:
            draft.put(each, label=replace(each.label, secrecy="open"))
    return Did("Applied a secret roll's effects" if command.effects_only else "Revealed a roll", roll.id)
