"""What must hold after any play at all. Set TABLE_SEEDS to try more games than the usual few."""

import functools
import os
import random
from datetime import UTC, datetime

import msgspec
import pytest

from tests.table.random_play import label_for, landed, next_move, seat_the_cast
from tray.app.games import GAMES
from tray.errors import TrayError
from tray.table.clock import Clock
from tray.table.engine import commands
from tray.table.seat import GM, PUBLIC, Seat
from tray.table.store.rows import read_roll
from tray.table.table import Table
from tray.version_1.api import Tap

SEEDS = range(int(os.environ.get("TABLE_SEEDS", 4)))
PLAYS = [(seed, "carbon" if seed % 4 == 3 else "carbon-grey") for seed in SEEDS]


def open_table(folder=None):
    return Table(folder, GAMES, random_face=lambda: 4, clock=Clock(lambda: datetime(2030, 1, 1, tzinfo=UTC)))


def attempt(table, move):
    """The entry, or None if the table turned the move down."""
    try:
        command = move if isinstance(move, commands.Command) else msgspec.convert(move, Tap)
        return table.do(command).entry
    except TrayError:
        return None


@functools.lru_cache(maxsize=1000)
def decoded(shelf, body):
    return read_roll(body, GAMES) if shelf == "roll" else msgspec.json.decode(body, type=GAMES.types[shelf])


def stored(table):
    """Every campaign, sheet and roll, as the journal holds them."""
    with table.reading() as journal:
        query = (
            "SELECT shelf, body FROM records WHERE shelf != 'head' UNION ALL SELECT 'roll', body FROM rolls"
        )
        return [decoded(*row) for row in journal.execute(query)]


@pytest.mark.parametrize(("seed", "game"), PLAYS)
def test_undo_restores_the_state_exactly_and_a_reopened_journal_is_the_same(seed, game, tmp_path):
    rng, table = random.Random(seed), open_table(tmp_path)
    seat_the_cast(table, game)
    try:
        before, undone = stored(table), 0
        for _ in range(150):
            entry = attempt(table, next_move(rng, table.view(GM)))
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


def in_public(table):
    seats = (PUBLIC, Seat("player", 1))
    return [table.view(seat) for seat in seats]


def play_out_secrets(table, rng):
    """The GM answers and throws what the secret rolls ask for, and skips the rest."""
    for step in range(200):
        view = table.view(GM)
        hidden = [each for each in (view.next, *view.open) if each and each.secrecy != "open"]
        waiting = [each for each in hidden if each.need and (each.secrecy == "all" or each.dn is not None)]
        # Lucky's reroll changes the total, which is public.
        asking = [[o for o in each.choice.options if o.id != "reroll"] for each in hidden if each.choice]
        asking = [options for options in asking if options]
        if asking and step < 6:
            attempt(table, rng.choice(asking[0]).command)
        elif waiting and (step < 6 or waiting[0].secrecy == "dn"):
            dice = landed(rng, min(waiting[0].need.dice or 2, 12), clean=True).handful
            attempt(table, commands.Landed(dice, roll=waiting[0].id))
        elif waiting:
            table.do(commands.Discard(waiting[0].id))
        else:
            return


@pytest.mark.parametrize(("seed", "game"), PLAYS)
def test_players_cannot_tell_twin_games_with_other_secrets_apart(seed, game):
    shared = random.Random(seed)
    with open_table() as one, open_table() as other:
        twins = [(one, random.Random(f"{seed} one")), (other, random.Random(f"{seed} other"))]
        for table, _ in twins:
            seat_the_cast(table, game)
        npc = next(each.id for each in one.state().cast if each.kind == "npc")
        for _ in range(70):
            view = one.view(GM)
            free = not view.next or view.next.dice or view.next.parent
            if free and shared.random() < 0.15:
                # The same public throw, against a hidden DN that differs.
                fields = {"who": 1, "code": "2D", "secrecy": "dn", "targets": shared.choice([[], [npc]])}
                dice = landed(shared, 2, clean=True).handful
                for table, own in twins:
                    number = table.do(commands.Describe({**fields, "dn": own.randint(1, 14)})).entry.roll
                    table.do(commands.Landed(dice, roll=number))
            elif free and shared.random() < 0.25:
                for table, own in twins:
                    for _ in range(own.randint(0, 2)):
                        fields = label_for(own, view.pickers, 4, skip=("secrecy",))
                        attempt(table, {"do": "label", "set": {**fields, "secrecy": "all"}})
                        play_out_secrets(table, own)
                    table.do(commands.Edit({"notes": str(own.random())}, own.choice([1, npc])))
            else:
                skip = ("secrecy", "undo", "join", "oppose", "resume")
                move = next_move(shared, only_public(one), skip=skip)
                assert bool(attempt(one, move)) == bool(attempt(other, move))
            for table, own in twins:
                play_out_secrets(table, own)
            assert in_public(one) == in_public(other)
        assert stored(one) != stored(other)


def only_public(table):
    """The GM's view without the rolls in which the twins differ."""
    view = table.view(GM)
    public = {
        name: tuple(e for e in getattr(view, name) if e.secrecy == "open") for name in ("rolls", "open")
    }
    expected = view.next if view.next and view.next.secrecy == "open" else None
    return msgspec.structs.replace(view, next=expected, **public)
