"""What every pool goes through: handfuls, the Wild Die, and the points that are spent on it."""

from dataclasses import replace as changed
from itertools import count
from typing import get_args

from msgspec.structs import replace

from tray.games.classic_d6.judging.pools import ClassicPool
from tray.games.classic_d6.judging.ruling import ClassicRuling
from tray.games.classic_d6.model import CHARACTER_POINT, ClassicTally, ClassicVerdict
from tray.games.d6.handfuls import shortfall, wild_die_again
from tray.rules import inputs
from tray.rules.classic_d6.house import ON_ONE_WORDS
from tray.rules.classic_d6.pools import MOST_HERO_POINTS, most_character_points
from tray.rules.classic_d6.presets import OnOne
from tray.rules.classic_d6.totals import WildRule, bought_dice, count_dice, wild_rule
from tray.rules.d6 import EXPLODES_ON, THROW_AGAIN
from tray.table.model.dice import Role
from tray.table.model.verdicts import Answer, Event, Headline, Need, Question, Verdict

BUY_A_DIE = "buy"
_EVENTS: dict[int | None, Event] = {6: "advantage", 1: "complication"}
_ON_ONE: dict[str | None, OnOne] = {name: name for name in get_args(OnOne)}


def thrown(
    ruling: ClassicRuling, pool: ClassicPool, title: str, what: str = "", rule: WildRule | None = None
) -> ClassicVerdict:
    """All that can be said without a DN. It is not final until every die has come to rest."""
    rule = rule or wild_rule(ruling.house, pool.use)
    bought = _charge(ruling, pool)
    need, query = shortfall(ruling, pool.code, pool.code.dice, 1, what or title)
    tally = ClassicTally(
        title=title,
        code=str(pool.code) if pool.code.dice else None,
        parts=pool.parts,
        bonus=pool.bonus,
        explodes=rule.explodes,
        on_one=rule.on_one,
    )
    verdict: ClassicVerdict = Verdict(tally, need=need, choice=query)
    if (by_hand := ruling.label.total) is not None:
        return replace(verdict.counted(by_hand, f"Set to {by_hand}"), unused=("again", "bought"))
    return _counted(ruling, pool, verdict, rule, bought) if ruling.dice else verdict


def _counted(
    ruling: ClassicRuling, pool: ClassicPool, verdict: ClassicVerdict, rule: WildRule, points: int
) -> ClassicVerdict:
    alone = len(ruling.dice) == pool.code.dice == 1
    wild = next((each for each in ruling.dice if each.wild or alone), None)
    if rule.on_one:
        rule = changed(rule, on_one=_ON_ONE.get(ruling.answers.get("on_one"), rule.on_one))
    bought, at_rest = bought_dice(ruling.faces("bought"), points)
    counted = count_dice(
        [each.die.face for each in ruling.dice if each is not wild],
        wild and wild.die.face,
        rule,
        rethrows=ruling.faces("again"),
        bought=bought,
        flat=pool.code.pips + pool.bonus,
    )
    unused: list[Role] = []
    unused += ["again"] if counted.wild != EXPLODES_ON else []
    unused += ["bought"] if not points else []
    verdict = verdict.counted(counted.total, counted.working).tallied(
        event=_EVENTS.get(counted.wild),
        wild_matters=rule.explodes and any(each.die.face in _EVENTS for each in ruling.dice),
    )
    if counted.wild == 1:
        others = (Answer(name, f"Wild 1: {ON_ONE_WORDS[name].lower()}") for name in _ON_ONE.values())
        options = tuple(each for each in others if each.id != rule.on_one)
        ruling.extras.append(Question("on_one", "gm", "The Wild 1", options))
    need = verdict.need
    if verdict.final and counted.exploding:
        need = wild_die_again(THROW_AGAIN, "again")
    elif verdict.final and at_rest < points:
        again = bought[-1:] == (EXPLODES_ON,)
        prompt = "A 6: throw that die again" if again else "Throw one die for the Character Point"
        need = Need(prompt, 1, "bought", exact=True, wilds=0)
    headline = Headline(terms=("Mishap",) * counted.mishap)
    return replace(verdict, need=need, unused=tuple(unused), headline=headline)


def _points_bought(ruling: ClassicRuling) -> int:
    return next(number for number in count() if f"point_{number + 1}" not in ruling.answers)


def _charge(ruling: ClassicRuling, pool: ClassicPool) -> int:
    """Takes the points that have been spent on the roll, and gives the number of Character Points."""
    bought, who, house = _points_bought(ruling), ruling.who, ruling.house
    declared = min(ruling.label.fate_points or 0, 1 if house.point_doubles else MOST_HERO_POINTS)
    if not who:
        return bought
    ruling.add(
        who, "character_points", -bought, f"Spent {inputs.count(bought, 'Character Point')}", price=True
    )
    if declared and not who.doubled and not ruling.roll.attempt:
        ruling.add(
            who, "fate_points", -declared, f"Spent {inputs.count(declared, house.edition.point)}", price=True
        )
    if declared and house.preset == "star-wars" and ruling.in_a_fight and ruling.thrown:
        ruling.set(who, "doubled", True)
    return bought


def offer_a_point(ruling: ClassicRuling, pool: ClassicPool, verdict: ClassicVerdict) -> None:
    """One more die for a Character Point, unless the roll has openly succeeded or is at its limit."""
    bought = _points_bought(ruling)
    may = ruling.who and ruling.dice and ruling.label.total is None and pool.takes_points
    most = most_character_points(ruling.house, favoured=pool.favoured)
    # Were it offered on a hidden failure alone, spending it would tell the players of that failure.
    enough = verdict.succeeded and ruling.label.secrecy == "open" and not ruling.rivals
    if may and verdict.final and not enough and bought < most:
        option = Answer(BUY_A_DIE, "Spend a Character Point", cost=CHARACTER_POINT)
        ruling.extras.append(Question(f"point_{bought + 1}", ruling.chooser, "One more die", (option,)))


def against(
    verdict: ClassicVerdict,
    dn: int | None,
    words: tuple[str, str] = ("Success", "Failure"),
    *,
    beat: bool = False,
) -> ClassicVerdict:
    """Judged at a DN, which it must meet or else `beat`. `words` are the headline of each result."""
    if dn is None:
        return verdict
    verdict = replace(verdict, dn=dn, goal=dn + beat)
    if not verdict.final:
        return verdict
    succeeded = verdict.total >= dn + beat
    working = f"{verdict.working} against {dn}"
    return replace(verdict.headlined(words[not succeeded]), succeeded=succeeded, working=working)


def rolled(
    ruling: ClassicRuling,
    pool: ClassicPool,
    title: str,
    dn: int | None = None,
    words: tuple[str, str] = ("Success", "Failure"),
    what: str = "",
) -> ClassicVerdict:
    """A pool from its first handful to its result, with the offer of a Character Point."""
    verdict = against(thrown(ruling, pool, title, what), dn, words)
    offer_a_point(ruling, pool, verdict)
    return verdict
