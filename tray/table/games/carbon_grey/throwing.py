"""What every pool goes through: handfuls, rerolls, the Wild Die's choice, explosions and Hero Points."""

from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from tray.rules import Code, RulesError
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.checks import Lucky, Use
from tray.rules.carbon_grey.degrees import floored_dn
from tray.table.dice import Role
from tray.table.games.carbon_grey import aids, awards
from tray.table.games.carbon_grey.play import Play
from tray.table.games.game import asked
from tray.table.verdicts import COUNT, Choice, Need, Option, Verdict


class Rolled(NamedTuple):
    """`outcome` is None until nothing more is to be thrown or chosen."""

    verdict: Verdict
    outcome: cg.Outcome | None = None


def side_of(play: Play, pool: cg.Pool) -> cg.Side:
    """The dice as they lie, however many the pool asks for, and the answers so far."""
    if play.label.total is not None:
        return cg.Side(Code(), bonus=play.label.total, npc=play.npc, rerolls=play.roll.attempt)
    marked = sorted((each for each in play.dice if each.wild), key=lambda each: -each.die.face)
    typed = all(each.die.source == "typed" for each in marked)
    wilds = marked[: 2 if typed else pool.wild_dice]
    dropped = len(wilds) == 2 and play.house.two_wild == "drop_lower"
    answers: dict[str | None, Lucky] = {"reroll": "reroll", "keep": "keep"}
    return cg.Side(
        Code(len(play.dice) - dropped, pool.code.pips),
        tuple(each.die.face for each in play.dice if each not in wilds),
        tuple(each.die.face for each in wilds),
        pool.bonus,
        play.npc,
        answers.get(play.answers.get("lucky"), "offer") if pool.lucky else None,
        next(iter(play.faces("lucky")), None),
        play.roll.attempt,
        play.answers.get("wild"),
        _up_to_its_end(play.faces("explode")) if play.answers.get("wild") == "explode" else (),
    )


def _up_to_its_end(faces: tuple[int, ...]) -> tuple[int, ...]:
    """A corrected face may end an explosion sooner than it was thrown."""
    return faces[: next((index + 1 for index, face in enumerate(faces) if face != 6), None)]


def unchosen(side: cg.Side) -> cg.Side:
    return replace(side, option=None, explosions=())


def _check(play: Play, pool: cg.Pool, side: cg.Side, dn: int | None, use: Use) -> cg.Outcome:
    return cg.check(
        side.code,
        side.faces,
        side.wild,
        dn,
        bonus=side.bonus,
        times=pool.times if play.label.total is None else 1,
        use=use,
        npc=side.npc,
        lucky=side.lucky,
        lucky_face=side.lucky_face,
        rerolls=side.rerolls,
        option=side.option,
        explosions=side.explosions,
        house=play.house,
    )


def missing(play: Play, pool: cg.Pool, what: str) -> tuple[Need | None, Choice | None]:
    """The dice that the pool still lacks, and the query if their number is not the pool's."""
    thrown, wanted = len(play.dice), pool.dice if pool.code.dice else None
    if play.label.total is not None:
        return None, None
    if not thrown:
        prompt = f"Throw {what}: {pool.code}" if wanted else f"Throw {what}"
        return Need(
            prompt + (", with two Wild Dice" if pool.wild_dice == 2 else ""), wanted, wilds=pool.wild_dice
        ), None
    query = f"{COUNT}_{thrown}"
    answer = play.answers.get(query)
    if wanted in (None, thrown) or answer == "as_is":
        return aids.rethrow(play, pool), None
    assert wanted
    as_is = Option("as_is", "Count as is")
    if thrown > wanted:
        prompt = f"{thrown} dice for {pool.code}: leave {thrown - wanted} out, or count them all"
        return None, Choice(query, "gm", prompt, (as_is,))
    wilds = max(pool.wild_dice - sum(each.wild for each in play.dice), 0)
    need = Need(f"{thrown} of {wanted}, throw {wanted - thrown} more", wanted - thrown, wilds=wilds)
    options = (Option("more", "Throw more"), as_is)
    return need, None if answer else Choice(query, play.chooser, f"Too few dice for {pool.code}", options)


