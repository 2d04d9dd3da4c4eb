"""Labels, sheets and scenes as the API and the character file write them."""

import operator
from collections.abc import Mapping
from functools import cache, reduce
from typing import Annotated, Any, get_args, get_origin

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from tray.complaints import spoken
from tray.forgiving import slug
from tray.games.carbon.model import CarbonCampaign, CarbonLabel, CarbonSheet
from tray.games.carbon_grey.kinds.every import KINDS, named_kind
from tray.games.carbon_grey.kinds.hazards.areas import AREAS
from tray.games.carbon_grey.kinds.vehicles.hit_tables import HIT_TABLES
from tray.games.carbon_grey.model import SUBJECTS, GreyCampaign, GreyLabel, GreySheet
from tray.games.carbon_grey.sheets.catalogue import POWERS
from tray.table.model.errors import Invalid
from tray.table.model.fields import patched
from tray.table.model.forms import AnyWritten, Counting, Form, Written
from tray.table.model.labels import Label
from tray.table.model.sheets import Sheet
from tray.table.model.values import Value, counted_up, plain

_RENAMED: Mapping[type[Label], Mapping[str, str]] = {
    GreyLabel: {
        **dict.fromkeys(("damage", "sixes_needed", "death_counter"), "dn"),
        **dict.fromkeys((*SUBJECTS, "side"), "topic"),
        **dict.fromkeys(
            (
                "gap_m",
                "height_m",
                "speed_kmh",
                "column",
                "rolls_made",
                "thrower_total",
                "hit_damage",
                "surge_count",
            ),
            "amount",
        ),
    },
    CarbonLabel: {
        "side": "topic",
        "floor": "dn",
        "catalyst": "weapon",
        "talents": "tags",
        "extra_points": "extra",
    },
}
"""The flat name of each field that has another. In Carbon Grey, the kind of roll tells which is meant."""
_ABOUT = {
    "dn": "The DN, the damage to soak, or Carbon's floor.",
    "weapon": "A weapon, or Carbon's catalyst.",
    "topic": "The power, hazard, table or side.",
    "amount": "A height, a speed, or what a step passes on.",
}
_AMOUNT_BY_KIND = {
    "ram": "speed_kmh",
    "flux": "rolls_made",
    "damage": "thrower_total",
    "soak": "thrower_total",
}
_AMOUNT_BY_SUBJECT = {
    "fall": "height_m",
    "crash": "speed_kmh",
    "flux_strength": "surge_count",
    **dict.fromkeys(AREAS, "column"),
    **dict.fromkeys(HIT_TABLES, "hit_damage"),
}
_SUBJECT_FIELDS = {name: s.field for kind in KINDS.values() if (s := kind.subject) for name in s.names}


def flat_type(name: str, *kinds: Any) -> Any:
    """A type with the settable fields of all of `kinds`, under their flat names."""
    defaults: dict[str, Any] = {}
    types: dict[str, dict[Any, Any]] = {}
    for kind in kinds:
        for each in msgspec.structs.fields(kind):
            if each.name in kind.settable():
                flat = _flat_name(kind, each.name)
                defaults.setdefault(flat, getattr(kind(), each.name))
                # Where two games give a name the same type, the first describes it.
                bare = get_args(each.type)[0] if get_origin(each.type) is Annotated else each.type
                described = Annotated[bare, Meta(description=_ABOUT[flat])] if flat in _ABOUT else each.type
                types.setdefault(flat, {}).setdefault(bare, described)
    fields = ((flat, reduce(operator.or_, types[flat].values()), value) for flat, value in defaults.items())
    return msgspec.defstruct(name, fields, bases=(Value,), frozen=True)


def _flat_name(kind: type, field: str) -> str:
    return _RENAMED.get(kind, {}).get(field, field)


_FLAT: Mapping[type, Any] = {
    kind: flat
    for name, kinds in {
        "Label": (GreyLabel, CarbonLabel),
        "Sheet": (GreySheet, CarbonSheet),
        "Scene": (GreyCampaign, CarbonCampaign),
    }.items()
    for flat in [flat_type(name, *kinds)]
    for kind in kinds
}


