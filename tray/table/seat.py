"""Who is asking, as far as the game cares."""

from dataclasses import dataclass
from typing import Literal

from tray.table.model.labels import Secrecy


@dataclass(frozen=True, slots=True)
class Seat:
    """A player's seat belongs to one `sheet`."""

    role: Literal["gm", "player", "public"]
    sheet: int | None = None

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def veils(self) -> tuple[Secrecy, ...]:
        """The rolls whose existence this seat may know of."""
        return ("open", "dn", "all") if self.is_gm else ("open", "dn")

    def plays(self, sheet: int | None) -> bool:
        return self.is_gm or (self.role == "player" and sheet == self.sheet)


GM = Seat("gm")
PUBLIC = Seat("public")
