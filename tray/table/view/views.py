"""What a screen is sent. It holds all that a page draws and every tap on offer, so pages need no rule."""

from typing import Annotated, Any, Literal

import msgspec

from tray.table.model.campaign import Freedom
from tray.table.model.dice import Role, Source
from tray.table.model.fields import GameName, shaped_like
from tray.table.model.house import Setting
from tray.table.model.labels import Secrecy
from tray.table.model.picks import Pick, Picker, Rung, Summary
from tray.table.model.verdicts import Event


class _View(msgspec.Struct, frozen=True):
    pass


class Action(_View, frozen=True):
    """A button. Tapping it posts `command` as it is. `odds` is the chance of success that it gives."""

    id: str
    label: str
    command: dict[str, Any]
    detail: str = ""
    odds: float | None = None


class Named(_View, frozen=True):
    id: int
    name: str


class DieView(_View, frozen=True):
    """Commands name a die by its index in the roll's `dice`. It lies in the photo of the throw `throw`."""

    face: int
    wild: bool
    counts: bool
    out: Literal["leftover", "suspect", "removed", "rethrown", "unused"] | None
    role: Role
    source: Source
    throw: int
    doubt: str | None
    colour: str
    tint: str
    x: int | None
    y: int | None
    size: int
    angle: int


class ThrowView(_View, frozen=True):
    """`photo` is a path on this server. Dice are placed in its `width` by `height`, however it is scaled."""

    photo: str | None
    width: int
    height: int


class DoubtView(_View, frozen=True):
    die: int | None
    advice: str


class NeedView(_View, frozen=True):
    """What to throw. Unless `expected`, the roll is parked, and no throw joins it by itself."""

    prompt: str
    dice: int | None
    expected: bool


class ChoiceView(_View, frozen=True):
    """`options` is empty unless this seat may answer."""

    id: str
    prompt: str
    chooser: Literal["player", "gm"]
    whose: str
    options: tuple[Action, ...]


class RollView(_View, frozen=True):
    """`wild` and `total` are best guesses unless `sure`. `held` says that `effects` have not applied yet.

    `versus` lists the rolls that it is set against, and `parent` the step before it in a chain. `whose` is
    set on a held throw, and asks whose dice they are. `result` is the `headline` without the Wild event.
    """

    id: int
    total: int
    wild: Event | None
    sure: bool
    state: Literal["waiting", "throwing", "doubt", "choosing", "done", "struck"]
    game: GameName
    session: int
    at: str
    kind: str
    title: str
    who: Named | None
    targets: tuple[Named, ...]
    label: Annotated[dict[str, Any], shaped_like("Label")]
    secrecy: Secrecy
    code: str | None
    parts: tuple[str, ...]
    dice: tuple[DieView, ...]
    throws: tuple[ThrowView, ...]
    doubts: tuple[DoubtView, ...]
    dn: int | None
    degree: str | None
    succeeded: bool | None
    headline: str
    result: str
    working: str
    strip: tuple[Rung, ...]
    odds: float | None
    need: NeedView | None
    choice: ChoiceView | None
    whose: ChoiceView | None
    notes: tuple[str, ...]
    effects: tuple[str, ...]
    held: bool
    flag: str
    parent: int | None
    versus: tuple[int, ...]
    rerolls: int | None
    actions: tuple[Action, ...]
    pickers: tuple[Picker, ...]


class SheetView(_View, frozen=True):
    """Of an NPC, a player gets only the name."""

    id: int
    name: str
    kind: str
    side: str
    sheet: Annotated[dict[str, Any], shaped_like("Sheet")] | None
    summary: Summary
    actions: tuple[Action, ...]


class Turn(_View, frozen=True):
    """`total` is null until that side has thrown."""

    name: str
    total: int | None
    roll: int


class CampaignState(_View, frozen=True):
    """`scene` holds the game's own counters. With `ended`, the last session is over and this one to come."""

    id: int
    name: str
    game: GameName
    session: int
    round: int
    paused: bool
    scene: dict[str, Any]
    order: tuple[Turn, ...]
    actions: tuple[Action, ...]
    ended: bool
    players_may: Freedom


class EncounterView(_View, frozen=True):
    """In `members`, a group's first sheet stands for all of it. The campaign's `actions` start it."""

    id: int
    name: str
    members: tuple[int, ...]
    played: bool


class Storage(_View, frozen=True):
    """`problem` lasts while nothing is `saved`. `notice` tells of a damaged journal."""

    saved: bool
    problem: str
    notice: str


class TableView(_View, frozen=True):
    """`next` is the roll that the next throw joins, and `pickers` prepare a new one. `rolls` is newest first.

    `held` throws wait to be named, oldest first.
    `open` rolls want a choice, dice or a look. `secrets` are not yet revealed. `log` is what can be undone,
    latest first. `secrets`, `log`, `redo`, `campaigns`, `archived` and `encounters` are for the GM alone.
    """

    campaign: CampaignState
    sheets: tuple[SheetView, ...]
    next: RollView | None
    pickers: tuple[Picker, ...]
    rolls: tuple[RollView, ...]
    held: tuple[RollView, ...]
    open: tuple[RollView, ...]
    secrets: tuple[RollView, ...]
    log: tuple[Action, ...]
    redo: Action | None
    campaigns: tuple[Action, ...]
    archived: tuple[Action, ...]
    encounters: tuple[EncounterView, ...]
    storage: Storage


class Rulebook(_View, frozen=True):
    """The campaign's house rules, and lists from which to fill in a sheet."""

    game: GameName
    title: str
    settings: tuple[Setting, ...]
    lists: dict[str, tuple[Pick, ...]]
