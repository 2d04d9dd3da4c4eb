"""What must hold after any play at all."""

import random

import pytest

from tests.table.random_play import (
    PHONES,
    PLAYS,
    attempt,
    next_move,
    open_table,
    players_move,
    seat_the_cast,
    stored,
)
from tray.table.engine import commands
from tray.table.seat import GM, PUBLIC, Seat


@pytest.mark.parametrize(("seed", "game"), PLAYS)
def test_undo_restores_the_state_exactly_and_a_reopened_journal_is_the_same(seed, game, tmp_path):
    rng, table = random.Random(seed), open_table(tmp_path)
    seat_the_cast(table, game)
    try:
        before, undone = stored(table), 0
        for _ in range(150):
            seat = rng.choice([GM] * 8 + [*PHONES])
            entry = attempt(table, (next_move if seat.is_gm else players_move)(rng, table.view(seat)), seat)
            after = stored(table)
            if not entry:
                assert after == before
            elif table.state().log[:1] == (entry,) and rng.random() < 0.4:
                table.do(commands.Undo())
                assert stored(table) == before
                table.do(commands.Redo())
                assert stored(table) == after
                undone += 1
            if rng.random() < 0.04:
                views = [table.view(seat) for seat in (GM, Seat("player", 1), PUBLIC)]
                table.close()
                table = open_table(tmp_path)
                assert [table.view(seat) for seat in (GM, Seat("player", 1), PUBLIC)] == views
                assert table.storage().notice == ""
            before = after
        assert undone > 20
    finally:
        table.close()


@pytest.mark.parametrize(("seed", "game"), PLAYS)
def test_a_whole_evening_can_be_undone(seed, game):
    rng = random.Random(seed)
    with open_table() as table:
        seat_the_cast(table, game)
        start = stored(table)
        for _ in range(120):
            attempt(table, next_move(rng, table.view(GM)))
        assert stored(table) != start
        while table.state().log:
            table.do(commands.Undo())
        assert stored(table) == start
