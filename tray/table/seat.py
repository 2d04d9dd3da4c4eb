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
        """Whether this seat sees every secret and may give every command."""
        return self.role == "gm"

    @property
    def veils(self) -> tuple[Secrecy, ...]:
        """The levels of secrecy at which this seat may know that a roll exists."""
        return ("open", "dn", "all") if self.is_gm else ("open", "dn")

    def plays(self, sheet: int | None) -> bool:
        """Whether this seat may act for that sheet. The GM may for any."""
        return self.is_gm or (self.role == "player" and sheet == self.sheet)


GM = Seat("gm")
PUBLIC = Seat("public")
