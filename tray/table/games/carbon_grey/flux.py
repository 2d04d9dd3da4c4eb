"""A Flux power: a roll for each of its skills in turn. The label's `amount` counts those already made."""

from msgspec import structs

from tray.rules import carbon_grey as cg
from tray.rules import label
from tray.rules.carbon_grey import casting, flux_powers
from tray.rules.carbon_grey.casting import power_rolls, skip_cost
from tray.rules.carbon_grey.flux_powers import Power
from tray.table.games.carbon_grey import sequels
from tray.table.games.carbon_grey.play import Play
from tray.table.games.carbon_grey.pools import skill_pool
from tray.table.games.carbon_grey.sheets import defence_of
from tray.table.games.carbon_grey.throwing import headlined, rolled
from tray.table.labels import Label
from tray.table.verdicts import INSTEAD, Choice, Option, Verdict


def power(play: Play) -> Verdict:
    said, key = play.label, play.label.topic or ""
    used = flux_powers.powers(play.house).get(key)
    if not used:
        play.note("Name the power")
        return rolled(play, skill_pool(play, said.skill), "Flux power").verdict
    stage = min(max(said.amount or 0, 0), len(used.rolls) - 1)
    cost = None if stage else skip_cost(used, play.facts.surge)
    if cost is not None and INSTEAD in play.answers:
        verdict = Verdict(title=used.name, succeeded=True, working=f"{cost} Corruption instead of a roll")
        return _cast(play, key, used, verdict, [])
    if cost is not None and not play.roll.thrown:
        option = Option("skip", f"Take {cost} Corruption instead of rolling")
        play.extras.append(Choice(INSTEAD, play.chooser, used.name, (option,)))

    roll = used.rolls[stage]
    psyche = play.target and defence_of(play.target, "psyche", play.house)
    on_another = bool(play.target and play.target.id != said.who)
    steps = power_rolls(used, psyche=psyche or 0, on_another=on_another)
    dn = None if roll.dn is None and psyche is None else steps[stage].dn
    title = f"{used.name}: {label(roll.skill)}"
    verdict, outcome = rolled(play, skill_pool(play, roll.skill), title, dn, what=label(roll.skill))
    if verdict.dn is None:
        play.note("Name the target, or set its Psyche as the DN")
    if not outcome or not outcome.degree:
        return verdict
    if outcome.succeeded and stage + 1 < len(used.rolls):
        picked = said.dn if roll.dn_most and used.rolls[stage + 1].dn_most else None
        following = Label(kind="flux", topic=key, who=said.who, targets=said.targets, tags=said.tags)
        play.lead("next", structs.replace(following, amount=stage + 1, dn=picked))
        return verdict
    earlier: list[cg.Degree] = ["ordinary_success"] * stage
    return _cast(play, key, used, verdict, [*earlier, outcome.degree])


def _cast(play: Play, key: str, used: Power, verdict: Verdict, degrees: list[cg.Degree]) -> Verdict:
    """With no `degrees`, it was bought with Corruption."""
    before = play.facts.surge
    result = casting.cast(used, degrees, before, caster=play.sheet, skip=not degrees, surge_face=1)
    play.note(result.text)
    if play.roller:
        play.add(play.roller, "corruption", result.corruption, f"+{result.corruption} Corruption")
    if used.surge_in_dice:
        play.lead("surge_die", Label(kind="table", topic="lower_surge" if result.works else "raise_surge"))
    else:
        steered = ("steered",) if used.steers_surge and result.works else ()
        sequels.move_surge(play, result.surge_count - before, steered)
    sequels.call_for_each(play, (step for step in result.steps if step.kind == "mental_attack"), play.targets)
    if result.works:
        _takes_hold(play, key, used)
    elif used.on_catastrophe and "catastrophic_failure" in degrees and play.roller and play.target:
        play.do(play.roller, "shock", "trauma", play.target.trauma, label(play.target.trauma))
    return headlined(verdict, "It works" if result.works else "It fails")


def _takes_hold(play: Play, key: str, used: Power) -> None:
    subject = play.target or play.roller
    if key == "sap" and play.target:
        play.do(play.target, "include", "modifiers", casting.sapped(play.sheet), "Sapped")
    elif key == "cure_trauma" and subject:
        play.set(subject, "trauma", "none", "The trauma is cured")
    elif key == "mend" and subject:
        play.lead("mend", Label(kind="healing", topic="natural_healing", who=subject.id, tags=("mended",)))
    holder = subject if used.modifiers else play.roller
    if used.maintainable and holder:
        play.do(holder, "include", "powers", key, f"{used.name} is maintained")