def unjudged(play: Play, pool: cg.Pool, title: str, use: Use = "check", what: str = "") -> Verdict:
    """All that can be said without a DN. It has a `need` or a `choice` until the pool's dice are final."""
    awards.charge(play)
    need, query = missing(play, pool, what or ("the dice" if title == "Roll" else title))
    verdict = Verdict(
        title=title,
        code=str(pool.code) if pool.code.dice else None,
        bonus=pool.bonus,
        times=pool.times,
        lucky=pool.lucky,
        parts=pool.parts,
        wilds=pool.wild_dice,
        need=need,
        choice=query,
    )
    if not play.dice and play.label.total is None:
        return verdict
    side = unchosen(side_of(play, pool))
    outcome = _check(play, pool, side, None, use)
    live = _check(play, pool, cg.Side(faces=(), wild=6, npc=play.npc), None, use).event is not None
    verdict = structs.replace(
        verdict,
        total=outcome.total,
        pool_total=outcome.total,
        tally=outcome.tally if play.label.total is None else f"Set to {outcome.total}",
        event=outcome.event,
        wild_matters=live and play.label.total is None and any(e.die.face in (1, 6) for e in play.dice),
    )
    verdict = structs.replace(verdict, working=verdict.tally)
    if need or query:
        return verdict
    lucky = side.lucky == "reroll" and isinstance(side.wild, tuple) and 1 in side.wild and 6 not in side.wild
    if lucky and live:
        aids.use_up(play, "lucky")
    waiting = outcome.choice if outcome.choice and outcome.choice.id == "lucky" else None
    return structs.replace(
        verdict,
        code=str(outcome.code) if play.label.total is None else None,
        need=outcome.next_throw and Need(outcome.next_throw.prompt, 1, "lucky", exact=True),
        choice=waiting and asked(waiting),
        unused=("explode",) if lucky and live else ("lucky", "explode"),
    )


def is_final(verdict: Verdict) -> bool:
    return not verdict.need and not verdict.choice


def rolled(
    play: Play, pool: cg.Pool, title: str, dn: int | None = None, use: Use = "check", what: str = ""
) -> Rolled:
    """A DN on the label comes before the one that the rules give."""
    dn = dn if play.label.dn is None or use in ("damage", "plain") else play.label.dn
    if dn is not None and use == "check":
        dn = floored_dn(dn + pool.dn_shift)
    wins_ties = {"soak": play.house.soak_wins_ties, "initiative": not play.npc}.get(use, True)
    verdict = unjudged(play, pool, title, use, what)
    verdict = structs.replace(
        verdict, dn=dn, goal=None if dn is None else dn + (not wins_ties), graded=use == "check"
    )
    if not is_final(verdict):
        return Rolled(verdict)

    side = side_of(play, pool)
    try:
        outcome = _check(play, pool, side, dn, use)
    except RulesError:
        # A correction has taken the chosen option off the table, so the choice is open again.
        outcome = _check(play, pool, unchosen(side), dn, use)
    if outcome.choice and use != "check" and (dn is not None or use == "damage"):
        options = [each.id for each in outcome.choice.options if not (play.npc and each.id == "gift")]
        if options in (["setback"], ["bank"]):
            outcome = _check(play, pool, replace(unchosen(side), option=options[0]), dn, use)
    return judged(play, pool, verdict, outcome)


def judged(play: Play, pool: cg.Pool, verdict: Verdict, outcome: cg.Outcome) -> Rolled:
    outcome = aids.aided(play, pool, outcome)
    choice = outcome.choice and asked(outcome.choice)
    if choice and outcome.dn is None and outcome.use == "check":
        choice = structs.replace(choice, prompt=f"{choice.prompt}, or set the DN for more options")
    if outcome.settled:
        choice = awards.award(play, outcome)
    unused: tuple[Role, ...] = verdict.unused
    verdict = structs.replace(
        verdict,
        total=outcome.total,
        dn=outcome.dn,
        degree=outcome.degree,
        succeeded=outcome.succeeded,
        headline=outcome.verdict,
        working=outcome.working.replace(outcome.tally, verdict.tally) if not play.dice else outcome.working,
        need=outcome.next_throw and Need(outcome.next_throw.prompt, 1, "explode", exact=True),
        choice=choice,
        may_reroll=outcome.may_reroll and bool(play.dice),
        unused=tuple(role for role in unused if not (role == "explode" == outcome.option)),
    )
    return Rolled(verdict, outcome if outcome.settled else None)


def headlined(verdict: Verdict, words: str) -> Verdict:
    return structs.replace(verdict, headline=f"{words}: {verdict.headline}" if verdict.headline else words)
