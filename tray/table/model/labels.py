"""What people say about a roll, before or after its dice land."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from tray.table.model.fields import Id, Line, Name, Number
from tray.table.model.values import Value

Secrecy = Literal["open", "dn", "all"]
MOST_TARGETS = 20


class Label(Value, frozen=True):
    """What every game says of a roll. Each has a subclass, with its inputs to the rules.

    Every field is optional. `unread` keeps fields that a program has set and the game does not read.
    """

    FOR_PLAYERS: ClassVar[frozenset[str]] = frozenset({"kind", "who", "targets", "side", "title"})
    """The fields that a player may set on their own roll."""
    BEFORE_THE_THROW: ClassVar[frozenset[str]] = frozenset()
    """Those of them that a player may not change once the dice have landed."""
    READ_FROM_SHEETS: ClassVar[frozenset[str]] = frozenset({"who", "targets"})
    """The fields that pick something from a sheet, and so have the roll look at the sheets anew."""
    SHOWN_WITHOUT_DN: ClassVar[frozenset[str]] = frozenset(
        {"kind", "who", "targets", "side", "total", "title"}
    )
    """The fields that say nothing of the DN, and so stay public while it is hidden."""
    INNER: ClassVar[frozenset[str]] = frozenset({"unread"})
    """The fields that nobody sets by name."""
    WORDS: ClassVar[Mapping[str, str]] = {"who": "the roller"}
    """What the undo button and a refusal call a field, if not by its name."""

    kind: Annotated[Name | None, Meta(description="Left out, it follows from the other fields.")] = None
    who: Id | None = None
    targets: Annotated[tuple[Id, ...], Meta(max_length=MOST_TARGETS)] = ()
    side: Annotated[Name | None, Meta(description="The side for which initiative is thrown.")] = None
    total: Annotated[Number | None, Meta(description="Overrides the dice.")] = None
    secrecy: Annotated[Secrecy, Meta(description="Hides the DN and all that follows, or everything.")] = (
        "open"
    )
    title: Line = ""
    unread: dict[str, Any] = {}  # noqa: RUF012

    @classmethod
    def settable(cls) -> tuple[str, ...]:
        """The fields that commands set by name, and that views show."""
        return tuple(name for name in cls.__struct_fields__ if name not in cls.INNER)

    @property
    def blank(self) -> bool:
        """Whether every field is at its default."""
        return self == type(self)()

    @property
    def named(self) -> tuple[int, ...]:
        """The ids of the sheets that it names, the roller's first."""
        return self.targets if self.who is None else (self.who, *self.targets)

    @property
    def helpers(self) -> tuple[int, ...]:
        """The ids of the sheets, besides the roller's, that spend an action on the roll."""
        return ()

    @property
    def reaches_everyone(self) -> bool:
        """Whether the roll can affect anyone in the scene. Its facts then hold every known sheet."""
        return False

    @property
    def stands_alone(self) -> bool:
        """Whether Again repeats this roll itself, and not the roll that led to it."""
        return False

    def without(self, strangers: Collection[int]) -> Self:
        """The label with those sheets taken out, for a seat that must not know of them."""
        targets = tuple(each for each in self.targets if each not in strangers)
        return replace(self, who=None if self.who in strangers else self.who, targets=targets)

    def only(self, *names: str) -> Self:
        """The label with every other field cleared."""
        return type(self)(**{name: getattr(self, name) for name in names})

    def again(self) -> Self:
        """The label of a new roll like this one."""
        return replace(self, total=None)
