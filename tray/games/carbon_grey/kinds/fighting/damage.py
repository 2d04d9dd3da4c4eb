"""A damage roll, which each of its victims then soaks."""

from dataclasses import replace

from tray.games.carbon_grey.judging.pools import plain_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.steps import deal
from tray.games.carbon_grey.judging.weapons import auto_mode, band_of, weapon_used
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.model import GreyVerdict
from tray.games.carbon_grey.sheets.reading import vehicle_of
from tray.rules import Code, label
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.explosives import ENCLOSED_SPACE
from tray.rules.carbon_grey.weapons import weapon_scale


def damage(ruling: Ruling) -> GreyVerdict:
    if step := ruling.task("damage"):
        return deal(
            ruling, plain_pool(ruling, step.code, step.times), f"{label(step.purpose)} damage", ruling.targets
        )
    said, weapon, mode = ruling.label, weapon_used(ruling), auto_mode(ruling)
    if said.code:
        weapon = replace(weapon, damage=said.code, adds_str=False)
    target = vehicle_of(ruling.target)
    target_scale = target.scale if target else "character"
    pool = cg.damage_pool(
        weapon,
        ruling.sheet,
        exceptional="exceptional" in ruling.tags,
        band=band_of(ruling),
        target_scale=target_scale,
        mode=mode,
        modifiers=[ENCLOSED_SPACE] if "enclosed" in ruling.tags else [],
        house=ruling.house,
    )
    unknown = "str" not in ruling.sheet.codes if weapon.adds_str else weapon.damage == "0D"
    code = Code(0, pool.code.pips) if unknown else Code(max(pool.code.dice + said.extra, 1), pool.code.pips)
    pool = replace(pool, code=code, bonus=pool.bonus + said.bonus)
    tags: list[str] = [each for each in ("bypass", "grenade") if each in weapon.properties]
    tags += ["blast"] if weapon.blast_m is not None else []
    tags += [f"{scale}_scale"] if (scale := weapon_scale(weapon, target_scale)) != "character" else []
    return deal(ruling, pool, "Spray" if mode == "spray" else "Damage", ruling.targets, tuple(tags))


DAMAGE = Kind(
    "damage",
    damage,
    (inputs.targets, inputs.range_band, inputs.weapon),
    main=("targets", "weapon", "code"),
    circumstances=("exceptional", "bypass", "pulled", "focus", "enclosed"),
    live_wild=False,
)
