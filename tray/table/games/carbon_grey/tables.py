"""Throws in which the Wild Die is only a number: luck, amounts, D66 and the tables."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from tray.rules import Code, RulesError, label
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import attacks, chance, explosives, surges
from tray.rules.carbon_grey.attacks import scatter_direction
from tray.rules.carbon_grey.chance import flux_duration, luck_dice
from tray.rules.carbon_grey.explosives import NITROGLYCERIN
from tray.rules.carbon_grey.hazards import mine_blast, mine_triggers
from tray.rules.carbon_grey.injuries import death_step
from tray.rules.carbon_grey.surges import corruption, wither
from tray.rules.carbon_grey.vehicle_hits import DAMAGE_LEVELS, DamageLevel
from tray.table.changes import MOST
from tray.table.games.carbon_grey import awards, sequels
from tray.table.games.carbon_grey.checks import vehicle_changes
from tray.table.games.carbon_grey.play import Play
from tray.table.games.carbon_grey.pools import plain_pool
from tray.table.games.carbon_grey.throwing import is_final, rolled, unjudged
from tray.table.games.game import asked
from tray.table.labels import Label
from tray.table.verdicts import COUNT, Choice, Need, Option, Verdict

_ROUNDS_A_MINUTE = 12


def thrown_faces(play: Play, title: str, dice: int) -> tuple[Verdict, tuple[int, ...]]:
    """The faces, once there are just `dice` of them. A total set by hand is spread over that many."""
    verdict = unjudged(
        play, cg.Pool(Code(dice)), title, "plain", f"for the {title.partition(':')[0].lower()}"
    )
    total, faces = play.label.total, play.faces("pool")
    if total is not None:
        if not dice <= total <= 6 * dice:
            raise RulesError(f"{dice}D cannot make {total}. Set a total from {dice} to {6 * dice}.")
        return verdict, tuple((total + index) // dice for index in range(dice))
    if len(faces) > dice:
        prompt = f"{len(faces)} dice for {dice}D: leave {len(faces) - dice} out, or count the first"
        query = Choice(f"{COUNT}_{len(faces)}", "gm", prompt, (Option("as_is", "Count the first"),))
        verdict = replace(verdict, choice=verdict.choice and query, total=sum(faces[:dice]))
    elif verdict.need:
        verdict = replace(verdict, choice=None)
    return verdict, faces[:dice] if is_final(verdict) and len(faces) >= dice else ()


def luck(play: Play) -> Verdict:
    """The label's DN is the number of sixes needed, and its total the number thrown."""
    sheet, needed = play.sheet, max(play.label.dn or 1, 1)
    code = (
        Code(luck_dice(sheet.code("gambling"), sheet.code("per"), house=play.house)) if sheet.codes else None
    )
    verdict = replace(unjudged(play, plain_pool(play, code), "Luck", "plain", "for luck"), dn=needed)
    if not play.roll.thrown:
        return verdict
    sixes = play.faces("pool").count(6) if play.label.total is None else play.label.total
    tally = f"{sixes} {'six' if sixes == 1 else 'sixes'}"
    verdict = replace(
        verdict, total=sixes, pool_total=sixes, tally=tally, working=f"{tally} of {needed} needed"
    )
    if not is_final(verdict):
        return verdict
    return replace(verdict, succeeded=sixes >= needed, headline="Lucky" if sixes >= needed else "No luck")


def d66(play: Play) -> Verdict:
    if play.label.total is not None:
        return unjudged(play, cg.Pool(Code(2)), "D66", "plain")
    verdict, faces = thrown_faces(play, "D66", 2)
    tens = [each.die.face for each in play.dice[:2] if each.wild]
    if faces and len(tens) != 1 and faces[0] != faces[1]:
        addresses = tuple(each.address for each in play.dice)
        return replace(
            verdict, need=Need("Throw the Wild Die and a plain die", 2, exact=True, replaces=addresses)
        )
    if not faces:
        return verdict
    ten = (tens or faces)[0]
    value = cg.d66(ten, sum(faces) - ten)
    tally = f"Tens {ten}, ones {value % 10}"
    verdict = replace(verdict, total=value, pool_total=value, tally=tally, working=tally)
    return replace(verdict, wild_matters=faces[0] != faces[1])


