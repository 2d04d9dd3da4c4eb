"""A pool's roll, from its faces to its verdict. Call `check` again with each new answer or throw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from tray.rules.carbon_grey.degrees import SUCCESSES, Degree, degree_of, floored_dn
from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.wild import Event, WildEffect, as_choice, chosen, wild_effects, wild_event
from tray.rules.codes import MAX_DICE, Code, CodeLike, need_pool_size, parse_code
from tray.rules.d6 import THROW_AGAIN, explosion, more_dice, still_exploding
from tray.rules.inputs import RulesError, count, need_face, need_faces, need_name, need_number
from tray.rules.prompts import Choice, NextThrow, Option, label, signed

Use = Literal["check", "soak", "initiative", "damage", "plain"]
Lucky = Literal["offer", "reroll", "keep"]
Standing = Literal["wins_ties", "loses_ties", "beaten"]

MAX_TIMES = 100

_LUCKY_CHOICE = Choice(
    "lucky",
    "player",
    "Lucky: reroll the Wild Die?",
    (Option("reroll", "Reroll", "The new face replaces the 1"), Option("keep", "Keep the 1")),
)


@dataclass(frozen=True, slots=True)
class Outcome:
    """Where a roll stands. Points, damage and triggers apply only once it is `settled`.

    `tally` is the working without the DN, for a table that hides it. `degree` and `succeeded` are None
    without a DN and while dice are missing. `wild_face` is the face that counts, even if it raises no event.
    """

    code: Code
    total: int
    tally: str
    dn: int | None = None
    degree: Degree | None = None
    succeeded: bool | None = None
    event: Event | None = None
    option: str | None = None
    hero_points: int = 0
    ally_points: int = 0
    setback: bool = False
    may_reroll: bool = False
    choice: Choice | None = None
    next_throw: NextThrow | None = None
    use: Use = "check"
    wild_face: int | None = None

    @property
    def settled(self) -> bool:
        """Whether nothing more is to be chosen or thrown."""
        return self.choice is None and self.next_throw is None

    @property
    def working(self) -> str:
        """'3 + 5 + Wild 6 + 1 = 15 against DN 10'"""
        if self.dn is None:
            return self.tally
        opponent = {"check": f"DN {self.dn}", "soak": f"{self.dn} damage"}.get(self.use, self.dn)
        return f"{self.tally} against {opponent}"

    @property
    def verdict(self) -> str:
        """'Ordinary success, Advantage'; empty if there is nothing to say."""
        return ", ".join(verdict_terms(self))


def verdict_terms(outcome: Outcome) -> tuple[str, ...]:
    """Its degree, Wild event and Setback in words, as far as it has them."""
    terms = (outcome.degree, outcome.event, "setback" if outcome.setback else None)
    return tuple(label(term) for term in terms if term)


def check(
    code: CodeLike | None,
    faces: Sequence[int],
    wild: int | Sequence[int] | None,
    dn: int | None = None,
    *,
    bonus: int = 0,
    times: int = 1,
    use: Use = "check",
    npc: bool = False,
    handfuls: bool = False,
    lucky: Lucky | None = None,
    lucky_face: int | None = None,
    rerolls: int = 0,
    option: str | None = None,
    explosions: Sequence[int] = (),
    standing: Standing | None = None,
    house: HouseRules = DEFAULT_RULES,
) -> Outcome:
    """Resolves a roll.

    `faces` leaves out the Wild Die; `wild` is its face, two faces, or None if it was not thrown. With no
    `code`, the pool is whatever was thrown. Too few dice are an error, unless `handfuls` lets the outcome
    ask for the rest. For `use` "soak", `dn` is the damage; for "initiative", the best rival total; "plain"
    is a sum whose Wild Die is only a number. `rerolls` counts the Hero Point rerolls already made.
    `lucky` is "offer" while that ability is unused, and then the answer; `option` is the Wild choice, and
    `lucky_face` and `explosions` are the later faces of the Wild Die. `times` multiplies the total.
    `standing` is for opposed rolls: this side wins or loses a tie, or is beaten by the other's option.
    """
    need_name(use, get_args(Use), "use of a roll")
    if lucky is not None:
        need_name(lucky, get_args(Lucky), "answer to Lucky")
    if explosions and option != "explode":
        raise RulesError("The Wild Die is thrown again only after choosing to explode it.")
    wilds = _wild_faces(wild)
    dropping = len(wilds) == 2 and house.two_wild == "drop_lower"
    thrown = len(faces) + len(wilds) - dropping
    need_pool_size(thrown)
    faces = need_faces(faces)
    code = Code(thrown) if code is None else parse_code(code)
    need_number(bonus, "The bonus")
    need_number(times, "The multiplier", 1, MAX_TIMES)
    if dn is not None:
        dn = floored_dn(dn) if use == "check" and not standing else need_number(dn, "The total to beat")

    live = wild_is_live(use, npc=npc, house=house)
    lucky_open = live and may_be_lucky(wilds) and lucky in ("offer", "reroll")
    if lucky_open and lucky == "reroll" and lucky_face is not None:
        wilds, lucky_open = (*sorted(wilds)[1:], need_face(lucky_face)), False
    counted = (max(wilds),) if dropping else wilds
    terms = [str(face) for face in faces] + [f"Wild {face}" for face in counted]
    total = (sum(faces) + sum(counted) + code.pips + bonus) * times
    flat = signed(code.pips) + signed(bonus)
    wild_face = max(wilds, default=None)
    event = wild_event(wild_face) if live and wild_face else None
    outcome = Outcome(
        code, total, _tally(terms, flat, total, times), dn, event=event, use=use, wild_face=wild_face
    )

    if more := _missing_dice(code, thrown, handfuls, has_wild=bool(wilds)):
        return replace(outcome, next_throw=more)
    outcome = _judged(outcome, npc, standing, house)
    if lucky_open and lucky == "offer":
        return replace(outcome, choice=replace(_LUCKY_CHOICE, chooser="gm" if npc else "player"))
    if lucky_open:
        return replace(outcome, next_throw=NextThrow("lucky", 1, "Reroll the Wild Die", wild=True))
    if option is None:
        rerolls_left = house.max_rerolls is None or rerolls < house.max_rerolls
        may_reroll = (
            outcome.succeeded is False and rerolls_left and not npc and use not in ("damage", "plain")
        )
        return _offer_wild(replace(outcome, may_reroll=may_reroll), npc, house)

    outcome = _take_option(outcome, option, npc, house)
    if option != "explode":
        return outcome
    total += sum(_explosion_faces(explosions)) * times
    terms += [f"Wild {face}" for face in explosions]
    outcome = replace(outcome, total=total, tally=_tally(terms, flat, total, times))
    if still_exploding(explosions):
        return replace(outcome, degree=None, succeeded=None, next_throw=THROW_AGAIN)
    return _judged(outcome, npc, "loses_ties" if standing == "beaten" else standing, house)


def explode(total: int, dn: int, explosions: Sequence[int], *, house: HouseRules = DEFAULT_RULES) -> Outcome:
    """Explodes a failed roll of which only the total is known."""
    if degree_of(need_number(total, "The total"), dn) in SUCCESSES:
        raise RulesError(f"Only a failure may explode, and {total} succeeds against DN {dn}.")
    outcome = check(Code(1, total - 6), (), 6, dn, option="explode", explosions=explosions, house=house)
    return replace(outcome, tally=_tally([str(total), *(f"Wild {f}" for f in explosions)], "", outcome.total))


def wild_is_live(use: Use, *, npc: bool = False, house: HouseRules = DEFAULT_RULES) -> bool:
    """Whether a Wild 6 or 1 means anything on such a roll."""
    live = {
        "check": True,
        "soak": house.wild_on_soak,
        "initiative": house.wild_on_initiative,
        "damage": house.wild_on_damage,
        "plain": False,
    }
    return live[use] and (house.npc_wild or not npc)


def may_be_lucky(wilds: Sequence[int]) -> bool:
    """Lucky rerolls a Wild 1, unless a second Wild Die shows a 6."""
    return 1 in wilds and 6 not in wilds


def goal(
    dn: int,
    use: Use = "check",
    *,
    npc: bool = False,
    standing: Standing | None = None,
    house: HouseRules = DEFAULT_RULES,
) -> int:
    """The least total that succeeds against `dn`: one more than it, for a roller who loses a tie."""
    if standing:
        return dn + (standing != "wins_ties")
    wins_ties = {"soak": house.soak_wins_ties, "initiative": not npc}.get(use, True)
    return dn + (not wins_ties)


def with_degree(outcome: Outcome, degree: Degree) -> Outcome:
    """The outcome at another degree, with its success and its Setback to match."""
    setback = degree == "partial_success" or outcome.option == "setback"
    return replace(outcome, degree=degree, succeeded=degree in SUCCESSES, setback=setback)


def opposed_degree(total: int, other_total: int, *, won: bool) -> Degree:
    """One side's degree, with the other's total as its DN. A tie or a Wild option may overrule who `won`."""
    degree = degree_of(total, other_total)
    if (degree in SUCCESSES) == won:
        return degree
    return "ordinary_success" if won else "ordinary_failure"


def _offer_wild(outcome: Outcome, npc: bool, house: HouseRules) -> Outcome:
    if outcome.event is None:
        return outcome
    return replace(
        outcome, choice=as_choice(_effects(outcome, npc, house), outcome.degree, outcome.event, npc)
    )


def _take_option(outcome: Outcome, option: str, npc: bool, house: HouseRules) -> Outcome:
    effect = chosen(_effects(outcome, npc, house), option)
    return replace(
        outcome,
        option=option,
        choice=None,
        may_reroll=False,
        degree=effect.degree,
        succeeded=effect.degree in SUCCESSES if effect.degree else outcome.succeeded,
        hero_points=effect.hero_points,
        ally_points=effect.ally_points,
        setback=effect.setback,
    )


def _effects(outcome: Outcome, npc: bool, house: HouseRules) -> tuple[WildEffect, ...]:
    if outcome.event is None:
        raise RulesError("This roll has no Advantage or Complication, so there is no option to choose.")
    # Damage is thrown before the soak that would judge it, so it may either be banked or exploded.
    verdicts = (True, False) if outcome.use == "damage" else (outcome.succeeded,)
    effects = {
        effect.option: effect
        for succeeded in verdicts
        for effect in wild_effects(outcome.degree, outcome.event, succeeded=succeeded, npc=npc, house=house)
    }
    return tuple(effects.values())


def _judged(outcome: Outcome, npc: bool, standing: Standing | None, house: HouseRules) -> Outcome:
    total, dn = outcome.total, outcome.dn
    if dn is None:
        return outcome
    if standing:
        won = standing != "beaten" and total >= goal(dn, standing=standing)
        return with_degree(outcome, opposed_degree(total, dn, won=won))
    if outcome.use == "check":
        return with_degree(outcome, degree_of(total, dn))
    return replace(outcome, succeeded=total >= goal(dn, outcome.use, npc=npc, house=house))


def _wild_faces(wild: int | Sequence[int] | None) -> tuple[int, ...]:
    if wild is None:
        return ()
    if not isinstance(wild, Sequence):
        return (need_face(wild),)
    if len(wild) > 2:
        raise RulesError(f"A pool has one Wild Die, or two with a Flux power, but {len(wild)} were given.")
    return need_faces(wild)


def _missing_dice(code: Code, thrown: int, handfuls: bool, has_wild: bool) -> NextThrow | None:
    need_pool_size(code.dice)
    if thrown == code.dice:
        return None
    if handfuls and thrown < code.dice:
        return more_dice(thrown, code.dice)
    counting = ", counting the Wild Die," if has_wild else ","
    raise RulesError(
        f"{code} is {count(code.dice, 'die', 'dice')}{counting} but {thrown} "
        f"{'was' if thrown == 1 else 'were'} thrown. Correct the code or the faces."
    )


def _explosion_faces(explosions: Sequence[int]) -> tuple[int, ...]:
    need_number(len(explosions), "The number of explosions", most=MAX_DICE)
    faces = need_faces(explosions)
    if explosion(faces) != faces:
        raise RulesError("An explosion ends at the first face that is not a 6. Leave out the faces after it.")
    return faces


def _tally(terms: Sequence[str], flat: str, total: int, times: int = 1) -> str:
    added = f"{' + '.join(terms) or 0}{flat}"
    return f"{added} = {total}" if times == 1 else f"({added}) × {times} = {total}"
