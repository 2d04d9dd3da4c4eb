"""Character, vehicle and grand scale."""

from typing import Literal, get_args

from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.codes import Code, CodeLike, multiply_code, need_pool_size
from tray.rules.inputs import need_name

Scale = Literal["character", "vehicle", "grand"]
SCALES: tuple[Scale, ...] = get_args(Scale)


def scale_factor(own: Scale, other: Scale) -> int:
    """Two for each step by which `own` is the larger; 1 if it is not."""
    steps = SCALES.index(need_name(own, SCALES, "scale")) - SCALES.index(need_name(other, SCALES, "scale"))
    return 1 << max(steps, 0)


def scaled(
    code: CodeLike, own: Scale, other: Scale, *, house: HouseRules = DEFAULT_RULES
) -> tuple[Code, int]:
    """A damage or FRM code at scale, and the number that its total is then multiplied by."""
    factor = scale_factor(own, other)
    on_code, on_total = (factor, 1) if house.scale_mode == "code" else (1, factor)
    code = multiply_code(code, on_code, carry=house.carry_pips)
    need_pool_size(code.dice)
    return code, on_total
