"""Keeps sheets and scene as they would be if every roll had been right from the moment that its dice landed.

Rolls take effect in the order of their dice, with the deeds between them. When a roll's effects change, all
since is wound back and played again.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from tray.table.engine import chains, effects
from tray.table.engine.deeds import TIMELINE_ENTRIES, start_of_timeline
from tray.table.engine.draft import Draft
from tray.table.engine.judging import verdict_of
from tray.table.model.campaign import Campaign
from tray.table.model.changes import Change, Deed, difference, made_again, taken_back
from tray.table.model.game import Upkeep
from tray.table.model.labels import Label
from tray.table.model.rolls import Facts, Roll
from tray.table.model.sheets import Sheet
from tray.table.model.values import Record
from tray.table.model.verdicts import Applied, Effect, Verdict
from tray.table.store.rows import Key


class _Phase(IntEnum):
    """A roll looks at the sheets before it changes them."""

    LOOKS = 0
    CHANGES = 1


class _Moment(NamedTuple):
    """One step of a replay: a deed, or one phase of a roll. They sort by place, phase and id."""

    place: int
    phase: _Phase
    id: int
    record: Roll | Deed

    @property
    def changes(self) -> list[Change]:
        if isinstance(self.record, Deed):
            return list(self.record.changes)
        played = _played(self.record) if self.phase is _Phase.CHANGES else ()
        return [change for each in played for change in each.changes]


def _played(roll: Roll) -> list[Applied]:
    return [each for each in roll.applied if not effects.is_payment(each.effect)]


def _wanted(roll: Roll) -> list[Effect]:
    return [each for each in effects.due(roll) if not effects.is_payment(each)]


def with_payments_made(draft: Draft, roll: Roll) -> Roll:
    """Takes the points that the roll costs. If it is too old to replay, updates all its effects too."""
    too_old = roll.place < start_of_timeline(draft)
    return effects.update_effects(draft, roll, lambda effect: too_old or effects.is_payment(effect))


def is_behind(draft: Draft, roll: Roll) -> bool:
    """Whether the effects that the roll has applied differ from those that its verdict now calls for."""
    return roll.place >= start_of_timeline(draft) and _wanted(roll) != [each.effect for each in _played(roll)]


def _moments(draft: Draft, since: int, also: Iterable[Roll]) -> list[_Moment]:
    rolls = {roll.id: roll for roll in (*also, *draft.recent(TIMELINE_ENTRIES, since=since))}
    rolls |= {each.id: each for roll in list(rolls.values()) for each in chains.rivals_of(draft, roll)}
    moments = [
        _Moment(deed.place, _Phase.CHANGES, deed.id, deed)
        for deed in draft.deeds()
        if deed.place >= since and deed.campaign == draft.campaign_id
    ]
    for roll in rolls.values():
        # A contest is decided by the last side's dice.
        decided = max(
            each.place for each in (roll, *chains.rivals_of(draft, roll)) if each.thrown or each is roll
        )
        moments += [
            _Moment(roll.place, _Phase.LOOKS, roll.id, roll),
            _Moment(decided, _Phase.CHANGES, roll.id, roll),
        ]
    return sorted((moment for moment in moments if moment.place >= since), key=lambda moment: moment[:3])


def sheet_then(draft: Draft, number: int, roll: Roll) -> Sheet | None:
    """A sheet as `roll` would have seen it.

    What the GM has only filled in since is taken to have been there.
    """
    sheet = draft.find_sheet(number)
    if not sheet or not roll.thrown or (roll.place == draft.head.entry and not roll.applied):
        return sheet
    moments = _moments(draft, max(roll.place, start_of_timeline(draft)), [roll])
    if roll.place < start_of_timeline(draft):
        moments.insert(0, _Moment(roll.place, _Phase.CHANGES, roll.id, roll))
    mine = [
        (moment, each)
        for moment in moments
        for each in moment.changes
        if (each.shelf, each.id) == ("sheet", number)
    ]
    in_play = {
        each.path for moment, each in mine if not (isinstance(moment.record, Deed) and moment.record.by_hand)
    }
    return taken_back(sheet, [each for _, each in mine if each.path in in_play])[0]


def catch_up(draft: Draft, behind: list[Roll]) -> list[int]:
    """Plays the game again from the first of `behind`. Returns the rolls that must now be judged anew."""
    return _Replay(draft, _moments(draft, min(roll.place for roll in behind), behind)).play()


class _Replay:
    """Follows each record along two tracks: as it `was` played, and as it is played `now`."""

    def __init__(self, draft: Draft, moments: list[_Moment]) -> None:
        self.draft, self.moments = draft, moments
        self.was: dict[Key, Record] = {}
        self.pinned: set[tuple[Key, str]] = set()
        """The fields that something unknown has changed, and that must therefore stay as they are."""
        self.after = [self._wind_back(moment) for moment in reversed(moments)][::-1]
        self.now = dict(self.was)
        self.to_judge: list[int] = []

    def _wind_back(self, moment: _Moment) -> dict[Key, Record]:
        """Takes the moment's changes off `was`. Returns the records that it changed, as it had left them."""
        by_record, after = defaultdict(list), {}
        for change in moment.changes:
            by_record[change.shelf, change.id].append(change)
        for key, changes in by_record.items():
            if record := self._record_on(self.was, key):
                after[key] = record
                self.was[key], stuck = taken_back(record, changes)
                self.pinned |= {(key, change.path[0]) for change in stuck}
        return after

    def _record_on(self, track: dict[Key, Record], key: Key) -> Record | None:
        return track.get(key) or self.draft.get(*key)

    def play(self) -> list[int]:
        for moment, after in zip(self.moments, self.after, strict=True):
            differing = {key for key, record in self.now.items() if record != self._record_on(self.was, key)}
            if isinstance(moment.record, Deed):
                self._do_again(moment.record, differing, after)
            elif roll := self.draft.find_roll(moment.id):
                if moment.phase is _Phase.LOOKS:
                    self._look_again(roll, differing)
                else:
                    self._apply_again(roll, differing, after)
            self.was |= after
        for key, record in self.now.items():
            current = self.draft.get(*key)
            self.draft.put(record, **{name: getattr(current, name) for at, name in self.pinned if at == key})
        return self.to_judge

    def _change(self, key: Key, how: Callable[[Record], Record]) -> tuple[Change, ...]:
        before = self._record_on(self.now, key)
        if not before:
            return ()
        self.now[key] = how(before)
        return tuple(difference(before, self.now[key]))

    def _affect(self, effect: Effect) -> tuple[Change, ...]:
        key = effects.target_of(self.draft, effect)
        return self._change(key, lambda record: effects.affected(self.draft, record, effect))

    def _apply_again(self, roll: Roll, differing: set[Key], after: dict[Key, Record]) -> None:
        wanted, behind = _wanted(roll), is_behind(self.draft, roll)
        if not behind and differing.isdisjoint(effects.target_of(self.draft, each) for each in wanted):
            self.now |= after
            return
        played = [Applied(effect, self._affect(effect)) for effect in wanted]
        touched = {((c.shelf, c.id), c.path[0]) for each in (*played, *_played(roll)) for c in each.changes}
        payments = [each for each in roll.applied if effects.is_payment(each.effect)]
        flag = effects.STUCK if behind and touched & self.pinned else roll.flag
        self.draft.put(roll, applied=(*payments, *played), flag=flag)

    def _do_again(self, deed: Deed, differing: set[Key], after: dict[Key, Record]) -> None:
        changes = [each for each in deed.changes if (each.shelf, each.id) not in differing]
        if deed.upkeep and differing:
            old, new = self._upkeep(deed, self.was), self._upkeep(deed, self.now)
            self._prompt_again(deed, list(old.prompts), list(new.prompts))
            for effect in new.effects:
                changes += self._affect(effect) if effects.target_of(self.draft, effect) in differing else ()
        for each in deed.intent:
            if (key := (each.shelf, each.id)) in differing:
                changes += self._change(key, partial(made_again, change=each))
        self.now |= {key: record for key, record in after.items() if key not in differing}
        if differing:
            self.draft.put(deed, changes=tuple(changes))

    def _upkeep(self, deed: Deed, track: dict[Key, Record]) -> Upkeep:
        campaign = track.get(("campaign", deed.campaign), self.draft.campaign)
        sheets = [track.get(("sheet", sheet.id), sheet) for sheet in self.draft.sheets()]
        return self.draft.game.comes_due(deed.upkeep, replace(campaign, round=deed.round), sheets)

    def _prompt_again(self, deed: Deed, old: list[Label], new: list[Label]) -> None:
        """A roll that came due with the round, such as a death check, may now be due or no longer."""
        for label in (each for each in (*old, *new) if (each in old) != (each in new)):
            rolls = (
                *self.draft.recent(TIMELINE_ENTRIES, since=deed.place),
                *self.draft.recent(TIMELINE_ENTRIES, "open"),
            )
            made = (each for each in rolls if each.due and each.batch == deed.place)
            roll = next((each for each in made if _is_about_the_same(each.label, label)), None)
            if roll:
                gone = label in old
                self.to_judge.append(self.draft.put(roll, orphan=gone, discarded=gone and not roll.thrown).id)
            elif label in new:
                self.to_judge.append(chains.prompt_due_roll(self.draft, label, batch=deed.place).id)

    def _look_again(self, roll: Roll, differing: set[Key]) -> None:
        """Updates the sheets that a roll saw. If its dice would then not fit, it is flagged instead."""
        scene: Key = ("campaign", roll.campaign)
        if not roll.listed or differing.isdisjoint(
            (scene, *(("sheet", each.id) for each in roll.facts.sheets))
        ):
            return
        facts: Facts = Facts(
            self._updated_snapshot(roll.facts.scene, scene),
            tuple(self._updated_snapshot(each, ("sheet", each.id)) for each in roll.facts.sheets),
        )
        mended = replace(roll, facts=facts, flag="" if roll.flag == effects.OUTDATED else roll.flag)
        if _dice_do_not_fit(verdict_of(self.draft, mended)) and not _dice_do_not_fit(roll.verdict):
            mended = replace(roll, flag=effects.OUTDATED)
        if mended != roll:
            self.to_judge.append(self.draft.put(mended).id)

    def _updated_snapshot(self, snapshot: Any, key: Key) -> Any:
        """A roll's snapshot of a record, with whatever differs between the tracks."""
        was, now = (self._record_on(track, key) for track in (self.was, self.now))
        if not isinstance(was, Sheet | Campaign) or not isinstance(now, Sheet | Campaign):
            return snapshot
        for change in difference(was.snapshot(), now.snapshot()):
            # Payments are not wound back, so of points only the difference is known.
            relative = change.path[0] in self.draft.game.sheet.PURSES
            value = getattr(now, change.path[0])
            snapshot = (
                made_again(snapshot, change) if relative else replace(snapshot, **{change.path[0]: value})
            )
        return snapshot


def _is_about_the_same(one: Label, other: Label) -> bool:
    return (one.kind, one.named) == (other.kind, other.named)


def _dice_do_not_fit(verdict: Verdict) -> bool:
    return bool(
        (verdict.need and verdict.need.role == "pool") or (verdict.choice and verdict.choice.about_dice)
    )
