"""What may be said about a roll, and the check of what was."""

from contextlib import suppress

from msgspec.structs import replace

from tray.rules import RulesError, label, parse_code
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import flux_powers
from tray.rules.carbon_grey.degrees import DIFFICULTIES
from tray.rules.carbon_grey.sheets import ATTRIBUTES, FLUX_SKILLS, SKILLS
from tray.rules.carbon_grey.weapons import RANGE_DNS
from tray.table.fields import slug, tidy
from tray.table.games.carbon_grey.attacks import named_weapon
from tray.table.games.carbon_grey.chances import chance_at
from tray.table.games.carbon_grey.hazards import AREAS
from tray.table.games.carbon_grey.kinds import FACE_ONLY, KINDS
from tray.table.games.carbon_grey.pools import has_skill
from tray.table.games.carbon_grey.sheets import damage_words, ruled, skill_name, skill_title, weapons
from tray.table.games.game import Rules, numbers, one_of, picks
from tray.table.games.house import house_of
from tray.table.games.memo import by_value
from tray.table.labels import Label
from tray.table.rolls import Roll
from tray.table.sheets import Sheet
from tray.table.views import Pick, Picker

_TAGS = tuple(dict.fromkeys(tag for kind in KINDS.values() for tag in kind.tags))
_TOPICS = tuple(dict.fromkeys(topic for kind in KINDS.values() for topic in kind.topics))
_TOPIC_WORDS = {"flux": "Power", "hazard": "Hazard", "table": "Table", "soak": "Material"}
_AMOUNTS = {
    "pursuit": ("Starting gap in metres", (20, 50, 100, 200, 300)),
    "fall": ("Height in metres", (3, 7, 13, 19, 31, 51)),
    **dict.fromkeys(("crash", "ram"), ("Speed in km/h", (10, 20, 50, 100, 200, 300))),
    **dict.fromkeys(AREAS, ("Column, unless it is thrown", (1, 2, 3, 4, 5, 6))),
}


def tidy_label(new: Label, old: Label, rules: Rules) -> Label:
    kind = one_of(new.kind, KINDS, "kind of roll") if new.kind else None
    topic = new.topic and tidy(new.topic)
    if topic and kind != "initiative":
        topics = KINDS[kind].topics if kind else _TOPICS
        # The topic of the kind that it was before just falls away.
        kept = topic != old.topic or topic in topics
        topic = one_of(topic, topics or _TOPICS, "power, hazard or table") if kept else None
    return replace(
        new,
        kind=kind,
        topic=topic or None,
        skill=skill_name(new.skill or "") or None,
        code=str(parse_code(new.code)) if new.code and new.code.strip() else None,
        weapon=tidy(new.weapon or "") or None,
        range=one_of(new.range, RANGE_DNS, "range") if new.range else None,
        tags=tuple(dict.fromkeys(one_of(tag, _TAGS, "circumstance") for tag in new.tags)),
    )


def pickers(roll: Roll, roller: Sheet | None, others: tuple[Pick, ...]) -> tuple[Picker, ...]:
    name = roll.verdict.kind or "check"
    kind, said, house = KINDS[name], roll.label, house_of(cg.HouseRules, roll.facts.rules)
    main = set(kind.fields)
    caster = name == "check" and not said.kind and roller and roller.codes.keys() & set(FLUX_SKILLS)
    weapon = named_weapon(said, roller, house)
    if caster:
        main.add("topic")
    if name == "attack" and weapon and not weapon.ranged:
        main.discard("range")
    if roll.verdict.dn is None and roll.verdict.graded and roll.thrown:
        main.add("dn")
    if not roll.thrown and roller and roller.kind == "character":
        main.add("double")

    pooled, armed = name not in FACE_ONLY, name in ("check", "attack", "damage") and not roll.task
    amount = _AMOUNTS.get(said.topic or name)
    offered: list[tuple[object, Picker]] = [
        (pooled and name not in ("soak", "flux"), Picker("skill", "Skill", _skills(roller, house))),
        (caster or name == "flux", Picker("topic", "Power", _powers(house))),
        (kind.topics and name != "flux", Picker("topic", _TOPIC_WORDS.get(name, "What"), picks(kind.topics))),
        (name not in ("soak", "luck", "d66", "initiative"), Picker("targets", "Target", others, many=True)),
        (armed, Picker("range", "Range", picks(RANGE_DNS))),
        (armed, Picker("weapon", "Weapon", _weapons(roller, house))),
        (name == "soak", Picker("dn", "Damage", typed="number")),
        (name == "luck", Picker("dn", "Sixes needed", numbers((1, 2, 3, 4)), typed="number")),
        (pooled and name != "soak" and not roll.rivals, Picker("dn", "DN", _dns(roll), typed="number")),
        (
            amount,
            Picker(
                "amount", amount[0] if amount else "", numbers(amount[1] if amount else ()), typed="number"
            ),
        ),
        (
            pooled and roller and roller.kind != "npc",
            Picker("double", "Hero Point", (Pick(True, "Double the code"),)),
        ),
        (True, Picker("kind", "Kind of roll", picks(KINDS))),
        (kind.tags, Picker("tags", "Circumstances", picks(kind.tags), many=True)),
        (name not in ("table", "d66"), Picker("code", "Code", _codes(), typed="text")),
        (name not in ("table", "d66"), Picker("extra", "Extra dice", _signed("D"), typed="number")),
        (name not in ("luck", "d66"), Picker("bonus", "Bonus", _signed(""), typed="number")),
        (True, Picker("total", "Set the total", typed="number")),
    ]
    return tuple(replace(picker, minor=picker.field not in main) for applies, picker in offered if applies)


@by_value
def _skills(roller: Sheet | None, house: cg.HouseRules) -> tuple[Pick, ...]:
    """Trained skills come first."""
    sheet = ruled(roller, house) if roller else cg.Sheet()
    names = dict.fromkeys((*(name for name in sheet.codes if name not in ATTRIBUTES), *ATTRIBUTES))
    names |= dict.fromkeys(sorted({*SKILLS, *sheet.extra_skills} - set(FLUX_SKILLS)))

    def code(skill: str) -> str:
        with suppress(RulesError):
            return str(cg.sheet_pool(sheet, skill, house=house).code) if has_skill(sheet, skill) else ""
        return ""

    return tuple(Pick(name, skill_title(name), code(name)) for name in names)


@by_value
def _powers(house: cg.HouseRules) -> tuple[Pick, ...]:
    return tuple(Pick(key, power.name, power.text) for key, power in flux_powers.powers(house).items())


@by_value
def _weapons(roller: Sheet | None, house: cg.HouseRules) -> tuple[Pick, ...]:
    own = (*roller.weapons, cg.WEAPONS["fist"]) if roller and roller.weapons else weapons(house).values()
    return tuple({slug(each.name): Pick(each.name, each.name, damage_words(each)) for each in own}.values())


def _dns(roll: Roll) -> tuple[Pick, ...]:
    return tuple(
        Pick(dn, str(dn), label(name), None if roll.thrown else chance_at(roll, dn))
        for name, dn in DIFFICULTIES.items()
    )


def _codes() -> tuple[Pick, ...]:
    return tuple(Pick(f"{dice}D", f"{dice}D") for dice in range(1, 13))


def _signed(unit: str) -> tuple[Pick, ...]:
    return tuple(Pick(number, f"{number:+}{unit}") for number in (-3, -2, -1, 1, 2, 3))
