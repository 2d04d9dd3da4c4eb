"""A Flux power: a roll for each of its skills in turn."""

from msgspec import structs

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.pools import skill_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.kind import Kind, Subject
from tray.games.carbon_grey.model import GreyLabel, GreyTally, GreyVerdict
from tray.games.carbon_grey.sheets.reading import defence_of
from tray.rules import carbon_grey as cg
from tray.rules import label
from tray.rules.carbon_grey import casting, flux_powers
from tray.rules.carbon_grey.casting import power_rolls, skip_cost
from tray.rules.carbon_grey.conditions import Effort
from tray.rules.carbon_grey.flux_powers import Power
from tray.rules.carbon_grey.wording import power_words
from tray.table.model.verdicts import INSTEAD, Answer, Question, Verdict


def power(ruling: Ruling) -> GreyVerdict:
    said, key = ruling.label, ruling.label.power or ""
    used = flux_powers.powers(ruling.house).get(key)
    if not used:
        ruling.note("Name the power")
        return rolled(ruling, skill_pool(ruling, said.skill), "Flux power").verdict
    if not ruling.thrown:
        ruling.note(power_words(used))
    stage = min(max(said.rolls_made or 0, 0), len(used.rolls) - 1)
    cost = None if stage else skip_cost(used, ruling.scene.surge)
    if cost is not None and INSTEAD in ruling.answers:
        verdict: GreyVerdict = Verdict(
            GreyTally(title=used.name), succeeded=True, working=f"{cost} Corruption instead of a roll"
        )
        return _cast(ruling, key, used, verdict, [])
    if cost is not None and not ruling.thrown:
        option = Answer("skip", f"Take {cost} Corruption instead of rolling")
        ruling.extras.append(Question(INSTEAD, ruling.chooser, used.name, (option,)))

    roll = used.rolls[stage]
    psyche = ruling.target and defence_of(ruling.target, "psyche", ruling.house)
    on_another = bool(ruling.target and ruling.target.id != said.who)
    steps = power_rolls(used, psyche=psyche or 0, on_another=on_another)
    dn = None if roll.dn is None and psyche is None else steps[stage].dn
    title = f"{used.name}: {label(roll.skill)}"
    verdict, outcome = rolled(ruling, skill_pool(ruling, roll.skill), title, dn, what=label(roll.skill))
    if verdict.dn is None:
        ruling.note("Name the target, or set its Psyche as the DN")
    if not outcome or not outcome.degree:
        return verdict
    if outcome.succeeded and stage + 1 < len(used.rolls):
        picked = said.dn if roll.dn_most and used.rolls[stage + 1].dn_most else None
        following = GreyLabel(kind="flux", power=key, who=said.who, targets=said.targets, tags=said.tags)
        ruling.follow_up("next", structs.replace(following, rolls_made=stage + 1, dn=picked))
        return verdict
    earlier: list[cg.Degree] = ["ordinary_success"] * stage
    return _cast(ruling, key, used, verdict, [*earlier, outcome.degree])


def _cast(
    ruling: Ruling, key: str, used: Power, verdict: GreyVerdict, degrees: list[cg.Degree]
) -> GreyVerdict:
    """With no `degrees`, it was bought with Corruption."""
    before = ruling.scene.surge
    result = casting.cast(used, degrees, before, caster=ruling.sheet, skip=not degrees, surge_face=1)
    ruling.note(result.text)
    if ruling.roller:
        ruling.add(ruling.roller, "corruption", result.corruption, f"+{result.corruption} Corruption")
    if used.surge_in_dice:
        ruling.follow_up(
            "surge_die", GreyLabel(kind="table", table="lower_surge" if result.works else "raise_surge")
        )
    else:
        steered = ("steered",) if used.steers_surge and result.works else ()
        consequences.move_surge(ruling, result.surge_count - before, steered)
    consequences.call_for_each(
        ruling, (step for step in result.steps if step.kind == "mental_attack"), ruling.targets
    )
    if result.works:
        _takes_hold(ruling, key, used)
    elif used.on_catastrophe and "catastrophic_failure" in degrees and ruling.roller and ruling.target:
        ruling.do(ruling.roller, "shock", "trauma", ruling.target.trauma, label(ruling.target.trauma))
    return verdict.headlined("It works" if result.works else "It fails")


def _takes_hold(ruling: Ruling, key: str, used: Power) -> None:
    subject = ruling.target or ruling.roller
    if key == "sap" and ruling.target:
        ruling.do(ruling.target, "include", "modifiers", casting.sapped(ruling.sheet), "Sapped")
    elif key == "cure_trauma" and subject:
        ruling.set(subject, "trauma", "none", "The trauma is cured")
    elif key == "mend" and subject:
        ruling.follow_up(
            "mend", GreyLabel(kind="healing", treatment="natural_healing", who=subject.id, tags=("mended",))
        )
    holder = subject if used.modifiers else ruling.roller
    if used.maintainable and holder:
        ruling.do(holder, "include", "powers", key, f"{used.name} is maintained")


def _effort(ruling: Ruling) -> Effort:
    used = flux_powers.powers(ruling.house).get(ruling.label.power or "")
    return "quick" if used and used.quick else "basic"


FLUX = Kind(
    "flux",
    power,
    (inputs.power, inputs.targets, inputs.dn),
    main=("power", "targets"),
    effort=_effort,
    circumstances=("corrupt",),
    subject=Subject("power", tuple(flux_powers.powers())),
)
