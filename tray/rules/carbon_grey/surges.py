"""The Surge Count, surges, and the toll of corruption."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from tray.rules.carbon_grey.sheets import ATTRIBUTES, FLUX_SKILLS, Sheet
from tray.rules.carbon_grey.steps import (
    Consequence,
    Step,
    amount_step,
    check_step,
    damage_step,
    hurt,
    table_step,
)
from tray.rules.codes import Code, with_dice
from tray.rules.inputs import RulesError, need_face, need_number
from tray.rules.prompts import Choice, Option

SURGE_AT = 6

_MAX_CORRUPTION = 1000


@dataclass(frozen=True, slots=True)
class Surge:
    """`id` is ours and `name` the book's. The count becomes `surge_count`.

    `step` befalls everyone in reach, and `on_foes` the enemies of whoever set it off instead. It `lasts` for
    the rounds of `amount`, with `step` in each; or while the count is above 0; or not at all.
    """

    id: str
    name: str
    text: str
    surge_count: int
    amount: Step | None = None
    step: Step | None = None
    on_foes: Step | None = None
    lasts: Literal["rounds", "until_calm"] | None = None
    count_after: int | None = None


@dataclass(frozen=True, slots=True)
class Toll:
    """A survivor's Corruption Points go back to 0."""

    text: str
    lost: bool = False
    damage: int = 0
    mental_attack: int = 0
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True, slots=True)
class Withering:
    """An attribute's code after it has lost 1D. With less than 1D left, the character is `lost`."""

    attribute: str
    code: Code
    lost: bool


_LOST = Consequence("lost", "Lost in the Flux")
_TURNED = Consequence("transformed", "Becomes a Stone Demon, until a mortal wound or a Surge Count of 0")
SURGES: Mapping[str, Surge] = {
    each.id: each
    for each in (
        Surge(
            "rift",
            "To the Point",
            "For 1D rounds, all within 1 km must hold on each round or be lost",
            6,
            amount_step("rift", "1D", "rounds"),
            check_step("hold_on", ("str", *ATTRIBUTES["str"], "drive", "pilot"), 20, _LOST),
            lasts="rounds",
            count_after=0,
        ),
        Surge(
            "monsters",
            "The Wraith Swarm",
            "2D Dragon Wraiths arrive, and 2D more each round until the count is 0",
            2,
            amount_step("monsters", "2D", "wraiths"),
            lasts="until_calm",
        ),
        Surge(
            "madness",
            "Release the Inner Beast",
            "All within 1 km must resist, or turn on the others",
            3,
            step=check_step("resist_madness", ("grit",), 20, _TURNED),
            lasts="until_calm",
        ),
        Surge("return", "Rival’s Return", "A dead enemy returns", 4),
        Surge(
            "storm",
            "The End Is Nigh",
            "A 30 m storm deals 3D damage each round for 1D rounds",
            5,
            amount_step("storm", "1D", "rounds"),
            damage_step("storm", "3D"),
            lasts="rounds",
        ),
        Surge(
            "discharge",
            "The Wrath of Gottfaust",
            "Enemies within 300 m take 5D damage, and so does anyone else who fails to look away",
            0,
            step=check_step("discharge", ("instinct",), 10, hurt("discharge", "5D")),
            on_foes=damage_step("discharge", "5D"),
        ),
    )
}
"""In the order of the table's rows."""
SURGE_STEPS = frozenset(step.purpose for each in SURGES.values() if (step := each.step))
"""The purposes of the rolls that surges call for."""
# By face: damage for each Corruption Point, and the mental attack that follows.
_PAINFUL_TOLLS = {4: (10, 20), 5: (5, 15), 6: (5, 0)}


def surge_choice(faces: Sequence[int]) -> Choice:
    """The surges that a caster who steers may pick from. An option's id is the face to pass to `surge`."""
    options = tuple(Option(str(face), surge(face).name, surge(face).text) for face in dict.fromkeys(faces))
    return Choice("surge", "player", "Surge: choose one", options)


def surge(face: int) -> Surge:
    """The row of the surge table."""
    return tuple(SURGES.values())[need_face(face) - 1]


def soothe(sheet: Sheet, surge_count: int, hero_points: int = 1) -> int:
    """The count after a PC with no Flux skill spends `hero_points` on it."""
    if sheet.npc or any(sheet.code_with_shard(skill).dice for skill in FLUX_SKILLS):
        raise RulesError("Only a PC without Flux skills may lower the Surge Count with Hero Points.")
    if surge_count - need_number(hero_points, "The Hero Points spent", least=1) < 1:
        raise RulesError(f"Hero Points cannot bring the Surge Count below 1, and it is {surge_count}.")
    return surge_count - hero_points


def corruption_step(points: int) -> Step | None:
    """The throw at a session's end."""
    prompt = f"Corruption: throw 1D; under {points} takes a toll"
    return table_step("corruption", prompt) if points > 0 else None


def corruption(points: int, face: int) -> bool:
    """Whether a toll is due."""
    return need_face(face) < need_number(points, "Corruption Points", 0, _MAX_CORRUPTION)


def toll(points: int, face: int) -> Toll:
    """The row of the toll table. Its damage grows with the Corruption Points."""
    need_number(points, "Corruption Points", 0, _MAX_CORRUPTION)
    if need_face(face) == 1:
        return Toll("The character is lost", lost=True)
    if face not in _PAINFUL_TOLLS:
        step = table_step("wither", "Throw 1D for the attribute")
        return Toll("An attribute loses 1D for good", steps=(step,))
    each, attack = _PAINFUL_TOLLS[face]
    damage = each * points
    steps = [damage_step("toll", damage)]
    if attack:
        steps.append(Step("mental_attack", "toll", f"Toll: a mental attack of {attack}", total=attack))
    text = f"{damage} damage" + (f", then a mental attack of {attack}" if attack else "")
    return Toll(text, damage=damage, mental_attack=attack, steps=tuple(steps))


def wither(sheet: Sheet, face: int) -> Withering:
    """The faces 1 to 6 are DEX, KNO, MEC, PER, STR and WIL. Under 1D, the character is lost."""
    attribute = tuple(ATTRIBUTES)[need_face(face) - 1]
    before = sheet.code(attribute)
    return Withering(attribute, with_dice(before, -1), lost=before.dice < 2)
