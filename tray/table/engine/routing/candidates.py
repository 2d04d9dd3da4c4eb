"""The rolls that a throw could be meant for. Nothing here changes the game."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from tray.rules import MAX_DICE
from tray.table.model.dice import BEFORE_THE_VERDICT, Handful, counted
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Sheet, answering_to
from tray.table.model.verdicts import FollowUpRoll, Need, Prospect

MOST_THROWS = 100


class Candidate(NamedTuple):
    """A roll that waits for dice or, with a `prospect`, one whose open question could lead to them."""

    roll: Roll
    need: Need
    prospect: Prospect | None = None

    @property
    def step(self) -> FollowUpRoll | None:
        """The step that the throw would be, ahead of the answer that calls for it."""
        return self.prospect.step if self.prospect else None

    @property
    def title(self) -> str:
        """The title of the roll that the throw would be part of."""
        return self.prospect.title if self.prospect else self.roll.title

    @property
    def rollers(self) -> set[int]:
        """The sheets whose dice it waits for: one, a vehicle and its crewman, or none if any will do."""
        if self.step and self.step.label.who != self.roll.label.who:
            return set(filter(None, (self.step.label.who,)))
        return self.roll.rollers

    @property
    def secret(self) -> bool:
        """Whether dice that are meant for it must be kept from the players."""
        hides_dice = self.prospect or self.need.role not in BEFORE_THE_VERDICT
        return self.roll.veil == "all" or (self.roll.veil == "dn" and bool(hides_dice))

    @property
    def is_the_trays(self) -> bool:
        """Whether the tray will throw it, once it is fired or its question is answered."""
        roll = self.roll
        own = not self.step or self.step.label.who == roll.label.who
        return roll.left_to_tray and own and roll.veil == "open" and bool(roll.remembered or self.need.dice)

    def fits(self, handful: Handful) -> bool:
        """Whether it needs exactly as many dice as these, and can take them."""
        return (
            self.need.dice == len(handful.thrown)
            and self._has_room(handful)
            and not self._awaited_die_still_lies(handful)
        )

    def takes_any(self, handful: Handful) -> bool:
        """Whether the size of its pool is unknown, so that any number of dice will do."""
        return self.need.dice is None and self._has_room(handful)

    def takes_with_a_query(self, handful: Handful) -> bool:
        """Whether it takes a wrong number of dice, and queries the count.

        It does if someone has prepared it, or if these could be the first handful of its pool.
        """
        lacking = not self.need.exact and len(handful.thrown) < (self.need.dice or 0)
        return (lacking or self.roll.tapped) and self._has_room(handful)

    def could_take(self, handful: Handful) -> bool:
        """Whether the throw fits, or would be taken with an unknown or a queried count."""
        return self.fits(handful) or self.takes_any(handful) or self.takes_with_a_query(handful)

    def is_open_to(self, handful: Handful) -> bool:
        """A player's own dice are for their own rolls alone, and for none that is secret."""
        return not handful.sent_by or (handful.sent_by in self.rollers and not self.secret)

    def _has_room(self, handful: Handful) -> bool:
        return self.is_open_to(handful) and (bool(self.step) or not overflows(self.roll, handful))

    def _awaited_die_still_lies(self, handful: Handful) -> bool:
        """Whether the die to be thrown again has not been picked up. The throw is then someone else's."""
        wild_again = self.need.role == "lucky" or (self.prospect and not self.step)
        awaited = [
            each.die
            for each in counted(self.roll.handfuls)
            if each.address in self.need.replaces or (wild_again and each.wild)
        ]
        leftovers = [die for die in handful.dice if die.out == "leftover"]
        return bool(awaited) and all(any(each.lies_at(die) for each in leftovers) for die in awaited)


def candidates_of(rolls: Iterable[Roll]) -> list[Candidate]:
    """What each of `rolls` waits for, or could wait for once its question is answered, in their order.

    A step that has been thrown early is left out, since it is a roll of its own by now.
    """
    found = []
    for roll in rolls:
        if roll.live and roll.verdict.need:
            found.append(Candidate(roll, roll.verdict.need))
        found += [
            Candidate(roll, each.need, each)
            for each in roll.prospects
            if not (each.step and each.step.step in roll.children)
        ]
    return found


