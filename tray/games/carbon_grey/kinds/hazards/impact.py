"""The damage of a fall or a collision."""

from tray.games.carbon_grey.judging.blows import deal, scale_of, scale_tags
from tray.games.carbon_grey.judging.pools import plain_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.model import GreyVerdict
from tray.rules import Code, label
from tray.rules.carbon_grey.attacks import exceptional_factors
from tray.rules.carbon_grey.hazards import COLLISIONS, crash_damage, fall_damage
from tray.rules.carbon_grey.scales import scaled
from tray.rules.codes import multiply_code


def impact(ruling: Ruling, name: str) -> GreyVerdict:
    """It strikes the targets or, with none, the roller. Its scale is the roller's."""
    own = scale_of(ruling.who)
    code, times = scaled(_code(ruling, name), own, scale_of(ruling.target or ruling.who), house=ruling.house)
    on_code, on_total = exceptional_factors("exceptional" in ruling.tags, house=ruling.house)
    pool = plain_pool(ruling, multiply_code(code, on_code), times * on_total)
    victims = ruling.targets or ruling.selves
    return deal(ruling, pool, f"{label(name)} damage", victims, lambda victim: scale_tags(own)).verdict


def _code(ruling: Ruling, name: str) -> Code:
    said = ruling.label
    if name == "fall" and said.height_m is not None:
        code = fall_damage(said.height_m, house=ruling.house)
    elif name == "crash" and said.speed_kmh is not None:
        collision = next((each for each in COLLISIONS if each in ruling.tags), "t_bone")
        code = crash_damage(collision, said.speed_kmh, said.other_speed_kmh or 0, house=ruling.house)
    else:
        ruling.note("Set the height in metres" if name == "fall" else "Set the speed of the crash in km/h")
        return Code()
    if not code.dice:
        ruling.note("Too slight to do any damage")
    return code
