"""The campaign's rolls, filtered. The journal's index only picks them: the gate says what each may show."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from tray.table.model.fields import Count, Id
from tray.table.seat import Seat
from tray.table.table import Table
from tray.table.view import gate
from tray.table.view.views import RollView

Outcome = Literal["success", "failure", "advantage", "complication"]


class Filter(msgspec.Struct, frozen=True):
    """`who` is a sheet's id."""

    session: Count | None = None
    who: Id | None = None
    outcome: Outcome | None = None


class Paging(Filter, frozen=True):
    offset: Id = 0
    limit: Annotated[int, Meta(ge=1, le=200)] = 24


class History(msgspec.Struct, frozen=True):
    """Newest first. `count` is of all the rolls that the filter lets through."""

    count: int
    rolls: list[RollView]


class Session(msgspec.Struct, frozen=True):
    """`began` is the time of its first roll."""

    number: int
    began: str
    rolls: int


def history(table: Table, seat: Seat, paging: Paging) -> History:
    where, values = _matching(table, seat, paging)
    with table.reading() as journal:
        (count,) = journal.execute(f"SELECT count(*) {where}", values).fetchone()
        query = f"SELECT id {where} ORDER BY place DESC, id DESC LIMIT ? OFFSET ?"
        rows = journal.execute(query, [*values, paging.limit, paging.offset]).fetchall()
    return History(count, list(views(table, seat, (number for (number,) in rows))))


def sessions(table: Table, seat: Seat) -> list[Session]:
    """Those with a roll, newest first."""
    where, values = _matching(table, seat, Filter())
    with table.reading() as journal:
        # Beside min(), SQLite takes a bare column from the row that has the minimum.
        query = f"SELECT session, at, count(*), min(place) {where} GROUP BY session ORDER BY session DESC"
        return [Session(*row[:3]) for row in journal.execute(query, values)]


def numbers(table: Table, seat: Seat, wanted: Filter) -> list[int]:
    """The ids of the rolls that match, oldest first."""
    where, values = _matching(table, seat, wanted)
    with table.reading() as journal:
        return [number for (number,) in journal.execute(f"SELECT id {where} ORDER BY place, id", values)]


def views(table: Table, seat: Seat, ids: Iterable[int]) -> Iterator[RollView]:
    """Without any that have been undone or made secret since they were listed."""
    state = table.state(seat)
    for number in ids:
        if (roll := table.record(number)) and gate.redacted(roll, seat):
            yield gate.roll_view(roll, state, seat)


def _matching(table: Table, seat: Seat, wanted: Filter) -> tuple[str, list[object]]:
    search = gate.searchable(table.state(seat), seat, who=wanted.who, by_outcome=bool(wanted.outcome))
    return search._replace(session=wanted.session, outcome=wanted.outcome).sql()
