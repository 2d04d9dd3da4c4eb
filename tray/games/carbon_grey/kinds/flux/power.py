"""A Flux power: a roll for each of its skills in turn."""

from msgspec import structs

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.pools import skill_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.flux.taking_hold import take_hold
from tray.games.carbon_grey.kinds.kind import Asking, Kind, Subject
from tray.games.carbon_grey.model import GreyLabel, GreyTally, GreyVerdict
from tray.games.carbon_grey.sheets.reading import defence_of
from tray.rules import carbon_grey as cg
from tray.rules import label
from tray.rules.carbon_grey import casting, flux_powers
from tray.rules.carbon_grey.conditions import Effort
from tray.rules.carbon_grey.degrees import FAILURES
from tray.rules.carbon_grey.flux_powers import Power, PowerRoll
from tray.rules.carbon_grey.wording import power_words
from tray.table.model.picks import Picker
from tray.table.model.verdicts import INSTEAD, Answer, Question, Verdict


def power(ruling: Ruling) -> GreyVerdict:
    """One of the power's rolls. The last of them, or the first to fail, settles it."""
    said = ruling.label
    used = flux_powers.powers(ruling.house).get(said.power or "")
    if not used:
        ruling.note("Name the power")
        return rolled(ruling, skill_pool(ruling, said.skill), "Flux power").verdict
    stage = _stage(said, used)
    if ruling.sheet.codes and not said.code and not stage:
        casting.need_skills(used, ruling.sheet)
    cost = None if stage else casting.skip_cost(used, ruling.scene.surge)
    if cost is not None and INSTEAD in ruling.answers:
        working = f"{cost} Corruption instead of a roll"
        return _cast(ruling, used, Verdict(GreyTally(title=used.name), succeeded=True, working=working), None)
    if cost is not None and not ruling.thrown:
        option = Answer("skip", f"Take {cost} Corruption instead of rolling")
        ruling.offer(Question(INSTEAD, ruling.chooser, used.name, (option,)))
    if not ruling.thrown:
        ruling.note(power_words(used))

    roll = used.rolls[stage]
    dn = _dn(ruling, roll)
    title = f"{used.name}: {label(roll.skill)}"
    verdict, outcome = rolled(ruling, skill_pool(ruling, roll.skill), title, dn, what=label(roll.skill))
    if verdict.dn is None and roll.dn is None:
        ruling.note("Name the target, or the GM gives its Psyche as the DN")
    if not outcome or not outcome.degree:
        return verdict
    if outcome.succeeded and stage + 1 < len(used.rolls):
        following = said.only("power", "who", "targets", "tags")
        ruling.follow_up("next", structs.replace(following, kind="flux", rolls_made=stage + 1))
        return verdict
    return _cast(ruling, used, verdict, outcome.degree)


def _stage(said: GreyLabel, used: Power) -> int:
    return min(max(said.rolls_made or 0, 0), len(used.rolls) - 1)


def _dn(ruling: Ruling, roll: PowerRoll) -> int | None:
    """A creature that hides from Detect Life rolls too, and its total raises the DN that the GM picks."""
    said, target = ruling.label, ruling.target
    psyche = target and defence_of(target, "psyche", ruling.house)
    dn = casting.power_dn(roll, psyche=psyche, on_another=bool(target and target.id != said.who))
    if not (said.power == "sense" and "hiding" in ruling.tags and target):
        return dn
    if ruling.thrown:
        consequences.call_for(ruling, casting.HIDING, [target])
    ruling.label = structs.replace(said, dn=None)
    distance = (dn or 0) if said.dn is None else said.dn
    return next((distance + (psyche or 0) + total for total in ruling.heard(casting.HIDING.purpose)), None)


def _cast(ruling: Ruling, used: Power, verdict: GreyVerdict, degree: cg.Degree | None) -> GreyVerdict:
    """With no `degree`, it was bought with Corruption."""
    works = degree not in FAILURES
    price = casting.price(used, ruling.scene.surge, works=works, skipped=degree is None)
    ruling.note(used.text if works else f"{used.name} fails")
    if ruling.roller:
        ruling.add(ruling.roller, "corruption", price.corruption, f"+{price.corruption} Corruption")
    if price.thrown:
        die = GreyLabel(kind="table", table="lower_surge" if price.surge < 0 else "raise_surge")
        ruling.follow_up("surge_die", die)
    else:
        consequences.move_surge(ruling, price.surge, ("steered",) if used.steers_surge and works else ())
    if works:
        take_hold(ruling, used)
    elif used.on_catastrophe and degree == "catastrophic_failure":
        ruling.note(used.on_catastrophe)
        if ruling.roller and ruling.target:
            ruling.do(ruling.roller, "shock", "trauma", ruling.target.trauma, label(ruling.target.trauma))
    return verdict.headlined("It works" if works else "It fails")


def _effort(ruling: Ruling) -> Effort:
    used = flux_powers.powers(ruling.house).get(ruling.label.power or "")
    return "quick" if used and used.quick else "basic"


def _dn_picker(asking: Asking) -> Picker | None:
    """Where the DN goes by distance or acquaintance, each is named, and the picker stays in sight."""
    roll, picker = asking.roll, inputs.dn(asking)
    used = flux_powers.powers(asking.house).get(roll.label.power or "")
    table = used.rolls[_stage(roll.label, used)].dn_table if used else ()
    if not (picker and table):
        return picker and structs.replace(picker, minor=not roll.thrown or roll.verdict.dn is not None)
    standard = {each.value: each for each in picker.options}
    options = tuple(structs.replace(standard[dn], detail=words) for dn, words in table)
    return structs.replace(picker, options=options)


FLUX = Kind(
    "flux",
    power,
    (inputs.power, inputs.targets, _dn_picker),
    main=("power", "targets", "dn"),
    effort=_effort,
    circumstances=("corrupt", "hiding", "unwilling", "surprised", "psyche"),
    subject=Subject("power", tuple(flux_powers.powers())),
)
