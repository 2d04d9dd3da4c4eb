"""Picks rolls out of the journal by its index. The gate says which a seat may search among."""

from typing import NamedTuple

from tray.table.model.labels import Secrecy


class Search(NamedTuple):
    """The listed rolls with one of `veils`. A field that is None lets every roll through."""

    campaign: int | None
    veils: tuple[Secrecy, ...]
    session: int | None = None
    who: int | None = None
    outcome: str | None = None

    def sql(self) -> tuple[str, list[object]]:
        """The clauses FROM and WHERE, and their values."""
        # Written out, since SQLite uses a partial index only if it can see that its condition holds.
        veils = " OR ".join(f"veil = '{veil}'" for veil in self.veils)
        tests = {
            "campaign = ?": self.campaign,
            "session = ?": self.session,
            "who = ?": self.who,
            "instr(outcome, ?)": self.outcome,
        }
        given = {test: value for test, value in tests.items() if value is not None}
        return f"FROM rolls WHERE {' AND '.join(('listed', f'({veils})', *given))}", list(given.values())
