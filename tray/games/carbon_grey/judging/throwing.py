"""What every pool goes through: handfuls, rerolls, the Wild Die's choice, explosions and Hero Points."""

from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from tray.games.carbon_grey.judging import aids, awards
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.model import HERO_POINT, GreyTally, GreyVerdict
from tray.games.d6.handfuls import shortfall, wild_die_again
from tray.games.findings import asked
from tray.rules import Code, RulesError
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.checks import Lucky, Use, goal, may_be_lucky, verdict_terms, wild_is_live
from tray.rules.carbon_grey.degrees import floored_dn
from tray.rules.carbon_grey.vehicles import vehicle_dn
from tray.rules.carbon_grey.wild import wild_event
from tray.rules.d6 import explosion
from tray.table.model.dice import Role
from tray.table.model.verdicts import Headline, Verdict


class Rolled(NamedTuple):
    """`outcome` is None until nothing more is to be thrown or chosen."""

    verdict: GreyVerdict
    outcome: cg.Outcome | None = None


def side_of(ruling: Ruling, pool: cg.Pool) -> cg.Side:
    """The dice as they lie, however many the pool asks for, and the answers so far."""
    if ruling.label.total is not None:
        return cg.Side(Code(), bonus=ruling.label.total, npc=ruling.npc, rerolls=ruling.roll.attempt)
    marked = sorted((each for each in ruling.dice if each.wild), key=lambda each: -each.die.face)
    typed = all(each.die.source == "typed" for each in marked)
    wilds = marked[: 2 if typed else pool.wild_dice]
    dropped = len(wilds) == 2 and ruling.house.two_wild == "drop_lower"
    answers: dict[str | None, Lucky] = {"reroll": "reroll", "keep": "keep"}
    return cg.Side(
        Code(len(ruling.dice) - dropped, pool.code.pips),
        tuple(each.die.face for each in ruling.dice if each not in wilds),
        tuple(each.die.face for each in wilds),
        pool.bonus,
        ruling.npc,
        answers.get(ruling.answers.get("lucky"), "offer") if pool.lucky else None,
        next(iter(ruling.faces("lucky")), None),
        ruling.roll.attempt,
        ruling.answers.get("wild"),
        explosion(ruling.faces("explode")) if ruling.answers.get("wild") == "explode" else (),
    )


def unchosen(side: cg.Side) -> cg.Side:
    """The side as it stood before its Wild option was chosen."""
    return replace(side, option=None, explosions=())


def _check(ruling: Ruling, pool: cg.Pool, side: cg.Side, dn: int | None, use: Use) -> cg.Outcome:
    return cg.check(
        side.code,
        side.faces,
        side.wild,
        dn,
        bonus=side.bonus,
        times=pool.times if ruling.label.total is None else 1,
        use=use,
        npc=side.npc,
        lucky=side.lucky,
        lucky_face=side.lucky_face,
        rerolls=side.rerolls,
        option=side.option,
        explosions=side.explosions,
        house=ruling.house,
    )


