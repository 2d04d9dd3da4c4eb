"""The stored game under retries, kills, full disks and damage."""

import os
import random
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from tests.table.evening import ADA, Evening
from tests.table.harm import pragma
from tray.app.games import GAMES
from tray.errors import TrayError
from tray.table.engine import commands
from tray.table.model.errors import Conflict, Invalid
from tray.table.seat import GM, PUBLIC, Seat
from tray.table.store import database
from tray.table.store.disk import InUse
from tray.table.store.rows import Unsaved
from tray.table.table import Table

THROW = commands.Throw((2, 3), 4)


def test_each_kind_of_random_fault_loses_nothing_unsaid(need):
    need(hasattr(os, "fork"), "the faults strike forked processes")
    command = [sys.executable, "-m", "benchmarks.faults", "--faults", "13"]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert run.returncode == 0 and "kill in a restore" in run.stdout, run.stdout + run.stderr


def test_every_commit_is_synced(saved):
    connection = saved.table._journal._disk.connection
    assert connection.execute("PRAGMA synchronous").fetchone() == (2,)
    assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_retried_command_acts_once_even_across_a_restart(saved):
    first = saved.table.do(THROW, key="k")
    saved.reopen()
    assert saved.table.do(THROW, key="k") == first
    with pytest.raises(Conflict, match="another command"):
        saved.table.do(commands.Throw((1,)), key="k")
    saved.table.do(THROW)
    assert len(saved.view().rolls) == 2


def test_many_tabs_tapping_one_choice_move_the_points_once(game, ada):
    game.prepare(who=ada, dn=5)
    bank = commands.Choose(game.throw(3, wild=6).id, "wild", "bank")
    refused = []

    def tap():
        try:
            game.table.do(bank)
        except Conflict as error:
            refused.append(error)

    tabs = [threading.Thread(target=tap) for _ in range(6)]
    for tab in tabs:
        tab.start()
    for tab in tabs:
        tab.join()
    assert (len(refused), game.sheet(ada).hero_points) == (5, 8)


def test_ids_are_never_reused(saved):
    first = saved.throw(2, wild=2).id
    saved.undo()
    saved.reopen()
    assert saved.throw(2, wild=2).id > first


def test_a_second_table_cannot_open_the_same_folder(saved, tmp_path):
    with pytest.raises(InUse, match="Stop it first"):
        Table(tmp_path, GAMES)


def test_a_value_past_its_limit_is_refused_rather_than_stored(saved):
    saved.do("scene", round=1_000_000)
    with pytest.raises(Invalid, match="past a limit"):
        saved.do("advance", to="next_round")
    saved.reopen()
    assert saved.table.storage().notice == ""


def test_a_stuck_or_failing_subscriber_delays_nothing(game):
    release, got = threading.Event(), []
    game.table.subscribe(lambda entry: release.wait())
    game.table.subscribe(lambda entry: 1 / 0)
    game.table.subscribe(lambda entry: got.append(entry.roll))
    numbers = [game.throw(2, wild=2).id for _ in range(3)]
    release.set()
    game.table.catch_up()
    assert got == numbers


@pytest.mark.parametrize(
    ("fail", "mend"),
    [("max_page_count = 1", "max_page_count = 100000"), ("query_only = 1", "query_only = 0")],
)
def test_play_goes_on_when_the_disk_is_full_or_read_only_and_is_saved_later(saved, fail, mend):
    pragma(saved.table, fail)
    assert not [saved.table.do(THROW).saved for _ in range(8)][-1]
    view = saved.view(PUBLIC)
    assert (len(view.rolls), view.storage.saved) == (8, False)
    assert "not being saved" in view.storage.problem
    saved.undo()
    with saved.table.reading() as journal:
        assert journal.execute("SELECT count(*) FROM rolls").fetchone() == (7,)

    pragma(saved.table, mend)
    assert saved.table.do(THROW).saved
    saved.reopen()
    assert len(saved.view().rolls) == 8


def test_a_data_folder_that_cannot_be_made_still_gives_a_game(tmp_path, picture):
    (tmp_path / "card").touch()
    with Table(tmp_path / "card" / "data", GAMES) as table:
        roll = Evening(table).throw(2, wild=6, picture=picture)
        assert (roll.wild, table.storage().saved) == ("advantage", False)
        assert table.photo(roll.id, 0, GM).startswith(b"\xff\xd8")


@pytest.mark.parametrize("holds_a_game", [False, True])
def test_a_disk_that_comes_late_is_used_unless_it_holds_another_game(played, holds_a_game):
    card, before = played.parent / "card", played.read_bytes()
    card.touch()
    with Table(card / "data", GAMES) as table:
        table.do(THROW)
        card.unlink()
        (card / "data").mkdir(parents=True)
        if holds_a_game:
            (card / "data" / played.name).write_bytes(before)
        assert table.do(THROW).saved != holds_a_game
        assert len(table.rolls(GM, 100)) == 2
    with Table(card / "data", GAMES) as table:
        assert len(table.rolls(GM, 100)) == (30 if holds_a_game else 2)


def test_a_newer_journal_is_refused_and_left_alone(saved, tmp_path):
    saved.table.close()
    file = tmp_path / database.FILE_NAME
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    with pytest.raises(TrayError, match="newer Wild Tray"):
        Table(tmp_path, GAMES)
    assert file.read_bytes() == before


@pytest.fixture
def played(tmp_path):
    """A closed journal in which Ada has 8 Hero Points, after 30 rolls."""
    with Table(tmp_path, GAMES) as table:
        game = Evening(table)
        game.prepare(who=game.add(ADA), dn=5)
        game.choose("bank", game.throw(3, wild=6))
        for _ in range(29):
            table.do(THROW)
    return tmp_path / database.FILE_NAME


