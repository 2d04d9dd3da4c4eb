"""An attack roll, and the damage roll that it leads to."""

from dataclasses import replace

from msgspec import structs

from tray.rules import Code, RulesError, label
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import abilities, attacks, grappling
from tray.rules.carbon_grey.attacks import AutoMode, spend_ammunition
from tray.rules.carbon_grey.explosives import ENCLOSED_SPACE
from tray.rules.carbon_grey.vehicles import vehicle_defences, vehicle_dn
from tray.rules.carbon_grey.weapons import RANGE_DNS, SPECIAL_AMMUNITION, Band, loaded, weapon_scale
from tray.table.changes import MOST
from tray.table.fields import slug
from tray.table.games.carbon_grey import sequels
from tray.table.games.carbon_grey.play import Play, ids, or_nobody
from tray.table.games.carbon_grey.pools import built, has_skill, plain_pool, skill_pool
from tray.table.games.carbon_grey.sheets import defence_of, vehicle_of, weapons
from tray.table.games.carbon_grey.throwing import headlined, rolled
from tray.table.labels import Label
from tray.table.sheets import Sheet
from tray.table.verdicts import Verdict

MODES: tuple[AutoMode, ...] = ("sweep", "focus", "spray")
AMMUNITION = {f"{name}_ammunition": name for name in SPECIAL_AMMUNITION}
_TOUCHING_DAMAGE = ("focus", "pulled", "enclosed", *AMMUNITION)


def named_weapon(said: Label, owner: Sheet | None, house: cg.HouseRules) -> cg.Weapon | None:
    """The one on the label, or else the owner's first that suits the skill and the range."""
    own = owner.weapons if owner else ()
    if said.weapon:
        return next((each for each in own if slug(each.name) == slug(said.weapon)), None) or weapons(
            house
        ).get(slug(said.weapon))
    suited = (each for each in own if said.skill in (None, each.skill) and (each.ranged or not said.range))
    return next(suited, None)


def _weapon(play: Play) -> cg.Weapon:
    """With none named or owned, bare hands, or some weapon whose damage is whatever is thrown."""
    said = play.label
    weapon = named_weapon(said, play.who, play.house)
    if not weapon:
        skill = said.skill or ("gunner" if play.vehicle else "marksmanship" if said.range else "brawl")
        bare = skill == "brawl" and not said.weapon
        weapon = cg.WEAPONS["fist"] if bare else cg.Weapon(said.weapon or "Weapon", "0D", skill)
    for tag in play.tags:
        if tag in AMMUNITION and weapon.damage != "0D":
            weapon = loaded(weapon, AMMUNITION[tag])
    return replace(weapon, skill=said.skill or weapon.skill)


def _band(play: Play) -> Band | None:
    return next((band for band in RANGE_DNS if band == play.label.range), None)


def _mode(play: Play) -> AutoMode | None:
    return next((mode for mode in MODES if mode in play.tags), None)


def _defence(play: Play, target: Sheet) -> int | None:
    if vehicle := vehicle_of(target):
        defences = vehicle_defences(vehicle)
        return defences.static if "stationary" in play.tags else defences.mobile
    return defence_of(target, "surprised" if "surprised" in play.tags else "ready", play.house)


def _dn(play: Play, weapon: cg.Weapon, target: Sheet | None) -> int | None:
    """None while the range or the defence is not known. A guess would be silently wrong."""
    at_a_spot = bool({"grenade", "scatter"} & set(weapon.properties))
    defence = 0 if at_a_spot else target and _defence(play, target)
    band = _band(play) if weapon.ranged else None
    if defence is None or (weapon.ranged and not band):
        return None
    dn = cg.attack_dn(band, defence, weapon=weapon, aimed="aimed" in play.tags)
    return vehicle_dn(play.vehicle, dn) if play.vehicle else dn


def attack(play: Play) -> Verdict:
    said, weapon, mode = play.label, _weapon(play), _mode(play)
    if mode == "spray":
        return damage(play)
    pool = built(
        play,
        weapon.skill,
        has_skill(play.sheet, weapon.skill),
        lambda: cg.attack_pool(
            play.sheet,
            weapon,
            situation=[tag for tag in play.tags if tag in abilities.circumstances(play.house)],
            target_prone=bool(play.target and play.target.prone),
            mode=mode,
            dice_mod=said.extra - bool(play.vehicle and "shaken_crew" in play.vehicle.faults),
            assists=play.tags.count("assisted"),
            double=said.double,
            surge_count=play.facts.surge,
            house=play.house,
        ),
    )
    dns = [_dn(play, weapon, target) for target in or_nobody(play.targets)]
    easiest = min((dn for dn in dns if dn is not None), default=None)
    # Which weapon an NPC carries is plain to see once it is used.
    title = "Attack" if weapon.name == "Weapon" else f"Attack: {weapon.name}"
    verdict, outcome = rolled(play, pool, title, easiest, what="the attack")
    held = _ammunition(play, weapon, mode)
    if verdict.dn is None:
        play.note("Set the range" if weapon.ranged and not said.range else "Set the DN: no defence is known")
    if not outcome or verdict.dn is None:
        return verdict

    result = cg.after_attack(
        weapon,
        outcome,
        band=_band(play),
        metres=0 if "too_close" in play.tags else None,
        mode=mode,
        ammunition=held,
        indirect="indirect" in play.tags,
        house=play.house,
    )
    # One throw is compared with each target, and a blast takes no notice of defences.
    struck = [
        target
        for target, dn in zip(play.targets, dns, strict=False)
        if weapon.blast_m is not None
        or said.dn is not None
        or dn in (None, easiest)
        or outcome.total >= (dn or 0)
    ]
    if result.hit and "disarm" in play.tags:
        sequels.call_for(play, grappling.disarm(outcome.total), struck)
    elif result.strikes:
        tags = (
            tuple(tag for tag in play.tags if tag in _TOUCHING_DAMAGE) + ("exceptional",) * result.exceptional
        )
        next_roll = Label(kind="damage", who=said.who, targets=ids(struck), range=said.range, tags=tags)
        thrown = min(outcome.total, MOST) if "grenade" in weapon.properties else None
        play.lead("damage", structs.replace(next_roll, weapon=weapon.name, amount=thrown))
    _after_attack(play, weapon, result, struck)
    return headlined(verdict, "Hit" if result.hit else "Miss")


