"""Rolls against other rolls: opposed pairs and initiative."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tray.rules.carbon_grey.checks import Lucky, Outcome, Standing, Use, check, opposed_degree, with_degree
from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.pools import Pool, sheet_pool
from tray.rules.carbon_grey.sheets import Sheet
from tray.rules.codes import CodeLike
from tray.rules.inputs import RulesError, need_name, need_number

Which = Literal["a", "b"]

OPPOSED_PAIRS = (
    ("bargain", "bargain"),
    ("charm", "evaluate"),
    ("charm", "grit"),
    ("con", "evaluate"),
    ("con", "investigate"),
    ("brawl", "brawl"),
)


@dataclass(frozen=True, slots=True)
class Side:
    """One roller's dice and answers so far, as `check` takes them. A bare total is `Side(bonus=total)`."""

    code: CodeLike | None = None
    faces: tuple[int, ...] = ()
    wild: int | tuple[int, ...] | None = None
    bonus: int = 0
    npc: bool = False
    lucky: Lucky | None = None
    lucky_face: int | None = None
    rerolls: int = 0
    option: str | None = None
    explosions: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Opposed:
    """While `waiting` names a side, its outcome holds a choice or a throw, and `winner` is provisional."""

    a: Outcome
    b: Outcome
    winner: Which | None
    waiting: Which | None = None
    rethrow: bool = False


@dataclass(frozen=True, slots=True)
class TurnOrder:
    """Sides from first to last. Each group in `tied` should throw again among themselves."""

    order: tuple[str, ...]
    tied: tuple[tuple[str, ...], ...] = ()


def opposed_winner(a: int, b: int, player: Which | None) -> Which | None:
    """`player` is the side that is a PC, if exactly one is. None means a rethrow."""
    if player is not None:
        need_name(player, ("a", "b"), "side")
    if need_number(a, "A total") == need_number(b, "A total"):
        return player
    return "a" if a > b else "b"


def standing_of(side: Side, other: Side) -> Standing:
    """A PC wins a tie with an NPC."""
    return "wins_ties" if other.npc and not side.npc else "loses_ties"


def opposed(a: Side, b: Side, *, house: HouseRules = DEFAULT_RULES) -> Opposed:
    """The losing side settles its Wild Die first; the other then settles its own against the new total."""
    sides: dict[Which, Side] = {"a": a, "b": b}
    rolls = {which: _as_thrown(side, "check", house) for which, side in sides.items()}
    for which, roll in rolls.items():
        if not roll.settled:
            return Opposed(rolls["a"], rolls["b"], None, waiting=which)
    player: Which | None = None if a.npc == b.npc else "b" if a.npc else "a"
    ahead = opposed_winner(rolls["a"].total, rolls["b"].total, player)
    if ahead is None:
        return Opposed(rolls["a"], rolls["b"], None, rethrow=True)
    behind: Which = "b" if ahead == "a" else "a"

    def standing(which: Which) -> Standing:
        return standing_of(sides[which], b if which == "a" else a)

    first = rolls[behind] = _check(sides[behind], rolls[ahead].total, "check", standing(behind), house)
    if not first.settled:
        rolls[ahead] = _rejudged(rolls[ahead], first.total, won=True)
        return Opposed(rolls["a"], rolls["b"], ahead, waiting=behind)

    scraped_through = first.option == "partial"
    second = _check(
        sides[ahead], first.total, "check", "beaten" if scraped_through else standing(ahead), house
    )
    rolls[ahead] = second
    if second.succeeded is None:
        return Opposed(rolls["a"], rolls["b"], behind, waiting=ahead)
    waiting = None if second.settled else ahead
    if player is None and first.total == second.total and not (scraped_through or second.succeeded):
        return Opposed(rolls["a"], rolls["b"], None, waiting, rethrow=second.settled)
    if first.option not in ("partial", "worsen") or first.succeeded == second.succeeded:
        rolls[behind] = _rejudged(first, second.total, won=not second.succeeded)
    return Opposed(rolls["a"], rolls["b"], ahead if second.succeeded else behind, waiting)


def initiative_pool(
    members: Mapping[str, Sheet], *, ready: bool, house: HouseRules = DEFAULT_RULES
) -> tuple[str, Pool]:
    """A side's best member and their pool: Reflex if the side expects a fight, otherwise Instinct."""
    if not members:
        raise RulesError("A side needs at least one member to throw for initiative.")
    skill = "reflex" if ready else "instinct"
    pools = {
        name: sheet_pool(sheet, skill, tags=("initiative",), house=house) for name, sheet in members.items()
    }
    # Pools are compared by twice their mean total, which is a whole number.
    return max(
        pools.items(), key=lambda each: 7 * each[1].code.dice + 2 * (each[1].code.pips + each[1].bonus)
    )


def initiative(
    rolls: Sequence[tuple[str, Side]], *, house: HouseRules = DEFAULT_RULES
) -> tuple[TurnOrder, tuple[Outcome, ...]]:
    """`rolls` pairs each side's name with a roll; a side that throws more than once keeps its highest."""
    thrown = [(name, _as_thrown(side, "initiative", house).total) for name, side in rolls]
    leaders = sorted(dict(sorted(thrown, key=lambda each: each[1])).items(), key=lambda each: -each[1])[:2]
    outcomes = tuple(
        _check(side, next((top for rival, top in leaders if rival != name), None), "initiative", None, house)
        for name, side in rolls
    )
    totals = [(name, outcome.total, side.npc) for (name, side), outcome in zip(rolls, outcomes, strict=True)]
    return turn_order(totals), outcomes


def initiative_rank(total: int, *, npc: bool) -> tuple[int, int]:
    """The higher acts first: by total, and PCs ahead of NPCs on a tie."""
    return total, int(not npc)


def turn_order(totals: Sequence[tuple[str, int, bool]]) -> TurnOrder:
    """Orders (side, total, npc) entries by their rank."""
    groups: dict[tuple[int, bool], list[str]] = {}
    placed = set()
    for name, total, npc in sorted(
        totals, key=lambda each: initiative_rank(each[1], npc=each[2]), reverse=True
    ):
        if name not in placed:
            placed.add(name)
            groups.setdefault((total, npc), []).append(name)
    return TurnOrder(
        tuple(name for group in groups.values() for name in group),
        tuple(tuple(group) for group in groups.values() if len(group) > 1),
    )


def _check(side: Side, dn: int | None, use: Use, standing: Standing | None, house: HouseRules) -> Outcome:
    return check(
        side.code,
        side.faces,
        side.wild,
        dn,
        bonus=side.bonus,
        use=use,
        npc=side.npc,
        handfuls=True,
        lucky=side.lucky,
        lucky_face=side.lucky_face,
        rerolls=side.rerolls,
        option=side.option,
        explosions=side.explosions,
        standing=standing,
        house=house,
    )


def _as_thrown(side: Side, use: Use, house: HouseRules) -> Outcome:
    """A roll up to, but not including, its Wild choice."""
    roll = _check(replace(side, option=None, explosions=()), None, use, None, house)
    return replace(roll, choice=None) if roll.choice and roll.choice.id == "wild" else roll


def _rejudged(outcome: Outcome, other_total: int, *, won: bool) -> Outcome:
    degree = opposed_degree(outcome.total, other_total, won=won)
    return replace(with_degree(outcome, degree), dn=other_total, may_reroll=outcome.may_reroll and not won)
