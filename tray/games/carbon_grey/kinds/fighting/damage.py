"""A damage roll, which each of its victims then soaks."""

from dataclasses import replace

from msgspec import structs

from tray.games.carbon_grey.judging.blows import ALONE, caught, deal, scale_of, scale_tags
from tray.games.carbon_grey.judging.pools import plain_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.throwing import Rolled
from tray.games.carbon_grey.judging.weapons import auto_mode, band_of, weapon_used
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.flux.surge import WEATHERED
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.model import GreySheet, GreyTally, GreyVerdict
from tray.games.findings import ids
from tray.rules import Code, label
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.explosives import ENCLOSED_SPACE, behind_barrier
from tray.rules.carbon_grey.scales import scale_factor
from tray.rules.carbon_grey.weapons import weapon_scale
from tray.table.model.verdicts import Report, Verdict


def damage(ruling: Ruling) -> GreyVerdict:
    """A weapon's damage, or that which the rules have called for."""
    if step := ruling.task("damage"):
        pool = plain_pool(ruling, step.code, step.times)
        title, tags = f"{label(step.purpose)} damage", ("blast",) * (step.purpose == "detonation")
        verdict, outcome = deal(ruling, pool, title, ruling.targets, lambda victim: tags)
        if outcome and step.purpose == "storm":
            ruling.report = Report(WEATHERED)
        return verdict
    return weapon_damage(ruling).verdict


def weapon_damage(ruling: Ruling) -> Rolled:
    """One throw serves every target against whom the weapon has the same code as against the first."""
    said, weapon = ruling.label, weapon_used(ruling)
    if said.code:
        weapon = replace(weapon, damage=said.code, adds_str=False)

    def tags_for(victim: GreySheet | None) -> tuple[str, ...]:
        tags = [each for each in ("bypass", "grenade", "fumes") if each in weapon.properties]
        blast = ["blast"] if weapon.blast_m is not None else []
        # With no victim the soak may turn out to be an object's, which would take the scale for its own.
        return (*tags, *blast, *(scale_tags(weapon_scale(weapon, scale_of(victim))) if victim else ()))

    def factor(victim: GreySheet | None) -> int:
        return scale_factor(weapon_scale(weapon, scale_of(victim)), scale_of(victim))

    victims = caught(ruling, ruling.targets)
    alike = [each for each in victims if factor(each) == factor(ruling.target)]
    title = "Spray" if auto_mode(ruling) == "spray" else "Damage"
    pool = _pool(ruling, weapon)
    if said.barrier and weapon.blast_m is not None and pool.code.dice:
        through = behind_barrier(pool.code, said.barrier, openings="openings" in ruling.tags)
        if not through.dice:
            ruling.note("The barrier stops the blast")
            return Rolled(Verdict(GreyTally(title=title)))
        pool = replace(pool, code=through, parts=(*pool.parts, f"Barrier {said.barrier}"))
    result = deal(ruling, pool, title, alike, tags_for)
    if result.outcome and (others := [each for each in victims if each not in alike]):
        again = structs.replace(said, kind="damage", targets=ids(others), total=None, secrecy="open")
        ruling.follow_up("other scale", again)
    # The attack has felled any Cannon Fodder already, and must learn that it was spared.
    ruling.report = next((Report(ALONE, number) for number in ruling.heard(ALONE)), None)
    return result


def _pool(ruling: Ruling, weapon: cg.Weapon) -> cg.Pool:
    said = ruling.label
    pool = cg.damage_pool(
        weapon,
        ruling.sheet,
        exceptional="exceptional" in ruling.tags,
        band=band_of(ruling, weapon),
        target_scale=scale_of(ruling.target),
        mode=auto_mode(ruling),
        modifiers=[ENCLOSED_SPACE] if "enclosed" in ruling.tags and weapon.blast_m is not None else [],
        house=ruling.house,
    )
    unknown = "str" not in ruling.sheet.codes if weapon.adds_str else weapon.damage == "0D"
    code = Code(0, pool.code.pips) if unknown else Code(max(pool.code.dice + said.extra, 1), pool.code.pips)
    return replace(pool, code=code, bonus=pool.bonus + said.bonus)


DAMAGE = Kind(
    "damage",
    damage,
    (inputs.targets, inputs.range_band, inputs.weapon, inputs.sticks, inputs.barrier),
    main=("targets", "weapon", "code"),
    circumstances=("exceptional", "bypass", "pulled", "focus", "enclosed", "openings", "surprised"),
    live_wild=False,
)