def _ammunition(play: Play, weapon: cg.Weapon, mode: AutoMode | None) -> int | None:
    """An attack with an empty weapon is still judged: the table may know better."""
    held = play.who.ammunition.get(weapon.name) if play.who else None
    try:
        if held != 0:
            spend_ammunition(weapon, held, mode, house=play.house)
            return held
    except RulesError:
        pass
    play.note(f"{weapon.name} has too little ammunition: reload", play.who, private=play.npc)
    return None


def _after_attack(play: Play, weapon: cg.Weapon, result: cg.AttackResult, struck: list[Sheet]) -> None:
    if play.who and (result.out_of_ammunition or result.ammunition is not None):
        play.set(play.who, "ammunition", {weapon.name: result.ammunition or 0})
    for consequence in result.consequences:
        if consequence.id == "continuous":
            for victim in struck:
                play.set(victim, "continuous", str(weapon.continuous))
                play.set(victim, "continuous_bypass", "bypass" in weapon.properties)
            # Its damage comes with each new round.
            consequence = replace(
                consequence, steps=tuple(s for s in consequence.steps if s.kind == "amount")
            )
        own = consequence.id in ("detonation", "backblast")
        victims = play.selves if own else [] if consequence.id == "scatter" else struck
        sequels.follow(play, consequence, victims)


def ram(play: Play) -> Verdict:
    defence = play.target and _defence(play, play.target)
    verdict, outcome = rolled(play, skill_pool(play, play.label.skill), "Ram", defence)
    if not outcome or outcome.succeeded is None:
        return verdict
    if outcome.succeeded:
        victims = play.targets[:1] + (play.selves if vehicle_of(play.target) else [])
        crash = Label(kind="hazard", topic="crash", who=play.label.who, targets=ids(victims))
        play.lead("crash", structs.replace(crash, amount=play.label.amount))
    return headlined(verdict, "Hit" if outcome.succeeded else "Miss")


def damage(play: Play) -> Verdict:
    if step := play.task("damage"):
        return deal(
            play, plain_pool(play, step.code, step.times), f"{label(step.purpose)} damage", play.targets
        )
    said, weapon, mode = play.label, _weapon(play), _mode(play)
    if said.code:
        weapon = replace(weapon, damage=said.code, adds_str=False)
    target = vehicle_of(play.target)
    target_scale = target.scale if target else "character"
    pool = cg.damage_pool(
        weapon,
        play.sheet,
        exceptional="exceptional" in play.tags,
        band=_band(play),
        target_scale=target_scale,
        mode=mode,
        modifiers=[ENCLOSED_SPACE] if "enclosed" in play.tags else [],
        house=play.house,
    )
    unknown = "str" not in play.sheet.codes if weapon.adds_str else weapon.damage == "0D"
    code = Code(0, pool.code.pips) if unknown else Code(max(pool.code.dice + said.extra, 1), pool.code.pips)
    pool = replace(pool, code=code, bonus=pool.bonus + said.bonus)
    tags: list[str] = [each for each in ("bypass", "grenade") if each in weapon.properties]
    tags += ["blast"] if weapon.blast_m is not None else []
    tags += [f"{scale}_scale"] if (scale := weapon_scale(weapon, target_scale)) != "character" else []
    return deal(play, pool, "Spray" if mode == "spray" else "Damage", play.targets, tuple(tags))


def deal(play: Play, pool: cg.Pool, title: str, victims: list[Sheet], tags: tuple[str, ...] = ()) -> Verdict:
    verdict, outcome = rolled(play, pool, title, use="damage", what="damage")
    if not outcome:
        return verdict
    if "spray" in play.tags:
        verdict = structs.replace(verdict, wild_matters=1 in play.faces("pool"))
        spray = attacks.spray(
            outcome, aware="surprised" not in play.tags, in_vehicle=bool(vehicle_of(play.target))
        )
        sequels.follow(play, spray, victims)
    elif victims or not play.task("damage"):
        passed_on = (*tags, *(tag for tag in ("bypass", "pulled") if tag in play.tags))
        sequels.soak(play, victims, outcome.total, tuple(dict.fromkeys(passed_on)))
    else:
        play.note("Name those whom it strikes")
    return headlined(verdict, f"{outcome.total} damage")
