"""What people say about a roll, before or after its dice land."""

from typing import Annotated, Literal

from msgspec import Meta

from tray.table.changes import Value
from tray.table.fields import Few, Id, Line, Name, Names, Number, Small

Secrecy = Literal["open", "dn", "all"]

PLAYER_FIELDS = frozenset(
    {
        "kind",
        "who",
        "skill",
        "code",
        "targets",
        "weapon",
        "range",
        "topic",
        "tags",
        "double",
        "points",
        "title",
    }
)


class Label(Value, frozen=True):
    """Every field is optional. A roll's `pickers` say which apply to it, and what each may hold."""

    kind: Annotated[Name | None, Meta(description="Left out, it follows from the other fields.")] = None
    who: Id | None = None
    skill: Name | None = None
    code: Annotated[Name | None, Meta(description="A die code, in place of the sheet's.")] = None
    dn: Annotated[Number | None, Meta(description="The DN, the damage to soak, or Carbon's floor.")] = None
    targets: Annotated[tuple[Id, ...], Meta(max_length=20)] = ()
    weapon: Annotated[Name | None, Meta(description="A weapon, or Carbon's catalyst.")] = None
    range: Name | None = None
    topic: Annotated[Name | None, Meta(description="The power, hazard, table or side.")] = None
    tags: Annotated[Names, Meta(description="Circumstances, or Carbon's talents and statuses.")] = ()
    extra: Annotated[Small, Meta(description="Dice added to the pool, or Carbon's extra points.")] = 0
    bonus: Annotated[Small, Meta(description="Added to the total.")] = 0
    double: Annotated[bool, Meta(description="Spends a Hero Point to double the code.")] = False
    points: Annotated[Few | None, Meta(description="Carbon's points on the success track.")] = None
    amount: Annotated[Number | None, Meta(description="A height, a speed, or what a step passes on.")] = None
    total: Annotated[Number | None, Meta(description="Overrides the dice.")] = None
    secrecy: Annotated[Secrecy, Meta(description="Hides the DN and all that follows, or everything.")] = (
        "open"
    )
    title: Line = ""