def amount(play: Play) -> Verdict:
    step = play.task("amount") or cg.Step("amount", "amount", "")
    title = label(step.purpose)
    what = (
        f"{step.unit} ({title.lower()})"
        if step.unit not in ("", step.purpose)
        else f"for the {title.lower()}"
    )
    verdict, outcome = rolled(play, plain_pool(play, step.code, step.times), title, use="plain", what=what)
    if not outcome:
        return verdict
    words, number = f"{outcome.total} {step.unit}", min(max(outcome.total, 0), MOST // _ROUNDS_A_MINUTE)
    for sheet in play.targets:
        if step.purpose == "trauma_duration":
            play.set(sheet, "trauma_lasts", f"for {words}")
        elif step.purpose == "continuous":
            play.set(sheet, "continuous_rounds", number)
        elif step.purpose in ("stun", "out_cold"):
            play.set(sheet, "stun_rounds", number * (_ROUNDS_A_MINUTE if step.unit == "minutes" else 1))
        elif step.purpose == "hero_points":
            play.add(sheet, "hero_points", number, awards.points(number))
    return replace(verdict, headline=words if step.unit else "")


def table(play: Play) -> Verdict:
    topic = play.label.topic or ""
    if topic in _HITS:
        return _vehicle_hit(play, _HITS[topic])
    if topic == "surge" and "steered" in play.tags:
        return _steered_surge(play)
    title, row = _TABLES.get(topic, ("Table", _numbered))
    verdict, faces = thrown_faces(play, title, 2 if topic == "death_check" else 1)
    return replace(verdict, headline=row(play, *faces)) if faces else verdict


def _numbered(play: Play, face: int) -> str:
    return f"Row {face + play.label.bonus}"


def _build(play: Play, face: int) -> str:
    return label(chance.table("build", face, play.label.bonus))


def _flux_strength(play: Play, face: int) -> str:
    count = play.facts.surge if play.label.amount is None else play.label.amount
    duration = flux_duration(face, count, house=play.house)
    sequels.call_for_each(play, filter(None, [duration.step]), [])
    return f"{label(duration.strength)}: lasts {duration.lasts}"


def _death_check(play: Play, *faces: int) -> str:
    patient = play.who
    counter = play.label.dn or play.house.death_counter_start + (patient.death_checks if patient else 0)
    result = cg.death_check(faces, counter)
    play.note(result.working)
    if patient and result.dead:
        play.do(patient, "injure", "injury", "dead", "Dead")
    elif patient:
        play.add(patient, "death_checks", 1, f"The next check needs {counter + 1}")
        sequels.call_for(play, death_step(counter + 1), [patient])
    return "Dead" if result.dead else "Still alive"


def _surge(play: Play, face: int) -> str:
    surge = surges.surge(face)
    play.set(None, "surge", surge.surge_count, f"Surge Count {surge.surge_count}")
    sequels.follow(play, surge.consequence, play.targets)
    if surge.count_after != surge.surge_count:
        play.note(f"When it has passed, set the Surge Count to {surge.count_after}")
    return f"Surge: {surge.consequence.id}"


def _steered_surge(play: Play) -> Verdict:
    verdict, faces = thrown_faces(play, "Surge", 2)
    choice = asked(surges.surge_choice(faces))
    picked = [face for face in faces if len(choice.options) == 1 or str(face) == play.answers.get(choice.id)]
    if picked:
        return replace(verdict, total=picked[0], headline=_surge(play, picked[0]))
    return replace(verdict, choice=choice) if faces else verdict


def _surge_die(sign: int) -> Callable[[Play, int], str]:
    def row(play: Play, face: int) -> str:
        sequels.move_surge(play, sign * face)
        return f"Surge Count {sign * face:+}"

    return row


def _corruption_points(play: Play) -> int:
    if not play.who:
        raise RulesError("Say whose Corruption this is.")
    return play.who.corruption


def _corruption(play: Play, face: int) -> str:
    if not corruption(_corruption_points(play), face):
        return "No toll"
    play.lead("toll", Label(kind="table", topic="toll", who=play.label.who))
    return "A toll is due"


def _toll(play: Play, face: int) -> str:
    toll = surges.toll(_corruption_points(play), face)
    play.set(play.who, *(("away", True, "Lost") if toll.lost else ("corruption", 0, "Corruption 0")))
    sequels.call_for_each(play, toll.steps, play.selves)
    return toll.text


def _wither(play: Play, face: int) -> str:
    result = wither(play.sheet, face)
    if play.who and result.attribute in play.who.codes:
        text = f"{result.attribute.upper()} falls to {result.code}"
        play.set(play.who, "codes", {result.attribute: str(result.code)}, text)
        if result.lost:
            play.set(play.who, "away", True, "Lost")
    return f"{result.attribute.upper()} loses 1D"


def _mine_triggers(play: Play, face: int) -> str:
    if not mine_triggers(face, heavy="heavy" in play.tags, vehicle=bool(play.vehicle), house=play.house):
        return "No mine fires"
    sequels.follow(play, mine_blast(house=play.house), play.selves)
    return "A mine fires"


def _ignites(play: Play, face: int) -> str:
    if not explosives.ignites([face]):
        return "It holds"
    sequels.follow(play, attacks.detonation(NITROGLYCERIN), play.selves)
    return "It goes off"


def _threshold(play: Play, face: int) -> str:
    risks = [each for each in play.sheet.modifiers if each.effect == "threshold"]
    return ", ".join(each.name for each in risks if chance.threshold(each, face)) or "Nothing happens"


def _vehicle_hit(play: Play, level: DamageLevel) -> Verdict:
    """The hit tables take one die at a time, for as long as they ask."""
    before = play.vehicle or cg.Vehicle()
    thrown = play.faces("pool") if play.label.total is None else (play.label.total,)
    faces: list[int] = []
    hit = cg.vehicle_hit(before, level, play.label.amount or 0, house=play.house)
    while hit.next_throw and len(faces) < len(thrown):
        faces.append(thrown[len(faces)])
        hit = cg.vehicle_hit(before, level, play.label.amount or 0, faces, house=play.house)
    tally = ", then ".join(map(str, faces))
    last = faces[-1] if faces else 0
    verdict = Verdict(title=f"{label(level)} hit", total=last, pool_total=last, tally=tally, working=tally)
    if hit.next_throw:
        return replace(verdict, need=Need(hit.next_throw.prompt, 1, exact=True, wilds=0))
    if play.vehicle and hit.vehicle != before:
        play.set(play.who, "vehicle", vehicle_changes(before, hit.vehicle))
    for consequence in hit.consequences:
        sequels.follow(play, consequence, [play.roller] if play.roller else [])
    return replace(verdict, headline=label(hit.consequences[0].id) if hit.consequences else "")


_HITS = {f"{level}_hit": level for level in DAMAGE_LEVELS[1:-1]}
_TABLES: Mapping[str, tuple[str, Callable[..., str]]] = {
    "adventure": ("Table", _numbered),
    "build": ("Build", _build),
    "d3": ("1D3", lambda play, face: str(chance.d3(face))),
    "death_check": ("Death check", _death_check),
    "surge": ("Surge", _surge),
    "lower_surge": ("Surge Count", _surge_die(-1)),
    "raise_surge": ("Surge Count", _surge_die(1)),
    "flux_strength": ("Flux duration", _flux_strength),
    "corruption": ("Corruption", _corruption),
    "toll": ("Toll", _toll),
    "wither": ("Withering", _wither),
    "scatter_direction": ("Scatter direction", lambda play, face: label(scatter_direction(face))),
    "mine_triggers": ("Minefield", _mine_triggers),
    "ignites": ("Ignition", _ignites),
    "threshold": ("Threshold", _threshold),
}
TABLES = (*_TABLES, *_HITS)
