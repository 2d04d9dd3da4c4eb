"""The rules' consequences and steps, turned into effects on sheets and into further rolls."""

from collections.abc import Iterable

from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.injuries import death_step
from tray.rules.carbon_grey.recovery import fatigue_is_mortal
from tray.rules.carbon_grey.surges import surge_step
from tray.table.games.carbon_grey.play import Play, ids, or_nobody
from tray.table.games.carbon_grey.pools import best_skill
from tray.table.games.carbon_grey.sheets import defence_of, ruled
from tray.table.labels import Label
from tray.table.sheets import Sheet


def follow(play: Play, consequence: cg.Consequence | None, victims: list[Sheet]) -> None:
    if not consequence:
        return
    play.note(consequence.text)
    for victim in victims:
        if consequence.id == "prone":
            play.set(victim, "prone", True, "Prone")
        elif consequence.id == "stunned":
            play.do(victim, "injure", "injury", "stunned", "Stunned")
        elif consequence.id == "mortally_wounded":
            _wound_mortally(play, victim)
        elif consequence.id == "fatigue":
            play.add(victim, "fatigue", 1, "+1 fatigue")
            if "str" in victim.codes and fatigue_is_mortal(victim.codes["str"], victim.fatigue + 1):
                _wound_mortally(play, victim)
    call_for_each(play, consequence.steps, victims)


def _wound_mortally(play: Play, victim: Sheet) -> None:
    play.do(victim, "injure", "injury", "mortally_wounded", "Mortally wounded")
    call_for(play, death_step(play.house.death_counter_start), [victim])


def call_for_each(play: Play, steps: Iterable[cg.Step], victims: list[Sheet]) -> None:
    for step in steps:
        call_for(play, step, victims)


def call_for(play: Play, step: cg.Step, victims: list[Sheet]) -> None:
    """With no victims, the step is still called for, and the GM may name them on it."""
    name = f"{step.purpose} {step.kind}"
    if step.purpose == "occupants":
        victims = [play.roller] if play.roller else []
    elif step.purpose == "mine_nearby":
        victims = []
    tags = ("bypass",) if step.bypass else ()
    if step.kind == "mental_attack":
        for victim in victims:
            shock(play, victim, step.total or 0, corrupt="corrupt" in play.tags)
        if not victims:
            play.note(step.prompt)
    elif step.kind == "damage" and step.total is not None:
        soak(play, victims, step.total, tags, name)
    elif step.kind == "damage":
        play.lead(name, Label(kind="damage", targets=ids(victims), tags=tags), step)
    elif step.kind == "amount":
        play.lead(name, Label(kind="amount", targets=ids(victims)), step)
    elif step.purpose != "death_check" or not play.facts.round:
        # In a fight, a death check comes with the end of the round instead.
        for roller in or_nobody(victims):
            play.lead(f"{name} {roller and roller.id}", _label_for(play, step, roller), step)


def _label_for(play: Play, step: cg.Step, victim: Sheet | None) -> Label:
    who = victim and victim.id
    if step.kind == "table":
        return Label(kind="table", topic=step.purpose, who=who)
    driving = [skill for skill in step.skills if skill in ("drive", "pilot")]
    if victim and victim.kind == "vehicle" and driving:
        return Label(kind="check", who=who, skill=driving[0] if len(driving) == 1 else None, dn=step.dn)
    on_foot = [skill for skill in step.skills if skill not in driving] or driving
    skill = best_skill(ruled(victim, play.house) if victim else cg.Sheet(), on_foot)
    return Label(kind="check", who=who, skill=skill, dn=step.dn)


def soak(play: Play, victims: list[Sheet], damage: int, tags: tuple[str, ...], name: str = "soak") -> None:
    """The soak of a grenade learns the thrower's total, against which it may be thrown back."""
    thrown = play.label.amount if "grenade" in tags else None
    for victim in or_nobody(victims):
        if victim and victim.cannon_fodder and victim.kind != "vehicle":
            level = cg.hit_level(ruled(victim, play.house), damage, None, house=play.house)
            play.note("Goes down" if level != "none" else "Unhurt", victim)
            play.do(victim, "injure", "injury", level)
        else:
            who = victim and victim.id
            play.lead(f"{name} {who}", Label(kind="soak", who=who, dn=damage, tags=tags, amount=thrown))


def shock(play: Play, victim: Sheet, total: int, *, corrupt: bool = False, psyche: int | None = None) -> None:
    """`psyche` is the GM's, in place of the sheet's."""
    if psyche is None and defence_of(victim, "psyche", play.house) is None:
        play.note(f"A mental attack of {total}, but the sheet gives no Psyche", victim)
        return
    sheet = ruled(victim, play.house)
    if psyche is not None:
        sheet = cg.Sheet(printed_defences={"psyche": psyche}, trauma=sheet.trauma, npc=sheet.npc)
    result = cg.mental_attack(sheet, total, corrupt_source=corrupt, house=play.house)
    play.note(result.text, victim)
    if result.trauma != victim.trauma:
        play.do(victim, "shock", "trauma", result.trauma)
    play.add(victim, "corruption", result.corruption, "+1 Corruption Point")
    for step in result.steps:
        play.lead(f"{step.purpose} {victim.id}", Label(kind="amount", targets=(victim.id,)), step)


def move_surge(play: Play, by: int, tags: tuple[str, ...] = ()) -> None:
    after = max(play.facts.surge + by, 0)
    play.add(None, "surge", after - play.facts.surge, f"Surge Count {after}")
    if by > 0 and surge_step(after):
        play.lead("surge", Label(kind="table", topic="surge", tags=tags))
