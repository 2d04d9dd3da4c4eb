"""A change to a roll's label, in words for the undo button."""

from tray.complaints import spoken
from tray.table.engine.draft import Draft
from tray.table.model.labels import Label
from tray.table.model.picks import Pick
from tray.table.model.rolls import Roll


def label_in_words(draft: Draft, roll: Roll | None, label: Label, said: list[str]) -> str:
    """What was set, in the words of the buttons. What was cleared is named only if that is all."""
    said = [field for field in said if field in label.settable()]
    given = [field for field in said if getattr(label, field) != getattr(type(label)(), field)]
    tapped = roll or draft.game.blank_roll(draft.campaign)
    offered = draft.game.pickers(tapped, draft.find_sheet(tapped.label.who or label.who), ())
    buttons = {each.field: each.options for each in offered}
    words = ", ".join(_field_in_words(draft, label, field, buttons.get(field, ())) for field in given or said)
    return words[:1].upper() + words[1:] or "Set up a roll"


def _field_in_words(draft: Draft, label: Label, field: str, buttons: tuple[Pick, ...]) -> str:
    value, name = getattr(label, field), spoken(field, label.WORDS)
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
    return " and ".join(
        next((pick.label for pick in buttons if pick.value == each), str(each).replace("_", " "))
        for each in ([value] if isinstance(value, str) else value)
    )
