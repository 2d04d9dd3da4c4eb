"""Rolls against other rolls: opposed pairs, grapples, pursuits and initiative."""

from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tray.rules import RulesError
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import grappling, vehicles
from tray.rules.carbon_grey.contests import OPPOSED_PAIRS
from tray.rules.carbon_grey.grappling import grapple_choice
from tray.table.changes import MOST
from tray.table.games.carbon_grey import sequels
from tray.table.games.carbon_grey.play import Play, ids
from tray.table.games.carbon_grey.pools import skill_pool
from tray.table.games.carbon_grey.sheets import ruled, skill_title, vehicle_of
from tray.table.games.carbon_grey.throwing import (
    headlined,
    is_final,
    judged,
    rolled,
    side_of,
    unchosen,
    unjudged,
)
from tray.table.games.game import Case, asked
from tray.table.labels import Label
from tray.table.sheets import PARTY
from tray.table.verdicts import RIVAL, Verdict


class Contest(NamedTuple):
    """`won` is None for a tie, and means nothing until the contest is `over`."""

    verdict: Verdict
    over: bool = False
    won: bool | None = None


def opposed(play: Play) -> Verdict:
    skill = play.label.skill
    against = next((theirs for ours, theirs in OPPOSED_PAIRS if ours == skill), skill)
    return _contest(
        play, "opposed", f"Opposed {skill_title(skill)}" if skill else "Opposed", None, against
    ).verdict


def grapple(play: Play) -> Verdict:
    verdict, over, won = _contest(play, "grapple", "Grapple", "brawl", None)
    if not (over and won) or verdict.choice:
        return verdict
    victim = ruled(play.target, play.house) if play.target else cg.Sheet()
    choice = grapple_choice(play.sheet, victim)
    move = play.answers.get(choice.id, "")
    if move not in (option.id for option in choice.options):
        return replace(verdict, choice=asked(choice))
    victims = play.selves if move == "throw" else play.targets[:1]
    sequels.follow(play, grappling.grapple(play.sheet, victim, move), victims)
    return verdict


def pursuit(play: Play) -> Verdict:
    """`who` pursues the target. `amount` is the gap at which a chase starts."""
    pursuing = play.roll.step != RIVAL
    verdict, over, won = _contest(play, "pursuit", "Pursuit" if pursuing else "Escape", None, None)
    gap = play.label.amount if play.facts.gap is None else play.facts.gap
    quarry = vehicle_of(play.target)
    if not pursuing:
        return verdict
    if gap is None or not play.vehicle or not quarry:
        play.note("To move the gap, name both vehicles and set the gap")
    elif over:
        winner: Literal["pursuer", "quarry"] | None = None if won is None else "pursuer" if won else "quarry"
        result = vehicles.pursuit(
            max(gap, 0), vehicles.speeds(play.vehicle).basic_m, vehicles.speeds(quarry).basic_m, winner
        )
        ending = {"on": "", "caught": ": caught", "escaped": ": it escapes"}[result.state]
        after = min(result.gap_m, MOST) if result.state == "on" else None
        play.set(None, "gap", after, f"Gap {result.working}{ending}")
    return verdict


def _contest(play: Play, kind: str, title: str, skill: str | None, their_skill: str | None) -> Contest:
    """`skill` is each side's unless its label names another."""
    first = play.roll.step != RIVAL
    pool = skill_pool(play, play.label.skill or skill)
    thrown = play.label.skill or skill or (kind if play.vehicle else None)
    side = "the first side's dice" if first else "the other side's dice"
    verdict = unjudged(play, pool, title, what=skill_title(thrown) if thrown else side)
    if first and play.roll.thrown:
        other = Label(
            kind=kind, who=play.target and play.target.id, skill=their_skill, targets=ids(play.selves)
        )
        play.lead(RIVAL, replace(other, secrecy=play.label.secrecy))
    if not is_final(verdict) or not play.rivals:
        return Contest(verdict)
    rival = Play(Case(play.rivals[0]))
    try:
        their_pool = skill_pool(rival, rival.label.skill or skill)
        if not is_final(unjudged(rival, their_pool, title)):
            return Contest(verdict)
    except RulesError:
        return Contest(verdict)

    ours, theirs = side_of(play, pool), side_of(rival, their_pool)
    result = _opposed(ours, theirs, play.house) if first else _opposed(theirs, ours, play.house)
    mine, outcome = ("a", result.a) if first else ("b", result.b)
    wins_ties = rival.npc and not play.npc
    goal = None if outcome.dn is None else outcome.dn + (not wins_ties)
    verdict = judged(play, pool, replace(verdict, goal=goal), outcome).verdict
    if result.waiting:
        return Contest(verdict)
    if result.rethrow:
        return Contest(replace(verdict, headline="A tie: both throw again"), over=True)
    won = result.winner == mine
    return Contest(headlined(verdict, "Wins" if won else "Loses"), over=True, won=won)


def _opposed(a: cg.Side, b: cg.Side, house: cg.HouseRules) -> cg.Opposed:
    """An option that a correction has taken off the table is asked for again."""
    for pair in ((a, b), (a, unchosen(b)), (unchosen(a), b)):
        with suppress(RulesError):
            return cg.opposed(*pair, house=house)
    return cg.opposed(unchosen(a), unchosen(b), house=house)


def initiative(play: Play) -> Verdict:
    side = play.label.topic
    play.npc = play.npc if play.who else side not in (None, PARTY)
    pool = skill_pool(play, play.label.skill or "reflex", ("initiative",))
    title, what = (
        f"Initiative: {side}" if side else "Initiative",
        f"initiative for {side}" if side else "initiative",
    )
    totals = [each.verdict.pool_total for each in play.rivals if each.thrown]
    if len(totals) < len(play.rivals):
        verdict = unjudged(play, pool, title, "initiative", what)
    else:
        verdict = rolled(play, pool, title, max(totals, default=None), "initiative", what).verdict
    if not play.roll.thrown:
        return verdict
    rank = (verdict.total, int(not play.npc))
    others = [each.verdict.rank for each in play.rivals]
    if others and all(others) and not verdict.need:
        tied = rank in others
        verdict = headlined(verdict, "Tied" if tied else "Acts first" if rank > max(others) else "Acts later")
    return replace(verdict, rank=rank)
