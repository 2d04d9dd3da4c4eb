"""The records of a journal of version 1, turned into today's."""

from collections.abc import Mapping
from typing import Any, get_args

from tray.forgiving import slug
from tray.games.carbon.game import CARBON
from tray.games.carbon_grey.game import CARBON_GREY
from tray.games.carbon_grey.model import HERO_POINT
from tray.rules.carbon_grey.degrees import DEGREES
from tray.table.model.forms import Written
from tray.table.model.game import AnyGame
from tray.table.model.values import Shelf, plain
from tray.table.model.verdicts import Event
from tray.version_1.flat import unflattened

_Body = dict[str, Any]
_GAMES: Mapping[str, AnyGame] = {game.name: game for game in (CARBON_GREY, CARBON)}
_TALLY_NAMES = {"pool_total": "total", "tally": "working"}
_TERMS = (*DEGREES, *get_args(Event), "setback")
_ABOUT_DICE = ("count", "lucky")
_HERO_POINT = plain(HERO_POINT)


def upgrade(shelf: Shelf, body: _Body, game_played: str | None) -> _Body:
    """One record's JSON in today's form. A sheet or campaign that is in that form already is unchanged.

    Version 1 left out the game's name if it was Carbon Grey, and always on a sheet.
    """
    game = _GAMES.get(body.get("game") or game_played or CARBON_GREY.name)
    if not game or "unread" in body:
        return body
    return _roll(body, game) if shelf == "roll" else _record(getattr(game, shelf), body, game)


def _record(kind: type[Written], body: _Body, game: AnyGame) -> _Body:
    return unflattened(kind, {name: value for name, value in body.items() if name != "game"}) | {
        "game": game.name
    }


def _roll(body: _Body, game: AnyGame) -> _Body:
    roll, facts = dict(body), dict(body.get("facts", {}))
    task, called_as = roll.pop("task", None), roll.pop("lead", None)
    sheets: list[_Body] = [
        _record(game.sheet, each, game) | {"unread": {}} for each in facts.pop("sheets", ())
    ]
    return roll | {
        "game": game.name,
        "label": _label(body.get("label", {}), task, game),
        "called_as": None if called_as is None else _label(called_as, task, game),
        "facts": {"sheets": sheets, "scene": _record(game.campaign, facts, game) | {"unread": {}}},
        "verdict": _verdict(body.get("verdict", {}), game),
    }


def _label(flat: _Body, task: _Body | None, game: AnyGame) -> _Body:
    return unflattened(game.label, flat) | ({"task": task} if task else {})


def _verdict(old: _Body, game: AnyGame) -> _Body:
    # The verdict's own total and working keep their names. The tally's had others.
    public = set(game.tally.__struct_fields__) - set(_TALLY_NAMES.values()) | set(_TALLY_NAMES)
    tally = {_TALLY_NAMES.get(name, name): value for name, value in old.items() if name in public}
    verdict = {name: value for name, value in old.items() if name not in public}
    if tally.get("kind") == "action" and "rank" in verdict:
        _, tally["degree_total"] = verdict.pop("rank")
    follow_ups = [
        {"step": each["step"], "label": _label(each["label"], each.get("task"), game)}
        for each in verdict.pop("leads", ())
    ]
    reroll = _HERO_POINT if verdict.pop("may_reroll", False) else None
    return verdict | {
        "tally": tally,
        "headline": _headline(old.get("headline", "")),
        "choice": old.get("choice") and _question(old["choice"]),
        "extras": list(map(_question, old.get("extras", ()))),
        "reroll": reroll,
        "follow_ups": follow_ups,
    }


def _headline(words: str) -> _Body:
    gist, _, rest = words.rpartition(": ")
    terms = rest.split(", ")
    return {"gist": gist, "terms": terms} if all(slug(term) in _TERMS for term in terms) else {"gist": words}


def _question(old: _Body) -> _Body:
    options = [each | {"cost": _HERO_POINT if each.get("cost") else None} for each in old["options"]]
    return old | {"options": options, "about_dice": old["id"].startswith(_ABOUT_DICE)}
