"""What opposed pairs, grapples and pursuits share: two sides, of which the loser settles first."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tray.games.carbon_grey.judging.pools import skill_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.throwing import judged, side_of, unchosen, unjudged
from tray.games.carbon_grey.model import GreyVerdict
from tray.games.d6.opposed import call_for_rival, side_in_words
from tray.rules import RulesError
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.checks import goal
from tray.rules.carbon_grey.contests import standing_of
from tray.rules.carbon_grey.sheets import skill_title
from tray.table.model.dice import counted
from tray.table.model.game import RollToJudge
from tray.table.model.verdicts import Need


class Contest(NamedTuple):
    """`won` is None for a tie, and means nothing until the contest is `over`."""

    verdict: GreyVerdict
    over: bool = False
    won: bool | None = None


def contest(ruling: Ruling, kind: str, title: str, skill: str | None, their_skill: str | None) -> Contest:
    """Judges this side against its rival, as far as both have thrown, and calls for the rival's roll.

    Each side throws `skill` unless its label names another. The rival is prompted with `their_skill`.
    """
    first = not ruling.is_rival
    pool = skill_pool(ruling, ruling.label.skill or skill)
    thrown = ruling.label.skill or skill or (kind if ruling.vehicle else None)
    verdict = _thrown(ruling, pool, title, skill_title(thrown) if thrown else side_in_words(ruling))
    call_for_rival(ruling, kind, their_skill)
    if not verdict.final or not ruling.rivals:
        return Contest(verdict)
    rival = Ruling(RollToJudge(ruling.rivals[0]))
    try:
        their_pool = skill_pool(rival, rival.label.skill or skill)
        if not _thrown(rival, their_pool, title).final:
            return Contest(verdict)
    except RulesError:
        return Contest(verdict)

    ours, theirs = side_of(ruling, pool), side_of(rival, their_pool)
    result = _opposed(ours, theirs, ruling.house) if first else _opposed(theirs, ours, ruling.house)
    mine, outcome = ("a", result.a) if first else ("b", result.b)
    least = None if outcome.dn is None else goal(outcome.dn, standing=standing_of(ours, theirs))
    verdict = judged(ruling, pool, replace(verdict, goal=least), outcome).verdict
    if result.waiting:
        return Contest(verdict)
    if result.rethrow:
        return Contest(verdict.saying("A tie: both throw again"), over=True)
    won = result.winner == mine
    return Contest(verdict.headlined("Wins" if won else "Loses"), over=True, won=won)


def _thrown(ruling: Ruling, pool: cg.Pool, title: str, what: str = "") -> GreyVerdict:
    """One side's dice. A torpedo throws them twice, and the better throw counts."""
    verdict = unjudged(ruling, pool, title, what=what)
    if "torpedo" not in ruling.tags or not (ruling.dice and verdict.final) or ruling.label.total is not None:
        return verdict
    first, second = ruling.dice, counted(ruling.handfuls, "tie")
    if len(second) != len(first):
        again = Need("Throw again: the better throw counts", len(first), "tie", exact=True)
        return replace(verdict, need=again)
    if sum(each.die.face for each in second) <= sum(each.die.face for each in first):
        return replace(verdict, unused=(*verdict.unused, "tie"))
    ruling.dice = [each._replace(wild=each.die.wild) for each in second]
    verdict = unjudged(ruling, pool, title, what=what)
    return replace(verdict, unused=(*verdict.unused, "pool"))


def _opposed(a: cg.Side, b: cg.Side, house: cg.HouseRules) -> cg.Opposed:
    """An option that a correction has taken off the table is asked for again."""
    for pair in ((a, b), (a, unchosen(b)), (unchosen(a), b)):
        with suppress(RulesError):
            return cg.opposed(*pair, house=house)
    return cg.opposed(unchosen(a), unchosen(b), house=house)