def overflows(roll: Roll, handful: Handful) -> bool:
    """Whether the roll would pass its limits with this throw."""
    dice = sum(len(each.thrown) for each in (*roll.handfuls, handful))
    return dice > MAX_DICE or len(roll.handfuls) >= MOST_THROWS


def as_one_throw(roll: Roll) -> Handful:
    """The dice of an unnamed roll, of which a cocked one may have been thrown again.

    An explosion that has joined it since is no part of the throw.
    """
    first, *later = roll.handfuls
    return replace(first, dice=tuple(each.die for each in counted(roll.handfuls, "pool"))) if later else first


def owner_of(handful: Handful, sheets: Iterable[Sheet]) -> int | None:
    """The sheet whose player sent these dice, or as whose they were taught."""
    if handful.sent_by:
        return handful.sent_by
    owners = answering_to(handful.owner, sheets) if handful.owner else []
    return owners[0].id if owners else None


def open_to(candidates: Iterable[Candidate], owner: int | None) -> list[Candidate]:
    """The candidates that dice of this `owner` could join.

    Taught dice never join another person's roll, and no real dice join a roll that the tray throws.
    """
    return [
        each
        for each in candidates
        if owner is None or owner in each.rollers or not each.rollers
        if not each.is_the_trays
    ]


def awaited_since(roll: Roll, find_roll: Callable[[int | None], Roll | None]) -> int:
    """The entry after which a throw could have been meant for this roll."""
    while not roll.thrown and roll.prompted and (parent := find_roll(roll.parent)):
        roll = parent
    # A Wild 6 may have been thrown again before anyone said that its pool lacks dice.
    short = roll.verdict.need and roll.verdict.need.role == "pool"
    throws = (each.throw for each in roll.handfuls if not (short and each.role == "again"))
    return max(throws, default=roll.place)


def likeliest(candidates: list[Candidate], handful: Handful, players: Collection[int]) -> list[Candidate]:
    """The candidates that the throw is most likely meant for. More than one means that it must be held.

    `players` are the ids of the players' characters.
    """
    # Whoever types a throw has the prompt before them. Whoever throws real dice may not.
    typed = all(die.source != "camera" for die in handful.dice)

    def firsts(found: Iterable[Candidate]) -> list[Candidate]:
        """Of rolls that are announced one after another, only the first counts."""
        sequences: dict[object, Candidate] = {}
        for each in found:
            in_turn = typed or each.roll.due
            sequences.setdefault(
                (each.roll.batch, None if in_turn else frozenset(each.rollers & {*players})), each
            )
        return list(sequences.values())

    under_way = [each for each in candidates if not _is_passed_over(each, candidates)]
    for among in (under_way, candidates):
        if fitting := firsts(each for each in among if each.fits(handful)):
            return fitting
        if open_ended := firsts(each for each in among if each.takes_any(handful)):
            # Players who have only tapped their names throw in that order.
            return open_ended[:1] if all(each.roll.tapped for each in open_ended) else open_ended
        sole = firsts(among)
        if len(sole) == 1 and sole[0].takes_with_a_query(handful):
            return sole
    return []


def _is_passed_over(candidate: Candidate, candidates: list[Candidate]) -> bool:
    """Whether it gives way to a roll that is under way, as unthrown initiative and a further shot do."""
    roll = candidate.roll
    if roll.remembered and roll.tapped:
        return any(each.roll.batch == roll.batch and not each.roll.tapped for each in candidates)
    others = (each.roll for each in candidates if each.roll.batch != roll.batch)
    return bool(roll.rivals) and not roll.thrown and any(each.thrown or each.parent for each in others)


def fits_anothers_roll(
    roll: Roll,
    candidates: Iterable[Candidate],
    sheet: int | None,
    find_roll: Callable[[int | None], Roll | None],
) -> bool:
    """Whether an unnamed throw fits the roll of someone other than `sheet`, which waited when it landed."""
    others = (
        each for each in candidates if each.rollers and sheet not in each.rollers and each.roll.id != roll.id
    )
    return any(
        each.fits(as_one_throw(roll)) and awaited_since(each.roll, find_roll) < roll.place for each in others
    )
