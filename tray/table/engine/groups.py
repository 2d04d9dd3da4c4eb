"""A group is several sheets that are alike in all but their condition. There is no template among them."""

from collections.abc import Collection

from msgspec.structs import replace

from tray.table.engine.draft import Draft
from tray.table.engine.naming import member_name, singular
from tray.table.model.errors import Invalid
from tray.table.model.fields import tidy
from tray.table.model.sheets import MOST_SHEETS, Sheet, members_of


def put_edited(draft: Draft, old: Sheet, new: Sheet, typed: Collection[str]) -> str:
    """Stores an edited sheet, and makes its group follow. Returns the name of what has changed.

    `typed` names the fields that were set. They hold for every member, even where this one had them already.
    """
    if not old.group and new.count == 1:
        return draft.put(new, group=0, group_name="").name
    if new.kind == "character":
        raise Invalid("A player's character is one person. Make it an NPC, or set the count to 1.")
    changed = {name for name in new.settable() if getattr(old, name) != getattr(new, name)}
    before = members_of(old, draft.sheets())
    members = [_member_after_edit(each, new, {*typed, *changed}) for each in before]
    for extra in members[new.count :]:
        draft.drop(extra)
    members = members[: new.count]
    members += _new_members(draft, new, members, as_typed=not old.name)
    name = _group_name(old, new)
    for number, member in enumerate(members, 1):
        if new.count == 1:
            placed = replace(member, name=singular(name), group=0, group_name="")
        else:
            placed = replace(member, name=member_name(name, number), group=members[0].id, group_name=name)
        was = next((each for each in before if each.id == member.id), placed)
        draft.put(placed.following(was), count=new.count)
    only_its_own = all(each in new.OWN - {"name"} for each in changed if each not in new.CONDITION)
    return old.name if changed and only_its_own else name


def _group_name(old: Sheet, new: Sheet) -> str:
    if new.name != old.name:
        return new.name
    return tidy(new.group_name) or old.group_name or new.name


def _member_after_edit(member: Sheet, edited: Sheet, fields: Collection[str]) -> Sheet:
    """`member` with the edit's shared `fields`. One who was unharmed stays so, even if life points rise."""
    if member.id == edited.id:
        now = replace(edited, former_names=member.former_names)
        harmed = edited.in_condition_of(member) != edited
    else:
        shared = (name for name in edited.settable() if name in fields and name not in edited.OWN)
        now = replace(member, **{name: getattr(edited, name) for name in shared}).in_condition_of(member)
        harmed = False
    return now if harmed or member != member.fresh() else now.fresh()


def _new_members(draft: Draft, edited: Sheet, members: list[Sheet], *, as_typed: bool) -> list[Sheet]:
    """The sheets that a higher count adds. In a new group they are `as_typed`, and otherwise unharmed."""
    wanted = edited.count - len(members)
    if len({each.id for each in (*draft.sheets(), edited)}) + wanted > MOST_SHEETS:
        raise Invalid(f"A campaign holds at most {MOST_SHEETS} sheets, one for each member. Remove some.")
    model = replace(
        (edited if as_typed else edited.fresh()).unattached(), away=all(each.away for each in members)
    )
    return [replace(model, id=draft.new_id("sheet")) for _ in range(wanted)]
