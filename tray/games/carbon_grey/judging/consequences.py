"""The rules' consequences and steps, turned into effects on sheets and into further rolls."""

from collections.abc import Iterable

from msgspec.structs import replace

from tray.games.carbon_grey.judging.pools import best_skill
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.model import GreyLabel, GreySheet
from tray.games.carbon_grey.sheets.reading import defence_of, ruled
from tray.games.d6.ruling import or_nobody
from tray.games.findings import ids, within_limits
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.injuries import death_step
from tray.rules.carbon_grey.recovery import fatigue_is_mortal
from tray.rules.carbon_grey.surges import surge_step


def follow(ruling: Ruling, consequence: cg.Consequence | None, victims: list[GreySheet]) -> None:
    if not consequence:
        return
    ruling.note(consequence.text)
    for victim in victims:
        if consequence.id == "prone":
            ruling.set(victim, "prone", True, "Prone")
        elif consequence.id == "stunned":
            ruling.do(victim, "injure", "injury", "stunned", "Stunned")
        elif consequence.id == "mortally_wounded":
            _wound_mortally(ruling, victim)
        elif consequence.id == "fatigue":
            ruling.add(victim, "fatigue", 1, "+1 fatigue")
            if "str" in victim.codes and fatigue_is_mortal(victim.codes["str"], victim.fatigue + 1):
                _wound_mortally(ruling, victim)
    call_for_each(ruling, consequence.steps, victims)


def _wound_mortally(ruling: Ruling, victim: GreySheet) -> None:
    ruling.do(victim, "injure", "injury", "mortally_wounded", "Mortally wounded")
    call_for(ruling, death_step(ruling.house.death_counter_start), [victim])


def call_for_each(ruling: Ruling, steps: Iterable[cg.Step], victims: list[GreySheet]) -> None:
    for step in steps:
        call_for(ruling, step, victims)


def call_for(ruling: Ruling, step: cg.Step, victims: list[GreySheet]) -> None:
    """With no victims, the step is still called for, and the GM may name them on it."""
    name = f"{step.purpose} {step.kind}"
    if step.purpose == "occupants":
        victims = [ruling.roller] if ruling.roller else []
    elif step.purpose == "mine_nearby":
        victims = []
    tags = ("bypass",) if step.bypass else ()
    if step.kind == "mental_attack":
        for victim in victims:
            shock(ruling, victim, step.total or 0, corrupt="corrupt" in ruling.tags)
        if not victims:
            ruling.note(step.prompt)
    elif step.kind == "damage" and step.total is not None:
        soak(ruling, victims, step.total, tags, name)
    elif step.kind == "damage":
        ruling.follow_up(name, GreyLabel(kind="damage", targets=ids(victims), tags=tags, task=step))
    elif step.kind == "amount":
        ruling.follow_up(name, GreyLabel(kind="amount", targets=ids(victims), task=step))
    elif step.purpose != "death_check" or not ruling.scene.round:
        # In a fight, a death check comes with the end of the round instead.
        for roller in or_nobody(victims):
            ruling.follow_up(
                f"{name} {roller and roller.id}", replace(_label_for(ruling, step, roller), task=step)
            )


def _label_for(ruling: Ruling, step: cg.Step, victim: GreySheet | None) -> GreyLabel:
    who, dn = victim and victim.id, step.dn and within_limits(step.dn)
    if step.kind == "table":
        return GreyLabel(kind="table", table=step.purpose, who=who)
    driving = [skill for skill in step.skills if skill in ("drive", "pilot")]
    if victim and victim.kind == "vehicle" and driving:
        return GreyLabel(kind="check", who=who, skill=driving[0] if len(driving) == 1 else None, dn=dn)
    on_foot = [skill for skill in step.skills if skill not in driving] or driving
    skill = best_skill(ruled(victim, ruling.house) if victim else cg.Sheet(), on_foot)
    return GreyLabel(kind="check", who=who, skill=skill, dn=dn)


def soak(
    ruling: Ruling, victims: list[GreySheet], damage: int, tags: tuple[str, ...], name: str = "soak"
) -> None:
    """The soak of a grenade learns the thrower's total, against which it may be thrown back."""
    thrown = ruling.label.thrower_total if "grenade" in tags else None
    for victim in or_nobody(victims):
        if victim and victim.cannon_fodder and victim.kind != "vehicle":
            level = cg.hit_level(ruled(victim, ruling.house), damage, None, house=ruling.house)
            ruling.note("Goes down" if level != "none" else "Unhurt", victim)
            ruling.do(victim, "injure", "injury", level)
        else:
            who = victim and victim.id
            ruling.follow_up(
                f"{name} {who}",
                GreyLabel(
                    kind="soak", who=who, damage=within_limits(damage), tags=tags, thrower_total=thrown
                ),
            )


def shock(
    ruling: Ruling, victim: GreySheet, total: int, *, corrupt: bool = False, psyche: int | None = None
) -> None:
    """`psyche` is the GM's, in place of the sheet's."""
    if psyche is None and defence_of(victim, "psyche", ruling.house) is None:
        ruling.note(f"A mental attack of {total}, but the sheet gives no Psyche", victim)
        return
    sheet = ruled(victim, ruling.house)
    if psyche is not None:
        sheet = cg.Sheet(printed_defences={"psyche": psyche}, trauma=sheet.trauma, npc=sheet.npc)
    result = cg.mental_attack(sheet, total, corrupt_source=corrupt, house=ruling.house)
    ruling.note(result.text, victim)
    if result.trauma != victim.trauma:
        ruling.do(victim, "shock", "trauma", result.trauma)
    ruling.add(victim, "corruption", result.corruption, "+1 Corruption Point")
    for step in result.steps:
        ruling.follow_up(
            f"{step.purpose} {victim.id}", GreyLabel(kind="amount", targets=(victim.id,), task=step)
        )


def move_surge(ruling: Ruling, by: int, tags: tuple[str, ...] = ()) -> None:
    after = max(ruling.scene.surge + by, 0)
    ruling.add(None, "surge", after - ruling.scene.surge, f"Surge Count {after}")
    if by > 0 and surge_step(after):
        ruling.follow_up("surge", GreyLabel(kind="table", table="surge", tags=tags))
