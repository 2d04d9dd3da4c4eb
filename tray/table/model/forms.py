"""How a label, a sheet or a scene is written in commands, views and files."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from tray.complaints import sentence, unknown_field
from tray.table.model.campaign import Campaign
from tray.table.model.errors import Invalid
from tray.table.model.fields import patched
from tray.table.model.labels import Label
from tray.table.model.sheets import Sheet
from tray.table.model.values import counted_up, plain

Written = Label | Sheet | Campaign
AnyWritten = TypeVar("AnyWritten", bound=Written)
Counting = TypeVar("Counting", bound=Sheet | Campaign)


class Form:
    """Writes each field under the name that the game gives it. A subclass may use other names."""

    def written(self, value: Written) -> dict[str, Any]:
        """Every field, as JSON."""
        fields: dict[str, Any] = plain({name: getattr(value, name) for name in value.settable()})
        return fields

    def changed(self, value: AnyWritten, fields: Mapping[str, Any]) -> AnyWritten:
        """`value` with `fields` set. Objects merge, and null gives a field its default."""
        if unknown := fields.keys() - value.settable():
            raise Invalid(sentence(unknown_field(min(unknown))))
        return patched(value, fields, value.WORDS)

    def adjusted(self, record: Counting, counter: str, by: int) -> Counting:
        """`record` with `by` added to one of its counters."""
        if counter not in record.COUNTERS:
            raise Invalid(f"There is no such counter here. Use one of: {', '.join(record.COUNTERS)}.")
        return counted_up(record, counter, by)

    def field_of(self, label: Label, name: str) -> str:
        """The field of `label` that is written as `name`."""
        return name

    def name_of(self, label: Label, field: str) -> str:
        """The name under which a field of `label` is written."""
        return field

    def sheet_shape(self, kind: type[Sheet]) -> type[msgspec.Struct]:
        """The type whose fields a file of such a sheet may hold."""
        return kind
