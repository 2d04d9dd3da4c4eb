"""House rules: every point that the book leaves open and a table may settle its own way."""

from dataclasses import dataclass, field
from typing import Literal

from tray.rules.settings import check_settings, setting


@dataclass(frozen=True, slots=True)
class WildPoints:
    """Hero Points paid by each Wild Die option."""

    upgrade: int = setting(1, "Advantage: upgrade a success")
    bank: int = setting(2, "Advantage: keep a success as it is")
    explode: int = setting(1, "Advantage: throw the Wild Die again")
    partial: int = setting(0, "Advantage: turn a failure into a partial success")
    gift: int = setting(1, "Advantage: give to an ally")
    setback: int = setting(0, "Complication: add a Setback")
    downgrade: int = setting(1, "Complication: downgrade a success")
    fail: int = setting(2, "Complication: turn a success into a failure")
    worsen: int = setting(1, "Complication: worsen an ordinary failure")
    worsen_exceptional: int = setting(2, "Complication: worsen an exceptional failure")

    def __post_init__(self) -> None:
        check_settings(self)


@dataclass(frozen=True, slots=True)
class Reconstructed:
    """Numbers in the tables that could not be read from the book, for an owner of it to correct."""

    severe_trauma_multiple: int = setting(4, "Severe trauma starts at this multiple of Psyche", least=4)
    severe_damage_multiple: int = setting(4, "Severe vehicle damage ends at this multiple of soak", least=4)
    worst_visibility_dice: int = setting(4, "Dice lost to the worst visibility", least=3)
    dynamite_radius_m: int = setting(6, "Blast radius of one stick of dynamite")
    second_fall_dice: int = setting(4, "Damage dice of a fall of 7-12 m or a crash at 11-20 km/h", least=1)
    fifth_fall_dice: int = setting(8, "Damage dice of a fall of 31-50 m or a crash at 101-200 km/h", least=1)
    second_fall_from_m: int = setting(7, "Where the second band of falls starts", least=4, most=12)
    fourth_fall_from_m: int = setting(19, "Where the fourth band of falls starts", least=14, most=30)
    flak_dice: int = setting(4, "Damage dice of flak in columns 3 and 4", least=1)
    gunfire_dice: int = setting(4, "Damage dice of gunfire in column 5", least=1)
    mine_dice: int = setting(8, "Damage dice on top of a mine", least=1)
    mine_nearby_dice: int = setting(4, "Damage dice near a mine, after a failed Reflex roll", least=1)
    heavy_minefield_face: int = setting(4, "Highest face that fires a heavy minefield on foot", 1, 6)
    light_blast_radius_m: int = setting(4, "Radius of a light vehicle area weapon")
    heavy_blast_radius_m: int = setting(8, "Radius of a heavy vehicle area weapon")
    light_gun_medium_m: int = setting(800, "Medium range of a light vehicle weapon", 500, 1000)
    heavy_gun_short_m: int = setting(800, "Short range of a heavy vehicle weapon", 3, 2000)
    steer_surge_cost: int = setting(3, "Surge Count added by choosing between two surges")
    cure_trauma_cost: int = setting(3, "Surge Count added by curing trauma")
    shield_mind_cost: int = setting(2, "Surge Count added by shielding a mind")
    cluster_from: int = setting(7, "Lowest total at which a Flux effect lasts the episode", least=7)
    attribute_dice: int = setting(18, "Dice that a new character spreads over attributes", least=6)
    attribute_most_dice: int = setting(4, "Most dice in one attribute of a new character", least=1)

    def __post_init__(self) -> None:
        check_settings(self)


@dataclass(frozen=True, slots=True)
class HouseRules:
    """Each field's metadata holds `about`, a line for a settings page."""

    carry_pips: bool = setting(True, "Three pips make a die whenever codes are added or multiplied")
    max_assists: int | None = setting(None, "Most assistants who each add a die")
    wild_hp: WildPoints = field(
        default_factory=WildPoints, metadata={"about": "Hero Points paid by each Wild Die option"}
    )
    wild_step_any: bool = setting(False, "Upgrade and downgrade move any success by one step")
    wild_on_soak: bool = setting(True, "The Wild Die is live on soak rolls")
    wild_on_initiative: bool = setting(True, "The Wild Die is live on initiative rolls")
    wild_on_damage: bool = setting(False, "The Wild Die is live on damage rolls")
    npc_wild: bool = setting(True, "The Wild Die is live on the GM's characters' rolls")
    hp_refresh: bool = setting(False, "Hero Points are topped up to 6 at each mission")
    max_rerolls: int | None = setting(None, "Most Hero Point rerolls of one roll")
    luck_adds_per: bool = setting(False, "Luck throws Perception dice as well as Gambling dice")
    double_mode: Literal["total", "dice"] = setting("total", "What an exceptional hit doubles")
    soak_penalties: bool = setting(True, "Wounds, trauma and fatigue take dice off soak")
    soak_wins_ties: bool = setting(False, "Damage equal to soak stuns rather than wounds")
    death_counter_start: int = setting(1, "The round counter at the first death check", most=13)
    scale_mode: Literal["code", "total"] = setting("code", "What a difference in scale multiplies")
    ammo_mode: Literal["unlimited", "counted"] = setting(
        "unlimited", "Ammunition lasts until a Wild 1, or is counted shot by shot"
    )
    vehicle_fire: Literal["flat", "dice"] = setting("flat", "A vehicle fire deals a flat 20, or 2D")
    two_wild: Literal["sum", "drop_lower"] = setting(
        "sum", "Two Wild Dice are both in the pool, or one is extra and the lower is dropped"
    )
    flux_effects: bool = setting(False, "A Flux effect may be chosen in place of a Wild Die option")
    tables: Reconstructed = field(
        default_factory=Reconstructed, metadata={"about": "Reconstructed numbers in the tables"}
    )
    buy_abilities: bool = setting(False, "Skill Points may buy more Remarkable Abilities")

    def __post_init__(self) -> None:
        check_settings(self)


DEFAULT_RULES = HouseRules()
