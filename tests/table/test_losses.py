"""A failing card costs as little as it can, and whatever it costs is said."""

import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from tests.server.wire import until
from tests.table.evening import ADA, Evening
from tests.table.harm import PAGE, failing_disk, killed, zero, zero_pages_of_rolls, zero_root_of
from tray.app.games import GAMES
from tray.records import history
from tray.table.engine import commands
from tray.table.seat import GM, PUBLIC
from tray.table.store import database, rescue
from tray.table.table import Table

THROW = commands.Throw((2, 3), 4)
ALL = set(range(1, 101))


@pytest.fixture(scope="module")
def hundred(tmp_path_factory):
    with Table(tmp_path_factory.mktemp("hundred"), GAMES) as table:
        Evening(table).add(ADA)
        for _ in ALL:
            table.do(THROW)
    return table.folder


@pytest.fixture
def journal(hundred, tmp_path):
    """Closed, with Ada and 100 rolls."""
    return shutil.copytree(hundred, tmp_path / "data") / database.FILE_NAME


@pytest.fixture
def large(monkeypatch):
    """Every journal counts as too large to be checked at the start."""
    monkeypatch.setattr(database, "MOST_CHECKED_PAGES", 0)


def ids(table):
    return {roll.id for roll in table.rolls(GM, 1000)}


def test_two_zeroed_pages_cost_only_the_rolls_on_them(journal):
    lost = zero_pages_of_rolls(journal, 10, 90)
    with Table(journal.parent, GAMES) as table:
        assert ids(table) == ALL - lost and len(lost) < 20
        assert f"{100 - len(lost)} rolls were rescued" in table.storage().notice
        assert f"At least {len(lost)} rolls were lost" in table.storage().notice


@pytest.mark.parametrize("name", ["the header", "rolls", "records", "entries"])
def test_a_page_that_only_leads_to_others_costs_nothing(journal, name):
    zero(journal, 0) if name == "the header" else zero_root_of(journal, name)
    with Table(journal.parent, GAMES) as table:
        assert (ids(table), [each.name for each in table.state().cast]) == (ALL, ["Ada"])
        assert "No roll is known to be lost" in table.storage().notice


def test_rows_that_span_pages_are_rescued_and_undone_ones_stay_gone(journal):
    with Table(journal.parent, GAMES) as table:
        game = Evening(table)
        game.do("edit", sheet=1, set={"notes": "ü" * 4000})
        game.throw(*[6] * 199, wild=2)
        for _ in range(30):
            table.do(THROW)
        for _ in range(30):
            game.undo()
        before = table.rolls(GM, 1000), table.state().cast
    zero_root_of(journal, "rolls_listed")
    with Table(journal.parent, GAMES) as table:
        assert "damaged-1" in table.storage().notice
        assert (table.rolls(GM, 1000), table.state().cast) == before


def test_rolls_outlive_their_campaigns_row_and_its_entries(journal):
    with closing(sqlite3.connect(journal, isolation_level=None)) as connection:
        connection.execute("DELETE FROM entries")
    zero_root_of(journal, "records")
    with Table(journal.parent, GAMES) as table:
        assert ids(table) == ALL and table.do(THROW).entry.roll == 101


def test_damage_that_play_never_meets_is_found_in_the_background(journal, large):
    lost = zero_pages_of_rolls(journal, 10)
    with Table(journal.parent, GAMES) as table:
        until(lambda: "rescued" in table.view(GM).storage.notice, 10)
        assert ids(table) == ALL - lost


