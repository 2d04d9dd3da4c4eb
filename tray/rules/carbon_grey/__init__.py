"""Carbon Grey: pools of six-sided dice, one of them wild. Only the names exported here are public."""

from tray.rules.carbon_grey.armoury import WEAPONS
from tray.rules.carbon_grey.attacks import AttackResult, after_attack, attack_dn, attack_pool, damage_pool
from tray.rules.carbon_grey.chance import Luck, d66, luck
from tray.rules.carbon_grey.checks import Outcome, check
from tray.rules.carbon_grey.contests import Opposed, Side, TurnOrder, initiative, opposed
from tray.rules.carbon_grey.degrees import Degree, degree_of
from tray.rules.carbon_grey.house import HouseRules, Reconstructed, WildPoints
from tray.rules.carbon_grey.injuries import DeathCheck, Harm, death_check, hit_level, injury, suffer
from tray.rules.carbon_grey.modifiers import Modifier
from tray.rules.carbon_grey.pools import Pool, pool, sheet_pool, soak_pool
from tray.rules.carbon_grey.sheets import Defences, Injury, Sheet, Trauma, defences
from tray.rules.carbon_grey.steps import Consequence, Step
from tray.rules.carbon_grey.traumas import Shock, mental_attack
from tray.rules.carbon_grey.vehicle_hits import VehicleHit, vehicle_damage, vehicle_hit
from tray.rules.carbon_grey.vehicles import Vehicle
from tray.rules.carbon_grey.weapons import Weapon

__all__ = [
    "WEAPONS",
    "AttackResult",
    "Consequence",
    "DeathCheck",
    "Defences",
    "Degree",
    "Harm",
    "HouseRules",
    "Injury",
    "Luck",
    "Modifier",
    "Opposed",
    "Outcome",
    "Pool",
    "Reconstructed",
    "Sheet",
    "Shock",
    "Side",
    "Step",
    "Trauma",
    "TurnOrder",
    "Vehicle",
    "VehicleHit",
    "Weapon",
    "WildPoints",
    "after_attack",
    "attack_dn",
    "attack_pool",
    "check",
    "d66",
    "damage_pool",
    "death_check",
    "defences",
    "degree_of",
    "hit_level",
    "initiative",
    "injury",
    "luck",
    "mental_attack",
    "opposed",
    "pool",
    "sheet_pool",
    "soak_pool",
    "suffer",
    "vehicle_damage",
    "vehicle_hit",
]
