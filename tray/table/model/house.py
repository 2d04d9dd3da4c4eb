"""House rules as a campaign stores them: only what differs from the game's defaults."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal, TypeVar, cast, get_args, get_origin

import msgspec
from msgspec import Meta

from tray.complaints import complaint
from tray.forgiving import slug
from tray.table.model.campaign import Rules
from tray.table.model.errors import Invalid
from tray.table.model.fields import merged
from tray.table.model.picks import Pick, picks

_House = TypeVar("_House")
_NO_LIMIT = ("none", "null", "no_limit", "unlimited", "any")


class Setting(msgspec.Struct, frozen=True):
    """One house rule. `path` leads to it in the `rules` of a `scene` command."""

    path: tuple[str, ...]
    about: str
    value: Any
    default: Any
    type: Literal["switch", "number", "number_or_null", "choice"]
    choices: tuple[Pick, ...] = ()
    least: int = 0
    most: int = 0


def house_of(kind: type[_House], rules: Rules) -> _House:
    """The house rules of the dataclass `kind`, with `rules` laid over its defaults."""
    house: _House = _decoded(cast(type, kind), msgspec.json.encode(rules))
    return house


@lru_cache(maxsize=32)
def _decoded(kind: type, rules: bytes) -> Any:
    return msgspec.json.decode(rules, type=kind, strict=False)


def settings(house: Any, path: tuple[str, ...] = ()) -> Iterator[Setting]:
    """Each house rule, as the page shows it."""
    for each in fields(house):
        here, value = (*path, each.name), getattr(house, each.name)
        if is_dataclass(value):
            yield from settings(value, here)
            continue
        about = each.metadata["about"]
        if get_origin(each.type) is Literal:
            words = each.metadata["words"]
            choices = (Pick(one.value, words.get(one.value, one.label)) for one in picks(get_args(each.type)))
            yield Setting(here, about, value, each.default, "choice", tuple(choices))
        elif each.type is bool:
            yield Setting(here, about, value, each.default, "switch")
        else:
            kind: Literal["number", "number_or_null"] = "number" if each.type is int else "number_or_null"
            yield Setting(
                here, about, value, each.default, kind, (), each.metadata["least"], each.metadata["most"]
            )


def changed_rules(kind: type, typed: Rules) -> Rules:
    """What differs from the defaults in `typed`. Raises if a name or a value is wrong."""
    known = {setting.path: setting for setting in settings(kind())}
    rules: Rules = {}
    for path, value in _each_rule(typed):
        if path not in known:
            raise Invalid(f"There is no house rule {'.'.join(path)[:60]!r}. The rulebook lists them all.")
        if (patch := _meant(value, known[path])) != known[path].default:
            for name in reversed(path):
                patch = {name: patch}
            rules = merged(rules, patch)
    try:
        house_of(kind, rules)
    except msgspec.ValidationError as error:
        raise Invalid(complaint(error, rules)) from error
    return rules


def _each_rule(rules: Rules, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], object]]:
    for name, value in rules.items():
        yield from _each_rule(value, (*path, name)) if isinstance(value, dict) else [((*path, name), value)]


def _meant(typed: object, rule: Setting) -> Any:
    """The value of one rule. A refusal calls the rule what the page does."""
    if rule.type == "number_or_null" and isinstance(typed, str) and slug(typed) in _NO_LIMIT:
        return None
    number = Annotated[int, Meta(ge=rule.least, le=rule.most)]
    kinds = {"switch": bool, "choice": Literal[tuple(each.value for each in rule.choices) or None]}
    try:
        return msgspec.convert(typed, kinds.get(rule.type, number), strict=False)
    except msgspec.ValidationError as error:
        unlimited = " Left empty, there is no limit." if rule.type == "number_or_null" else ""
        raise Invalid(f"{rule.about}: {complaint(error, typed)}{unlimited}") from error


def in_words(kind: type, before: Rules, after: Rules) -> str:
    """What a change of house rules did, for the list of steps."""
    pairs = zip(settings(house_of(kind, before)), settings(house_of(kind, after)), strict=True)
    changed = [new for old, new in pairs if old.value != new.value]
    if len(changed) != 1:
        return f"Changed {len(changed)} house rules" if changed else "Left the house rules as they were"
    (rule,) = changed
    named = {None: "No limit"} | {each.value: each.label for each in rule.choices}
    value = ("On" if rule.value else "Off") if rule.type == "switch" else named.get(rule.value, rule.value)
    return f"House rule: {rule.about}: {value}"