def test_the_end_of_a_long_row_is_checked_too(journal, large):
    """SQLite's own check passes a zeroed page that ends a chain."""
    with Table(journal.parent, GAMES) as table:
        Evening(table).throw(*[6] * 199, wild=2)
    with closing(sqlite3.connect(journal)) as connection:
        (body,) = connection.execute("SELECT body FROM rolls WHERE id = 101").fetchone()
    zero(journal, journal.read_bytes().index(body.encode()[-50:]) // PAGE * PAGE + 4, PAGE - 4)
    with closing(sqlite3.connect(journal)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert database.damage_in(connection)


def test_play_goes_on_and_is_kept_while_a_journal_is_rescued(journal, large, monkeypatch, tmp_path):
    lost, reading, played = zero_pages_of_rolls(journal, 10), threading.Event(), threading.Event()

    def slowly(*given, prepare=rescue.prepare):
        reading.set()
        played.wait(60)
        return prepare(*given)

    monkeypatch.setattr(rescue, "prepare", slowly)
    with Table(journal.parent, GAMES) as table:
        assert reading.wait(60)
        assert table.do(THROW).saved and table.do(commands.Remove(1)).saved
        copy = killed(table, tmp_path / "killed")
        played.set()
        table.tend()
    for folder in (journal.parent, copy.parent):
        with Table(folder, GAMES) as table:
            table.tend()
            assert (ids(table), table.state().cast) == (ALL - lost | {101}, [])
            assert "damaged-1" in table.storage().notice


def test_a_rescue_cut_off_between_its_two_renames_is_finished(journal, monkeypatch):
    lost = zero_pages_of_rolls(journal, 10)

    def cut_off(file, folder, set_aside=database.set_aside):
        set_aside(file, folder)
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(database, "set_aside", cut_off)
        Table(journal.parent, GAMES)
    with Table(journal.parent, GAMES) as table:
        assert ids(table) == ALL - lost and "damaged-1" in table.storage().notice


def test_a_rescue_waits_for_room_and_says_so(journal, large, monkeypatch):
    lost = zero_pages_of_rolls(journal, 10)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _, real=shutil.disk_usage: real(".")._replace(free=1000))
        table = Table(journal.parent, GAMES)
        table.tend()
        assert "Free some space" in table.storage().notice and table.do(THROW).saved
    with table:
        table.tend()
        assert ids(table) == ALL - lost | {101} and "Free some" not in table.storage().notice


def test_a_damaged_log_costs_few_rolls_and_says_so(tmp_path):
    with Table(tmp_path / "data", GAMES) as table, table._lock:
        for _ in range(105):
            table.do(THROW)
        copy = killed(table, tmp_path / "killed")
    zero(copy.with_name(f"{copy.name}-wal"), 32, 512)
    with Table(copy.parent, GAMES) as table:
        lost = 105 - len(ids(table))
        assert 0 < lost <= 10
        assert f"about {lost} rolls" in table.storage().notice and "Backup" in table.storage().notice
        assert table.do(THROW).entry.roll == 106


def test_the_log_is_empty_soon_after_a_command(saved, tmp_path):
    saved.table.do(THROW)
    until(lambda: not (tmp_path / f"{database.FILE_NAME}-wal").stat().st_size, 10)


@pytest.mark.parametrize("harm", ["emptied", "deleted"])
def test_a_journal_that_has_gone_is_missed_until_the_gm_has_seen_that(journal, harm):
    journal.write_bytes(b"") if harm == "emptied" else journal.unlink()
    for _ in range(2):
        with Table(journal.parent, GAMES) as table:
            assert "about 100 rolls" in table.view(GM).storage.notice
    with Table(journal.parent, GAMES) as table:
        assert Evening(table).add(ADA) == 2, "the first Ada's seat must not come to this sheet"
        table.dismiss_notice()
        assert table.view(GM).storage.notice == ""
    with Table(journal.parent, GAMES) as table:
        assert table.storage().notice == ""


def test_a_witness_that_cannot_be_read_is_no_all_clear(journal):
    zero(journal.with_name("witness.json"), 0, 512)
    with Table(journal.parent, GAMES) as table:
        assert ids(table) == ALL and "cannot tell" in table.storage().notice


def test_held_rolls_are_saved_with_no_further_command(saved, tmp_path_factory):
    with failing_disk(saved.table):
        assert not saved.table.do(THROW).saved and not saved.view().storage.saved
    until(lambda: saved.view().storage.saved, 10)
    with Table(killed(saved.table, tmp_path_factory.mktemp("killed") / "data").parent, GAMES) as table:
        assert (ids(table), table.storage().notice) == ({1}, "")


def test_held_rolls_are_saved_at_exit(saved):
    with failing_disk(saved.table):
        saved.table.do(THROW)
    saved.reopen()
    assert ids(saved.table) == {1}


def test_held_rolls_that_are_lost_after_all_are_missed(saved, tmp_path_factory):
    with failing_disk(saved.table):
        saved.table.do(THROW)
        copy = killed(saved.table, tmp_path_factory.mktemp("killed") / "data")
    with Table(copy.parent, GAMES) as table:
        assert "about 1 roll." in table.storage().notice


def test_history_on_a_failing_disk_reads_the_file_and_not_a_copy_in_memory(journal):
    with Table(journal.parent, GAMES) as table, failing_disk(table):
        table.do(commands.Discard(99))
        table.do(THROW)
        found = history.history(table, PUBLIC, history.Paging(limit=3))
        assert (found.count, [roll.id for roll in found.rolls]) == (100, [101, 100, 98])
        with table.reading() as reader:
            assert reader.execute("PRAGMA database_list").fetchone()[2] == str(journal)
