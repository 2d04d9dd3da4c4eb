"""How rolls are linked: steps of a chain, sides of a contest, and rerolls."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tray.table.engine.draft import Draft
from tray.table.model.labels import Label
from tray.table.model.rolls import Roll
from tray.table.model.verdicts import RIVAL, FollowUpRoll


def attempts(draft: Draft, roll: Roll | None) -> Iterator[Roll]:
    """A roll and its rerolls, in order."""
    while roll:
        yield roll
        roll = draft.find_roll(roll.reroll)


def standing(draft: Draft, number: int | None) -> Roll | None:
    """The latest attempt at a roll that has not been discarded."""
    kept = [each for each in attempts(draft, draft.find_roll(number)) if not each.discarded]
    return kept[-1] if kept else None


def parent_of(draft: Draft, roll: Roll) -> Roll | None:
    """The roll that called for this one. For the second side of a contest, that roll's latest attempt."""
    return standing(draft, roll.parent) if roll.step == RIVAL else draft.find_roll(roll.parent)


def rival_ids(roll: Roll) -> tuple[int, ...]:
    """The other side of an opposed roll, or else the other initiative rolls of the round."""
    other = roll.parent if roll.step == RIVAL else roll.children.get(RIVAL)
    return roll.rivals if other is None else (other,)


def rivals_of(draft: Draft, roll: Roll) -> tuple[Roll, ...]:
    """The latest attempt of each rival. A second side that is no longer called for has none, and is none."""
    if roll.step == RIVAL and not roll.called_as:
        return ()
    rivals = (standing(draft, number) for number in rival_ids(roll))
    return tuple(rival for rival in rivals if rival and (rival.step != RIVAL or rival.called_as))


def follow_ups_of(roll: Roll | None) -> dict[str, FollowUpRoll]:
    """The rolls that it now calls for, by step."""
    calling = roll and roll.live and not roll.orphan
    return {each.step: each for each in roll.verdict.follow_ups} if roll and calling else {}


def neighbours(draft: Draft, roll: Roll) -> Iterator[Roll]:
    """The rolls whose verdicts can depend on this one."""
    for number in (roll.origin, *rival_ids(roll), *roll.children.values()):
        yield from (each for each in attempts(draft, draft.find_roll(number)) if each.id != roll.id)
    yield from attempts(draft, draft.find_roll(roll.reroll))


def family(draft: Draft, roll: Roll) -> list[Roll]:
    """Every roll linked to this one, however far."""
    found = {roll.id: roll}
    todo = [roll]
    while todo:
        each = todo.pop()
        for linked in (*neighbours(draft, each), draft.find_roll(each.parent)):
            if linked and linked.id not in found:
                found[linked.id] = linked
                todo.append(linked)
    return list(found.values())


def prompt_due_roll(draft: Draft, label: Label, **fields: Any) -> Roll:
    """Prepares a roll that has come due with the round or the scene, and not from another roll."""
    # Even the prompt would tell of an NPC whom the players have not met.
    secret = any(sheet and not sheet.known for sheet in map(draft.find_sheet, label.named))
    return draft.new_roll(
        replace(label, secrecy="all") if secret else label, prepared=True, due=True, **fields
    )


def new_step(draft: Draft, parent: Roll, follow_up: FollowUpRoll) -> Roll:
    """The roll for one of `parent`'s steps. The caller lists it among the parent's children."""
    return draft.new_roll(
        follow_up.label,
        secret=parent.veil != "open" and follow_up.step != RIVAL,
        prepared=True,
        parent=parent.id,
        step=follow_up.step,
        called_as=follow_up.label,
        session=parent.session,
        batch=parent.batch,
    )
