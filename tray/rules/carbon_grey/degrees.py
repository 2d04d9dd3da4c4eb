"""How well a total does against a difficulty number (DN)."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, get_args

from tray.rules.inputs import need_number

Degree = Literal[
    "catastrophic_failure",
    "exceptional_failure",
    "ordinary_failure",
    "partial_success",
    "ordinary_success",
    "exceptional_success",
]
DEGREES: tuple[Degree, ...] = get_args(Degree)
FAILURES, SUCCESSES = DEGREES[:3], DEGREES[3:]
BAD_FAILURES = DEGREES[:2]

DIFFICULTIES: Mapping[str, int] = MappingProxyType(
    {
        "very_easy": 5,
        "easy": 10,
        "average": 15,
        "difficult": 20,
        "very_difficult": 25,
        "extremely_difficult": 30,
    }
)

_EXCEPTIONAL_SHORTFALL = 10
_CATASTROPHIC_SHORTFALL = 20


def floored_dn(dn: int) -> int:
    """A big, slow target can bring a DN to 0 or less; it then counts as 1."""
    return max(need_number(dn, "The DN"), 1)


def degree_of(total: int, dn: int) -> Degree:
    """The degree of a total. Meeting the DN is a partial success, and more than twice it is exceptional."""
    dn = floored_dn(dn)
    if total > 2 * dn:
        return "exceptional_success"
    if total > dn:
        return "ordinary_success"
    if total == dn:
        return "partial_success"
    if dn - total < _EXCEPTIONAL_SHORTFALL:
        return "ordinary_failure"
    if dn - total < _CATASTROPHIC_SHORTFALL:
        return "exceptional_failure"
    return "catastrophic_failure"


def degree_strip(total: int) -> tuple[tuple[int, Degree], ...]:
    """The degree at each standard DN, for a roll that has no DN yet."""
    return tuple((dn, degree_of(total, dn)) for dn in DIFFICULTIES.values())
