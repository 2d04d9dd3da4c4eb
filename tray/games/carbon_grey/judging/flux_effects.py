"""A Flux effect that has been chosen in place of a Wild Die option."""

from dataclasses import replace

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.weapons import named_weapon
from tray.games.carbon_grey.model import HERO_POINT, GreyLabel, GreySheet
from tray.rules import carbon_grey as cg
from tray.rules import label
from tray.rules.carbon_grey.chance import WITH_THE_TURN
from tray.rules.carbon_grey.flux_effects import ITEM_STATS, FluxEffect
from tray.rules.carbon_grey.sheets import skill_title
from tray.table.model.fields import LONGEST_NAME
from tray.table.model.verdicts import Answer, Question

ROUNDS_TO_COME = "rounds_to_come"
"""The report of how long a Flux effect lasts."""


def take_effect(ruling: Ruling, effect: FluxEffect) -> None:
    """Puts it on the sheet, calls for its duration, and moves the Surge Count."""
    ruling.note(f"{effect.name}: {effect.label}")
    if effect.on_an_item and effect.modifier and _changed_for_good(ruling, effect, effect.modifier.amount):
        consequences.move_surge(ruling, effect.surge)
        return
    if effect.modifier and (placed := _placed(ruling, effect, effect.modifier)):
        _carry(ruling, *placed, effect.label)
    if effect.step:
        consequences.call_for(ruling, effect.step, [ruling.roller] if ruling.roller else [])
    elif effect.modifier:
        duration = GreyLabel(kind="table", table="flux_strength", surge_count=ruling.scene.surge)
        ruling.follow_up("flux_strength", duration)
    consequences.move_surge(ruling, effect.surge)


def _placed(
    ruling: Ruling, effect: FluxEffect, modifier: cg.Modifier
) -> tuple[GreySheet, cg.Modifier] | None:
    """Who carries it, and on what. None while that is not known."""
    holder = ruling.who if effect.for_vehicles else ruling.roller
    if effect.on_skill_rolled:
        if not ruling.label.skill:
            ruling.note("Say which skill was rolled")
            return None
        modifier = _narrowed(modifier, ruling.label.skill, skill_title(ruling.label.skill))
    elif effect.on_an_item:
        stat = _item_stat(ruling, effect)
        if not stat:
            return None
        holder = ruling.roller if stat == "damage" else ruling.who
        modifier = _narrowed(modifier, stat, _stat_title(stat))
    return (holder, modifier) if holder else None


def _narrowed(modifier: cg.Modifier, on: str, title: str) -> cg.Modifier:
    return replace(modifier, name=f"{modifier.name} ({title})"[:LONGEST_NAME], on=(on,))


def _stat_title(stat: str) -> str:
    return label(stat) if stat == "damage" else stat.upper()


def _item_stat(ruling: Ruling, effect: FluxEffect) -> str | None:
    stats = ITEM_STATS if ruling.vehicle else ITEM_STATS[:1]
    if ruling.answers.get("item") in stats:
        return ruling.answers["item"]
    options = tuple(Answer(stat, f"{effect.name}: {_stat_title(stat)}") for stat in stats)
    ruling.offer(Question("item", "gm", "What does it change?", options))
    return None


def _changed_for_good(ruling: Ruling, effect: FluxEffect, dice: int) -> bool:
    """A Hero Point makes a gain permanent. A loss is so if the GM says, unless a Hero Point is spent."""
    owner, hero, stat = ruling.who, ruling.hero, ruling.answers.get("item")
    weapon = named_weapon(ruling.label, owner, ruling.house) if stat == "damage" else None
    if not (owner and (weapon in owner.weapons or (ruling.vehicle and stat in ITEM_STATS[1:]))):
        return False
    price = HERO_POINT if hero and dice > 0 else None
    if "permanent" not in ruling.answers:
        option = Answer("yes", "Make it permanent" + (", for a Hero Point" if price else ""), cost=price)
        ruling.offer(Question("permanent", "gm", effect.name, (option,)))
        return False
    averted = hero and dice < 0 and "averted" in ruling.answers
    if price or averted:
        ruling.add(hero, "hero_points", -1, f"-1 Hero Point: it is {'not ' if averted else ''}permanent")
    elif hero:
        option = Answer("yes", "Spend a Hero Point: it is not permanent", cost=HERO_POINT)
        ruling.offer(Question("averted", "player", effect.name, (option,)))
    if averted:
        return False
    field, part = ("weapons", weapon.name) if weapon else ("vehicle", stat or "")
    ruling.do(owner, "refit", field, (part, dice), f"{part if weapon else part.upper()} {dice:+}D for good")
    return True


def _carry(ruling: Ruling, holder: GreySheet, modifier: cg.Modifier, text: str) -> None:
    rounds = next(iter(ruling.heard(ROUNDS_TO_COME)), None)
    if rounds == WITH_THE_TURN and not ruling.scene.round:
        return
    ruling.do(holder, "include", "modifiers", modifier, text)
    if rounds is not None:
        ruling.set(holder, "timers", {modifier.name: max(rounds, 0)})