class FlatForm(Form):
    """Both released games show, and take, each other's fields too. A later game's are written as they are."""

    def written(self, value: Written) -> dict[str, Any]:
        """The game's own fields under their flat names, and the other game's at their defaults."""
        own = super().written(value)
        if type(value) not in _FLAT:
            return own
        flat = {_flat_name(type(value), name): each for name, each in own.items() if each is not None}
        return _defaults(_FLAT[type(value)]) | value.unread | flat

    def changed(self, value: AnyWritten, fields: Mapping[str, Any]) -> AnyWritten:
        """Checks `fields` against the flat type. Those of the other game are kept in `unread`."""
        if type(value) not in _FLAT:
            return super().changed(value, fields)
        written = self.written(value)
        meanings = _meanings(type(value), written).items()
        words = {**value.WORDS, **{name: spoken(field, value.WORDS) for name, field in meanings}}
        flat = patched(msgspec.convert(written, _FLAT[type(value)]), fields, words)
        if isinstance(value, CarbonLabel) and flat.double:
            raise Invalid("Carbon has no Hero Points. Add extra points instead.")
        if (
            isinstance(value, GreyLabel)
            and flat.topic == value.side
            and slug(flat.kind or "") != "initiative"
        ):
            # A side is no subject of any other kind of roll.
            flat = replace(flat, topic=None)
        own = unflattened(type(value), plain(flat))
        inner = {
            name: getattr(value, name) for name in value.__struct_fields__ if name not in value.settable()
        }
        return msgspec.convert(plain(inner) | own, type(value))

    def adjusted(self, record: Counting, counter: str, by: int) -> Counting:
        """Also takes a counter of the other game, as the first release did."""
        flat = _FLAT.get(type(record))
        owners = [
            kind for kind, each in _FLAT.items() if each is flat and counter in vars(kind).get("COUNTERS", ())
        ]
        if counter in record.COUNTERS or not owners:
            return super().adjusted(record, counter, by)
        counted = counted_up(owners[0](**{counter: self.written(record)[counter]}), counter, by)
        return self.changed(record, {counter: getattr(counted, counter)})

    def field_of(self, label: Label, name: str) -> str:
        """In Carbon Grey this depends on the kind of roll: a soak's `dn` is its `damage`."""
        return _meanings(type(label), self.written(label)).get(name, name)

    def name_of(self, label: Label, field: str) -> str:
        """Several fields share one flat name, such as `topic` or `amount`."""
        return _flat_name(type(label), field)

    def sheet_shape(self, kind: type[Sheet]) -> type[msgspec.Struct]:
        """A released game's file may hold the fields of both."""
        shape: type[msgspec.Struct] = _FLAT.get(kind, kind)
        return shape


@cache
def _defaults(flat: Any) -> dict[str, Any]:
    defaults: dict[str, Any] = plain(asdict(flat()))
    return defaults


def unflattened(kind: Any, flat: dict[str, Any]) -> dict[str, Any]:
    """Flat fields under the names that `kind` has for them. The other game's go into `unread`."""
    meanings, own, unread = _meanings(kind, flat), {}, {}
    for name, value in flat.items():
        field = meanings.get(name, name)
        if field in kind.__struct_fields__:
            own[field] = value
        elif value != _defaults(_FLAT[kind])[name]:
            unread[name] = value
    return own | {"unread": unread}


def _meanings(kind: type, flat: Mapping[str, Any]) -> dict[str, str]:
    """Maps each flat name to the field that it stands for, where the two differ."""
    if kind is not GreyLabel:
        return {name: field for field, name in _RENAMED.get(kind, {}).items()}
    subject, named = slug(flat.get("topic") or ""), KINDS.get(slug(flat.get("kind") or ""))
    subject = POWERS.key_of(subject) or subject
    if named and named.name == "initiative":
        return {"topic": "side", "amount": "gap_m"}
    # What is nobody's subject is checked, and refused, as that of the named kind.
    topic = _SUBJECT_FIELDS.get(subject) or (named.subject.field if named and named.subject else "table")
    named = named or named_kind(msgspec.convert({topic: subject}, GreyLabel))
    name = named.name if named else ""
    about = subject if named and named.subject else ""
    dn = {"soak": "damage", "luck": "sixes_needed"}.get(
        name, "death_counter" if about == "death_check" else "dn"
    )
    # Whether a roll is a chase can follow from its sheets, so any other amount is taken for its gap.
    return {
        "topic": topic,
        "dn": dn,
        "amount": _AMOUNT_BY_KIND.get(name) or _AMOUNT_BY_SUBJECT.get(about, "gap_m"),
    }
