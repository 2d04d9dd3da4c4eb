"""What every D6 game says of a pool, and what it makes public of one."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from msgspec import Meta

from tray.table.model.fields import Name, Number, Small
from tray.table.model.labels import Label
from tray.table.model.verdicts import Tally


class PoolLabel(Label, frozen=True):
    """A roll of a pool against a DN."""

    FOR_PLAYERS = Label.FOR_PLAYERS | {"skill", "code"}
    READ_FROM_SHEETS = Label.READ_FROM_SHEETS | {"skill"}
    SHOWN_WITHOUT_DN = Label.SHOWN_WITHOUT_DN | {"skill", "code", "extra", "bonus"}
    WORDS: ClassVar[Mapping[str, str]] = {**Label.WORDS, "dn": "DN"}

    skill: Name | None = None
    code: Annotated[Name | None, Meta(description="A die code, in place of the sheet's.")] = None
    dn: Annotated[Number | None, Meta(description="The DN, in place of the one that the rules give.")] = None
    extra: Annotated[Small, Meta(description="Dice added to the pool.")] = 0
    bonus: Annotated[Small, Meta(description="Added to the total.")] = 0


class PoolTally(Tally, frozen=True):
    """`bonus` is added to the pool's total, which is then multiplied by `times`."""

    bonus: int = 0
    times: int = 1
