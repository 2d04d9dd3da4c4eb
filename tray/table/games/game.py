"""What the table asks of a game. Every answer is a pure function of what is passed in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from tray import rules
from tray.rules import label
from tray.table.campaign import Campaign, GameName
from tray.table.changes import plain
from tray.table.errors import Invalid
from tray.table.fields import slug
from tray.table.labels import Label
from tray.table.rolls import Roll
from tray.table.sheets import Sheet
from tray.table.verdicts import Choice, Effect, Lead, Option, Verdict
from tray.table.views import Pick, Picker, Rung, Summary

Rules = dict[str, Any]
Shortcut = tuple[str, str, dict[str, Any]]
"""A button on a sheet: its id, its words, and the fields that it sets."""


class Case(NamedTuple):
    """A roll, the rolls that it is set against, and the party."""

    roll: Roll
    rivals: tuple[Roll, ...] = ()
    party: tuple[Sheet, ...] = ()


class Due(NamedTuple):
    """What a new round, the end of a fight or a new session brings."""

    effects: Iterable[Effect] = ()
    prompts: Iterable[Lead] = ()
    initiative: tuple[Label, ...] = ()


@dataclass(frozen=True, slots=True)
class Game:
    name: GameName
    title: str
    house: type
    opposed: bool

    judge: Callable[[Case], Verdict]
    """Never raises: what the rules cannot settle becomes a note."""
    affect: Callable[[Sheet, Effect, Rules], Sheet]
    advance: Callable[[str, Campaign, list[Sheet]], Due]
    scene_prompts: Callable[[Campaign, Campaign], tuple[Lead, ...]]
    """The rolls that are due when the GM sets the scene from one to the other."""
    calm: Callable[[Sheet, Campaign], tuple[Effect, ...]]

    tidy_label: Callable[[Label, Label, Rules], Label]
    """Takes the new label and the old. Raises, as do the next two, if something is wrong."""
    sheet_fields: Callable[[Mapping[str, Any], bool, Rules], dict[str, Any]]
    """Typed fields as a sheet stores them; the flag says that the sheet is new."""
    tidy_sheet: Callable[[Sheet], Sheet]

    odds: Callable[[Roll, str | None], float | None]
    """The chance of success: before the throw, or with an option's id or "reroll"."""
    strip: Callable[[Roll], tuple[Rung, ...]]
    pickers: Callable[[Roll, Sheet | None, tuple[Pick, ...]], tuple[Picker, ...]]
    """Takes the roller's sheet and the possible targets."""
    summary: Callable[[Sheet, Rules], Summary]
    shortcuts: Callable[[Sheet, Rules], list[Shortcut]]
    lists: Callable[[Rules], dict[str, tuple[Pick, ...]]]


def picks(names: Iterable[str]) -> tuple[Pick, ...]:
    return _picks(tuple(names))


@cache
def _picks(names: tuple[str, ...]) -> tuple[Pick, ...]:
    return tuple(Pick(name, label(name)) for name in names)


def numbers(values: Iterable[int]) -> tuple[Pick, ...]:
    return tuple(Pick(value, str(value)) for value in values)


def asked(choice: rules.Choice, costs: Mapping[str, int] | None = None) -> Choice:
    """A choice of the rules, with the Hero Points that its options cost."""
    options = (
        Option(each.id, each.label, each.detail, (costs or {}).get(each.id, 0)) for each in choice.options
    )
    return Choice(choice.id, choice.chooser, choice.prompt, tuple(options))


def one_of(typed: str, names: Iterable[str], what: str) -> str:
    names = list(names)
    if slug(typed) not in names:
        raise Invalid(f"There is no {what} called {typed[:40]!r}. Use one of: {', '.join(names)}.")
    return slug(typed)


def ready_made(items: object, presets: Mapping[str, Any], what: str) -> object:
    """A typed list in which a name stands for the ready-made thing of that name."""
    if not isinstance(items, list | tuple):
        return items
    return [plain(presets[one_of(item, presets, what)]) if isinstance(item, str) else item for item in items]
