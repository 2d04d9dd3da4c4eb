"""The campaign's rolls, filtered. The journal's index only picks them: the gate says what each may show."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from tray.table.model.fields import Count, Id
from tray.table.model.rolls import Roll
from tray.table.seat import PUBLIC, Seat
from tray.table.store.search import Search
from tray.table.table import Table
from tray.table.view import gate
from tray.table.view.state import State
from tray.table.view.views import RollView

Outcome = Literal["success", "failure", "advantage", "complication"]
_NOBODY = -1
# Years of play leave thousands of removed NPCs. Those who rolled most are the ones worth listing.
MOST_REMOVED = 50


class Filter(msgspec.Struct, frozen=True):
    """`who` is a sheet's id."""

    session: Count | None = None
    who: Id | None = None
    outcome: Outcome | None = None


class Paging(Filter, frozen=True):
    """A filter, and which page of the rolls that match it."""

    offset: Id = 0
    limit: Annotated[int, Meta(ge=1, le=200)] = 24


class History(msgspec.Struct, frozen=True):
    """Newest first. `count` is of all that match. A public export lacks the `secret` ones among them."""

    count: int
    secret: int
    rolls: list[RollView]


class Session(msgspec.Struct, frozen=True):
    """`began` is the time of its first roll."""

    number: int
    began: str
    rolls: int


class Character(msgspec.Struct, frozen=True):
    """Someone to filter by. One who is `removed` has no sheet any more, but has rolls."""

    id: int
    name: str
    removed: bool = False


def history(table: Table, seat: Seat, paging: Paging) -> History:
    """One page of the rolls that match, as `seat` may see them."""
    where, values = _matching(table, seat, paging)
    count = _count(table, where, values)
    secret = count - _count(table, *_matching(table, PUBLIC, paging)) if seat.is_gm else 0
    with table.reading() as journal:
        query = f"SELECT id {where} ORDER BY place DESC, id DESC LIMIT ? OFFSET ?"
        rows = journal.execute(query, [*values, paging.limit, paging.offset]).fetchall()
    return History(count, secret, list(views(table, seat, (number for (number,) in rows))))


def sessions(table: Table, seat: Seat) -> list[Session]:
    """The game sessions with a roll that `seat` may see, newest first."""
    where, values = _matching(table, seat, Filter())
    with table.reading() as journal:
        # Beside min(), SQLite takes a bare column from the row that has the minimum.
        query = f"SELECT session, at, count(*), min(place) {where} GROUP BY session ORDER BY session DESC"
        return [Session(*row[:3]) for row in journal.execute(query, values)]


def characters(table: Table, seat: Seat) -> list[Character]:
    """The cast that `seat` knows, and then those who have been removed from it."""
    state = table.state(seat)
    found = [Character(each.id, each.name) for each in state.cast if seat.is_gm or each.known]
    where, values = _matching(table, seat, Filter())
    with table.reading() as journal:
        query = f"SELECT who, max(id) {where} AND who GROUP BY who ORDER BY count(*) DESC, who"
        gone = [row for row in journal.execute(query, values) if row[0] not in state.sheets]
    for who, latest in gone[:MOST_REMOVED]:
        if name := _name_in(table.record(latest), state, seat):
            found.append(Character(who, name, removed=True))
    return found


def _name_in(roll: Roll | None, state: State, seat: Seat) -> str | None:
    """The roller's name, if `seat` knows them. A roll remembers a sheet that has been removed."""
    named = roll and gate.named(roll.label.who, roll, state, seat)
    return named.name if roll and named and named.id == roll.label.who else None


def numbers(table: Table, seat: Seat, wanted: Filter) -> list[int]:
    """The ids of the rolls that match, oldest first."""
    where, values = _matching(table, seat, wanted)
    with table.reading() as journal:
        return [number for (number,) in journal.execute(f"SELECT id {where} ORDER BY place, id", values)]


def views(table: Table, seat: Seat, ids: Iterable[int]) -> Iterator[RollView]:
    """Those rolls as `seat` sees them, without any undone or made secret since they were listed."""
    state = table.state(seat)
    for number in ids:
        if (roll := table.record(number)) and gate.redacted(roll, seat):
            yield gate.roll_view(roll, state, seat)


def _matching(table: Table, seat: Seat, wanted: Filter) -> tuple[str, list[object]]:
    state = table.state(seat)
    search = gate.searchable(state, seat, by_outcome=bool(wanted.outcome))._replace(who=wanted.who)
    # A filter must not tell which of the GM's rolls are one stranger's.
    if wanted.who and not seat.is_gm and not _name_in(_latest(table, search), state, seat):
        search = search._replace(who=_NOBODY)
    return search._replace(session=wanted.session, outcome=wanted.outcome).sql()


def _latest(table: Table, search: Search) -> Roll | None:
    where, values = search.sql()
    with table.reading() as journal:
        (number,) = journal.execute(f"SELECT max(id) {where}", values).fetchone()
    return table.record(number) if number else None


def _count(table: Table, where: str, values: list[object]) -> int:
    with table.reading() as journal:
        count: int = journal.execute(f"SELECT count(*) {where}", values).fetchone()[0]
    return count