def unjudged(ruling: Ruling, pool: cg.Pool, title: str, use: Use = "check", what: str = "") -> GreyVerdict:
    """All that can be said without a DN. It has a `need` or a `choice` until the pool's dice are final."""
    awards.charge(ruling)
    aids.spend(ruling, pool)
    what, by_hand = what or ("the dice" if title == "Roll" else title), ruling.label.total is not None
    need, query = shortfall(ruling, pool.code, pool.dice, pool.wild_dice, what)
    if not (need or query or by_hand):
        need = aids.rethrow(ruling, pool)
    tally = GreyTally(
        title=title,
        code=str(pool.code) if pool.code.dice else None,
        bonus=pool.bonus,
        times=pool.times,
        lucky=pool.lucky,
        switches=tuple(dict.fromkeys(each.name for each in pool.switches)),
        parts=pool.parts,
        wilds=pool.wild_dice,
    )
    verdict: GreyVerdict = Verdict(tally, need=need, choice=query)
    if not ruling.dice and not by_hand:
        return verdict
    side = unchosen(side_of(ruling, pool))
    outcome = _check(ruling, pool, side, None, use)
    live = wild_is_live(use, npc=ruling.npc, house=ruling.house)
    verdict = verdict.counted(outcome.total, f"Set to {outcome.total}" if by_hand else outcome.tally).tallied(
        event=outcome.event,
        wild_matters=live and not by_hand and any(wild_event(each.die.face) for each in ruling.dice),
    )
    if not verdict.final:
        return verdict
    lucky = live and side.lucky == "reroll" and isinstance(side.wild, tuple) and may_be_lucky(side.wild)
    if lucky:
        aids.use_up(ruling, "lucky")
    offer = outcome.choice if outcome.choice and outcome.choice.id == "lucky" else None
    return structs.replace(
        verdict.tallied(code=None if by_hand else str(outcome.code)),
        need=wild_die_again(outcome.next_throw, "lucky"),
        choice=offer and structs.replace(asked(offer), about_dice=True),
        unused=("explode",) if lucky else ("lucky", "explode"),
    )


def rolled(
    ruling: Ruling, pool: cg.Pool, title: str, dn: int | None = None, use: Use = "check", what: str = ""
) -> Rolled:
    """Judges a pool from its first handful to its result.

    On a check or initiative, a DN on the label comes before `dn`, the one that the rules give.
    """
    if ruling.label.dn is not None and use in ("check", "initiative"):
        dn = ruling.label.dn
    if dn is not None and use == "check":
        dn = floored_dn(dn + pool.dn_shift)
        dn = vehicle_dn(ruling.vehicle, dn) if ruling.vehicle and ruling.operating else dn
    least = None if dn is None else goal(dn, use, npc=ruling.npc, house=ruling.house)
    verdict = unjudged(ruling, pool, title, use, what)
    verdict = structs.replace(verdict, dn=dn, goal=least, graded=use == "check")
    if not verdict.final:
        return Rolled(verdict)

    side = side_of(ruling, pool)
    try:
        outcome = _check(ruling, pool, side, dn, use)
    except RulesError:
        # A correction has taken the chosen option off the table, so the choice is open again.
        outcome = _check(ruling, pool, unchosen(side), dn, use)
    if outcome.choice and use != "check" and (dn is not None or use == "damage"):
        options = [each.id for each in outcome.choice.options if not (ruling.npc and each.id == "gift")]
        if options in (["setback"], ["bank"]):
            outcome = _check(ruling, pool, replace(unchosen(side), option=options[0]), dn, use)
    return judged(ruling, pool, verdict, outcome)


def judged(ruling: Ruling, pool: cg.Pool, verdict: GreyVerdict, outcome: cg.Outcome) -> Rolled:
    """The verdict of `outcome`, with the aids that are on offer and, once it is settled, its awards."""
    outcome = aids.aided(ruling, pool, outcome)
    choice = outcome.choice and asked(outcome.choice)
    if choice and outcome.dn is None and outcome.use == "check":
        choice = structs.replace(
            choice, prompt=f"{choice.prompt}. More options come once the GM gives the DN"
        )
    if outcome.settled:
        choice = awards.award(ruling, outcome)
    unused: tuple[Role, ...] = verdict.unused
    verdict = structs.replace(
        verdict,
        total=outcome.total,
        dn=outcome.dn,
        degree=outcome.degree,
        succeeded=outcome.succeeded,
        headline=Headline(terms=verdict_terms(outcome)),
        working=outcome.working
        if ruling.dice
        else outcome.working.replace(outcome.tally, verdict.tally.working),
        need=wild_die_again(outcome.next_throw, "explode"),
        choice=choice,
        reroll=HERO_POINT if outcome.may_reroll and ruling.dice else None,
        unused=tuple(role for role in unused if role != "explode" or outcome.option != "explode"),
    )
    return Rolled(verdict, outcome if outcome.settled else None)
