"""Carbon's kinds of `tray resolve`."""

from dataclasses import asdict

from tray.games.resolvers import by_name
from tray.rules import carbon
from tray.table.model.game import Resolved


def _action(
    house: carbon.HouseRules, success: int, degree: int, floor: int, success_mod: int = 0, degree_mod: int = 0
) -> Resolved:
    action = carbon.action(success, degree, floor, success_mod, degree_mod, house=house)
    shown = ("succeeded", "success_total", "degree_total", "outcome", "working")
    return {name: getattr(action, name) for name in shown}


def _points(
    house: carbon.HouseRules, success_points: int, degree_points: int, available: int | None = None
) -> Resolved:
    return asdict(carbon.split(success_points, degree_points, available))


def _catalyst(house: carbon.HouseRules, base: int, factor: int, degree: int, succeeded: bool) -> Resolved:
    return {"amount": carbon.Catalyst("", 0, base, factor).amount(degree, succeeded)}


def _life(house: carbon.HouseRules, lp: int, max_: int | None = None) -> Resolved:
    return {"state": carbon.life_state(lp, max_, house=house)}


RESOLVERS = by_name(_action, _points, _catalyst, _life)
