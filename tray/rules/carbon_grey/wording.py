"""What an ability or a power does, in words drawn from its numbers, so that the two cannot disagree."""

from collections.abc import Mapping

from tray.rules.carbon_grey.flux_powers import Power, PowerRoll
from tray.rules.carbon_grey.modifiers import ALL_ROLLS, ANY_TOTAL, Effect, Modifier
from tray.rules.carbon_grey.sheets import ATTRIBUTES, SKILLS, skill_title
from tray.rules.inputs import count

TAG_WORDS: Mapping[str, str] = {
    ALL_ROLLS: "every roll",
    **{name: skill_title(name) for name in (*ATTRIBUTES, *SKILLS)},
    "attack": "attacks",
    "ranged_attack": "ranged attacks",
    "melee_attack": "close attacks",
    "damage": "damage",
    "ranged_damage": "ranged damage",
    "firearm_damage": "firearm damage",
    "melee_damage": "armed melee damage",
    "unarmed_damage": "unarmed damage",
    "soak": "soak",
    "initiative": "initiative",
    "surprised": "Surprised",
    "ready": "Ready",
    "psyche": "Psyche",
    "mental_attack": "mental attacks",
    "assisting": "the help that they give",
    "slow_treatment": "treatment that takes time",
    "against_trauma": "resisting trauma",
    "fatigue": "resisting fatigue",
    "fumes": "resisting gas and fumes",
    "spot_mine": "spotting mines",
    "stunned": "being Stunned",
    "wounded": "being Wounded",
    "incapacitated": "being Incapacitated",
    "armour": "armour",
}
"""What a modifier may apply to."""
CONDITION_WORDS: Mapping[str, str] = {
    "surprised": "against the surprised",
    "aimed": "after aiming",
    "firearm": "with a firearm",
    "treating_injury": "to treat an injury",
    "unhurt": "while no worse than Stunned",
}
"""What a modifier may depend on."""
EFFECT_TITLES: Mapping[Effect, str] = {
    "dice": "Adds dice",
    "pips": "Adds pips to the code",
    "flat": "Adds to the total or a defence",
    "dn": "Changes the DN",
    "multiply": "Multiplies",
    "add_code": "Adds another skill’s code",
    "dice_per_surge": "Adds dice for each point of Surge Count",
    "armour": "Armour dice that hold against Bypass",
    "two_wild": "Two Wild Dice",
    "lucky": "Rerolls a Wild 1",
    "reroll": "Rerolls a failure",
    "reroll_die": "Rerolls one die",
    "rescue": "Makes a failure a partial success",
    "trigger": "Reminds the GM",
    "immune": "Immune up to a total",
    "immune_multiple": "Immune up to a multiple of Psyche",
    "ignore": "Ignores a penalty",
    "shrug_off": "Shrugs off injuries",
    "milder_injury": "Makes injuries milder",
    "hero_points": "Hero Points each session",
    "hero_point_dice": "Dice of Hero Points each session",
    "threshold": "Calls for a die after the roll",
    "note": "Only a note",
}

_EFFECT_WORDS: Mapping[Effect, str] = {
    "dice": "{amount:+}D on {on}",
    "pips": "{amount:+} to the code of {on}",
    "flat": "{amount:+} on {on}",
    "dn": "DN {amount:+} for {on}",
    "multiply": "× {amount} on {on}",
    "add_code": "Adds {source} to {on}",
    "dice_per_surge": "{amount:+}D on {on} for each point of Surge Count",
    "armour": "{amount:+}D of armour, even against Bypass",
    "two_wild": "Two Wild Dice on {on}",
    "lucky": "May reroll a Wild 1 on {on}",
    "reroll": "May reroll a failure on {on}",
    "reroll_die": "May reroll one die on {on}",
    "rescue": "Turns any {source} or worse on {on} into a partial success",
    "trigger": "Set off by any {source} on {on}",
    "immune": "Immune to {on}{up_to}",
    "immune_multiple": "Immune to {on} up to {amount} × Psyche",
    "ignore": "No penalty for {on}",
    "shrug_off": "Shrugs off {on}",
    "milder_injury": "Injuries are milder by {amount}",
    "hero_points": "Hero Points {amount:+} as a session starts",
    "hero_point_dice": "{amount}D Hero Points as a session starts",
    "threshold": "After {on}, throw 1D: on {amount} or less, {event}",
    "note": "{text}",
}


def modifier_words(modifier: Modifier) -> str:
    """Such as "+1D on Reflex and Instinct"."""
    words = _EFFECT_WORDS[modifier.effect].format(
        amount=modifier.amount,
        up_to="" if modifier.amount == ANY_TOTAL else f" up to {modifier.amount}",
        on=_listed([_tag_words(tag) for tag in modifier.on]),
        source=_tag_words(modifier.source),
        text=modifier.source,
        event=modifier.source or "it happens",
    )
    limits = [
        (modifier.reach == "allies", "for allies"),
        (modifier.per_ally, "for each ally close by"),
        *((True, CONDITION_WORDS.get(tag) or f"with {_tag_words(tag)}") for tag in modifier.when),
        (modifier.switch == "off", "when switched on"),
        (modifier.once_per and not modifier.effect.startswith("hero_point"), f"once a {modifier.once_per}"),
    ]
    return ", ".join([words, *(each for applies, each in limits if applies)])


def power_words(power: Power) -> str:
    """Its effect, the DN of each roll, and what it costs."""
    rolls = ", then ".join(map(_roll_words, power.rolls))
    costs = [
        (True, _surge_words(power)),
        (power.corruption, f"Corruption {power.corruption:+}"),
        (power.skip, f"no roll for {count(power.skip or 0, 'Corruption Point')}"),
        (power.zeroes_count, "no roll for as much Corruption as the Surge Count"),
        (power.quick, "a Quick action"),
        (power.maintainable, "can be kept up"),
    ]
    return f"{power.text}. {rolls}. {'; '.join(words for applies, words in costs if applies)}."


def _roll_words(roll: PowerRoll) -> str:
    if roll.dn is None:
        return f"{skill_title(roll.skill)} against Psyche"
    most = f" to {roll.dn_table[-1][0]}" if roll.dn_table else ""
    on_another = f" ({roll.dn_on_another} on another)" if roll.dn_on_another else ""
    return f"{skill_title(roll.skill)} DN {roll.dn}{most}{on_another}"


def _surge_words(power: Power) -> str:
    unit = "D" * power.surge_in_dice
    success = "to 0" if power.zeroes_count else f"{power.surge:+}{unit}"
    failure = f", or {power.failure_surge:+}{unit} if it fails" if power.failure_surge else ""
    return f"Surge Count {success}{failure}"


def _tag_words(tag: str) -> str:
    return TAG_WORDS.get(tag) or tag.replace("_", " ")


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:]))) or "nothing"
