"""Ready-made Defining Abilities of NPCs and creatures. Each is one or more modifiers of one name."""

from collections.abc import Mapping
from types import MappingProxyType

from tray.rules.carbon_grey.modifiers import ANY_TOTAL, Modifier

_LED = ("grit", "gunner", "marksmanship", "melee", "stamina")
_UNHURT = ("unhurt",)
_AMBUSH = ("surprised",)

DEFINING_ABILITIES: Mapping[str, tuple[Modifier, ...]] = MappingProxyType(
    {
        "confident_leader": (Modifier("Confident Leader", "dice", 1, _LED, switch="on", reach="allies"),),
        "chiefs_confidence": (
            Modifier(
                "Chief’s Confidence", "dice", 1, ("attack", "grit"), when=_UNHURT, switch="on", reach="allies"
            ),
        ),
        "inspire_vicious_bravery": (
            Modifier("Inspire Vicious Bravery", "dice", 1, ("grit", "damage"), switch="on", reach="allies"),
            Modifier("Inspire Vicious Bravery", "flat", 2, ("attack",), per_ally=True),
        ),
        "heed_my_words": (
            Modifier(
                "Heed My Words", "add_code", source="command", once_per="round", switch="off", reach="allies"
            ),
        ),
        "beast_mastery": (Modifier("Beast Mastery", "dice", 1, switch="off", reach="allies"),),
        "zeal": (Modifier("Zeal of the Indoctrinated", "ignore", on=("stunned",), once_per="fight"),),
        "purge_corps_conditioning": (
            Modifier("Purge Corps Conditioning", "ignore", on=("stunned",)),
            Modifier("Purge Corps Conditioning", "immune", 25, ("mental_attack",)),
        ),
        "unbridled_rage": (Modifier("Unbridled Rage", "ignore", on=("stunned", "wounded")),),
        "dat_dint_hurt": (Modifier("Dat Din’t Hurt", "ignore", on=("stunned", "wounded"), switch="off"),),
        "already_dead": (Modifier("Already Dead", "shrug_off", on=("stunned", "wounded", "incapacitated")),),
        "semi_corporeal": (Modifier("Semi-Corporeal", "multiply", 2, ("soak",), switch="on"),),
        "beyond_cares": (Modifier("Beyond the Cares of the World", "immune", ANY_TOTAL, ("mental_attack",)),),
        "ambush": (Modifier("Ambush", "dice", 1, ("damage",), when=_AMBUSH),),
        "practiced_ambusher": (
            Modifier("Practiced Ambusher", "dice", 1, ("attack", "damage"), when=_AMBUSH),
        ),
        "shoot_to_wound": (Modifier("Shoot to Wound", "dice", 1, ("firearm_damage",)),),
        "pack_hunter": (Modifier("Pack Hunter", "flat", 2, ("attack",), per_ally=True),),
        "practiced_gunner": (
            Modifier("Practiced Gunner", "dice", 1, ("gunner",)),
            Modifier("Practiced Gunner", "lucky", on=("gunner",)),
        ),
        "gun_hand": (Modifier("Gun Hand", "flat", 1, ("marksmanship",), when=("firearm",)),),
        "sensitive_snout": (Modifier("Sensitive Snout", "flat", 2, ("per",), switch="off"),),
        "courtly_cunning": (
            Modifier("Courtly Cunning", "dice", 1, ("per", "wil"), once_per="round", switch="off"),
        ),
        "gift_of_madness": (Modifier("Gift of Madness", "dice", 1, once_per="round", switch="off"),),
        "watchful": (Modifier("Watchful", "dice", 1, ("initiative",)),),
        "new_guy_luck": (Modifier("New Guy Luck", "reroll_die", once_per="round"),),
    }
)