def spoil(file, name):
    """Overwrites the first page of a table or index."""
    with closing(sqlite3.connect(file)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (name,)).fetchone()
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(random.Random(0).randbytes(4096))


@pytest.mark.parametrize("name", ["records", "entries", "rolls_listed"])
def test_a_damaged_journal_is_set_aside_and_the_game_rescued(played, name):
    spoil(played, name)
    damaged = played.read_bytes()
    with Table(played.parent, GAMES) as table:
        assert "1 sheet and 30 rolls were rescued" in table.storage().notice
        assert table.state().cast[0].hero_points == 8
        assert table.do(THROW).entry.roll == 31
    assert (played.parent / "damaged-1" / played.name).read_bytes() == damaged


@pytest.mark.parametrize("content", [b"not a journal" * 100, slice(0, 9000), slice(0, 50)])
def test_a_file_that_is_no_journal_is_never_overwritten(played, content):
    damaged = content if isinstance(content, bytes) else played.read_bytes()[content]
    for number in (1, 2):
        played.write_bytes(damaged)
        with Table(played.parent, GAMES) as table:
            assert f"damaged-{number}" in table.storage().notice
            assert table.do(THROW).saved
        assert (played.parent / f"damaged-{number}" / played.name).read_bytes() == damaged


@pytest.mark.parametrize("name", ["entries", "rolls_listed"])
def test_damage_in_a_large_journal_is_met_in_play_and_loses_no_command(played, name, monkeypatch):
    monkeypatch.setattr(database, "MOST_CHECKED_PAGES", 0)
    spoil(played, name)
    with Table(played.parent, GAMES) as table:
        table.do(THROW)
        table.tend()
        assert "damaged-1" in table.view(GM).storage.notice and table.storage().saved
    with Table(played.parent, GAMES) as table:
        assert (len(table.rolls(GM, 100)), table.state().cast[0].hero_points) == (31, 8)


def test_a_restore_replaces_the_game_and_keeps_ids_unused(played, tmp_path):
    with Table(tmp_path / "other", GAMES) as table:
        for _ in range(40):
            table.do(THROW)
        table.restore(played)
        assert ([each.name for each in table.state().cast], len(table.rolls(GM, 100))) == (["Ada"], 30)
        assert table.do(THROW).entry.roll == 41


def test_a_journal_of_version_1_opens_and_plays_on(old_journal, tmp_path):
    with Table(tmp_path, GAMES) as table:
        game = Evening(table)
        view = game.view()
        assert (view.storage.notice, [each.label for each in view.campaigns]) == (
            "",
            ["Carbon Grey", "Carbon"],
        )
        assert [(each.title, each.total) for each in view.rolls] == [
            ("Roll", 19),
            ("Soak", 9),
            ("Damage", 12),
            ("Attack: Pistol", 14),
        ]
        assert (game.card(2).summary.conditions, game.view(Seat("player", 1)).rolls[0].dn) == (
            ("Wounded",),
            25,
        )
        assert (game.throw(wild=2).total, game.sheet(1).hero_points) == (21, 7)
        while game.view().log:
            game.undo()
        assert (game.view().rolls, game.view().sheets) == ((), ())


@pytest.fixture
def old_journal(tmp_path):
    """The sample must never be made anew: it stands for the journals that people already have."""
    with closing(sqlite3.connect(tmp_path / database.FILE_NAME)) as connection:
        connection.executescript((Path(__file__).parent / "journal-1.sql").read_text())
        connection.execute("PRAGMA journal_mode = WAL")
    return tmp_path / database.FILE_NAME


def views_down_to_the_start(folder):
    with Table(folder, GAMES) as table:
        views = [table.view(GM)]
        while table.state().log:
            table.do(commands.Undo())
            views.append(table.view(GM))
    return views


def test_a_plug_pulled_at_any_point_of_the_upgrade_loses_nothing(old_journal, tmp_path):
    """The upgrade goes to the log first, so a copy of each length of the log stands for a power cut."""
    before, log = old_journal.read_bytes(), old_journal.with_name(f"{old_journal.name}-wal")
    with Table(tmp_path, GAMES):
        written = log.read_bytes()
    whole, versions = views_down_to_the_start(tmp_path), set()
    for length in (*range(0, len(written), len(written) // 8), len(written)):
        folder = tmp_path / str(length)
        folder.mkdir()
        (folder / old_journal.name).write_bytes(before)
        (folder / log.name).write_bytes(written[:length])
        with closing(database.connect(folder / old_journal.name)) as journal:
            versions.add(database.version(journal))
        assert views_down_to_the_start(folder) == whole
    assert (versions, len(whole) > 10) == ({1, 2}, True)


def test_an_old_journal_on_a_full_disk_is_played_and_upgraded_later(old_journal, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Unsaved, "write", full)
        table = Table(old_journal.parent, GAMES)
        assert (len(table.view(GM).rolls), table.do(commands.Undo()).saved) == (4, False)
    with table:
        assert table.do(commands.Redo()).saved
        view = table.view(GM)
    assert views_down_to_the_start(old_journal.parent)[0] == view


def test_a_damaged_journal_of_version_1_is_rescued(old_journal):
    spoil(old_journal, "records")
    with Table(old_journal.parent, GAMES) as table:
        assert (Evening(table).card(2).summary.conditions, len(table.view(GM).rolls)) == (("Wounded",), 4)
