"""Backups that can be trusted, restores that can be taken back, and snapshots that nobody has to remember."""

import os
import shutil
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tests.records.playing import do, land, sheet, typed
from tests.records.test_backup import SAMPLE, files_in, stored, totals, tray_command
from tests.server.device import Device
from tests.server.wire import until
from tests.table.harm import failing_disk, zero, zero_pages_of_rolls
from tray.app.config import Config, StorageSettings
from tray.app.games import GAMES
from tray.app.wiring import running
from tray.live.setup import Setup, load_setup, save_setup
from tray.table.seat import GM, Seat
from tray.table.store import database
from tray.table.table import Table


@pytest.fixture
def journal(tmp_path):
    """Closed, with 60 rolls."""
    with Table(tmp_path / "data", GAMES) as table:
        for _ in range(60):
            typed(table, 1, 2)
    return table.folder / database.FILE_NAME


def kept(gm, kind):
    return [each for each in gm.get("/backups").json["kept"] if each["kind"] == kind]


def restore_kept(gm, each):
    checked = gm.post(f"/restore?kept={each['id']}").json
    assert gm.post(f"/restore/{checked['ticket']}").status_code == 200


def end_session(gm):
    before = gm.view["backups"]["latest"]
    gm.do("advance", to="next_session")
    until(lambda: gm.view["backups"]["latest"] != before)


def test_two_wrong_restores_leave_the_game_among_the_safety_copies(tray, gm):
    land(tray.table, 6, 6, wild=2)
    for _ in range(2):
        assert gm.post("/backup", data=SAMPLE.read_bytes()).status_code == 200
    assert len(list(tray.folder.glob("before-restore*.zip"))) == 2
    wrong, own = kept(gm, "safety")
    assert [each["contents"]["rolls"] for each in (wrong, own)] == [2, 1]
    assert "manifest.json" in files_in(gm.get(f"/backups/{own['id']}").data)
    restore_kept(gm, own)
    assert totals(gm) == [14] and tray.table.photo(1, 0, GM)
    assert gm.delete(f"/backups/{own['id']}").status_code == 204 and len(kept(gm, "safety")) == 2
    assert [gm.get(f"/backups/{name}").status_code for name in (own["id"], "seats.json")] == [404, 404]


def test_a_backup_is_described_before_anything_changes(tray, gm):
    typed(tray.table, 6, 6)
    checked = gm.post("/restore", data=SAMPLE.read_bytes()).json
    contents = checked["contents"]
    assert datetime.fromisoformat(contents["played"]).tzinfo
    assert [(each["name"], each["sheets"], each["rolls"]) for each in contents["campaigns"]] == [
        ("Carbon Grey", 1, 2)
    ]
    assert (contents["photos"], totals(gm), kept(gm, "safety")) == (1, [12], [])
    other = gm.post("/restore", data=gm.get("/backup").data).json
    assert gm.post(f"/restore/{checked['ticket']}").status_code == 409
    assert gm.delete("/restore").status_code == 204 and not (tray.folder / "restoring").exists()
    assert gm.post(f"/restore/{other['ticket']}").status_code == 409


def test_a_roll_made_while_the_safety_copy_is_written_is_in_it(tray, gm, monkeypatch):
    def replace(source, target, real=os.replace):
        real(source, target)
        if Path(target).name == "before-restore.zip" and not totals(gm):
            typed(tray.table, 5, 5)

    monkeypatch.setattr(os, "replace", replace)
    gm.post("/backup", data=SAMPLE.read_bytes())
    assert [each["contents"]["rolls"] for each in kept(gm, "safety")] == [1]


def test_a_restore_cut_off_at_any_rename_is_finished_or_never_happened(tmp_path, monkeypatch):
    data, moments = tmp_path / "data", []

    def noting(real):
        def renamed(*given, **named):
            real(*given, **named)
            moments.append(shutil.copytree(data, tmp_path / str(len(moments))))

        return renamed

    with running(data) as tray:
        gm = Device(tray, token := tray.seats.claim().token)
        phone = tray.seats.enter(
            tray.seats.invite(Seat("player", sheet(tray.table, "Bo")), tray.seats.holder(token))
        )
        land(tray.table, 6, 6, wild=2)
        tray.table.catch_up()
        tray.table.tend()

        def whole(tray):
            seated = bool(tray.seats.holder(phone.token))
            return (
                totals(Device(tray, token)),
                stored(tray.folder / "photos"),
                load_setup(tray.folder),
                seated,
            )

        old = whole(tray)
        with monkeypatch.context() as patch:
            for name in ("rename", "replace"):
                patch.setattr(os, name, noting(getattr(os, name)))
            assert gm.post("/backup", data=SAMPLE.read_bytes()).status_code == 200
        new = whole(tray)
    outcomes = []
    for folder in moments:
        with running(folder) as tray:
            outcomes.append([old, new].index(whole(tray)))
            assert not (folder / "restoring").exists() and tray.table.storage().notice == ""
    assert outcomes == sorted(outcomes) and outcomes.count(0) > 1 < outcomes.count(1)
    assert all(was != now for was, now in zip(old, new, strict=True))


def test_the_backup_of_a_damaged_journal_holds_the_rest_and_restores(journal, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "MOST_CHECKED_PAGES", 0)
    lost = zero_pages_of_rolls(journal, 10)
    (journal.parent / "setup.json").write_text("{")
    made = tray_command("backup", tmp_path / "a.zip", "--data", journal.parent)
    assert f"At least {len(lost)} rolls were lost" in made.output and "set-up" in made.output
    restored = tray_command("restore", tmp_path / "a.zip", "--data", tmp_path / "new")
    assert f"Rolls: {60 - len(lost)}." in restored.output
    assert "journal is damaged" in tray_command("doctor", "--camera", "none", "--data", journal.parent).output


def test_a_journal_without_its_first_page_is_backed_up_too(journal, tmp_path):
    zero(journal, 0)
    assert tray_command("backup", tmp_path / "a.zip", "--data", journal.parent).exit_code == 0
    assert "Rolls: 60." in tray_command("restore", tmp_path / "a.zip", "--data", tmp_path / "new").output


def test_a_backup_from_the_page_holds_unsaved_rolls_and_reports_damage(journal, monkeypatch):
    monkeypatch.setattr(database, "MOST_CHECKED_PAGES", 0)
    monkeypatch.setattr(database, "damage_in", lambda _: "")
    lost = zero_pages_of_rolls(journal, 10)
    with running(journal.parent) as tray:
        gm = Device(tray, tray.seats.claim().token)
        with failing_disk(tray.table):
            gm.throw(6, 6)
            content = gm.get("/backup").data
        contents = gm.post("/restore", data=content).json["contents"]
        assert contents["rolls"] == 61 - len(lost) and "damaged" in contents["notice"]
        until(lambda: "rescued" in gm.view["storage"]["notice"])


def test_no_copy_has_a_name_in_the_temporary_folder(journal, tmp_path, monkeypatch):
    """What has no name, a kill cannot leave behind."""
    monkeypatch.setattr(tempfile, "tempdir", str(temporary := tmp_path / "temporary"))
    temporary.mkdir()
    seen = []
    monkeypatch.setattr(
        "tray.cli.stored.write", lambda chunks, _: seen.extend([*temporary.iterdir()] for _ in chunks)
    )
    for command in ("backup", "export"):
        assert tray_command(command, "-", "--data", journal.parent).exit_code == 0
    assert len(seen) > 3 and not any(seen)


def test_a_snapshot_ends_each_session_and_brings_a_lost_journal_back(tmp_path):
    with running(tmp_path) as tray:
        gm = Device(tray, token := tray.seats.claim().token)
        land(tray.table, 2, 3, wild=4)
        end_session(gm)
        assert gm.get("/backups").json["offered"] is None
    (tmp_path / database.FILE_NAME).unlink()
    with running(tmp_path) as tray:
        gm = Device(tray, token)
        for _ in range(7):
            end_session(gm)
        offered = gm.get("/backups").json["offered"]
        assert "snapshot" in gm.view["storage"]["notice"] and offered["contents"]["rolls"] == 1
        restore_kept(gm, offered)
        assert (totals(gm), gm.view["storage"]["notice"]) == ([9], "") and tray.table.photo(1, 0, GM)


def test_a_snapshot_is_taken_on_each_day_of_play(tray, gm):
    today = datetime.now().astimezone()
    for day, throws in ((0, 2), (1, 2), (2, 0), (3, 0), (4, 1)):
        tray.table.clock.tell(today + timedelta(days=day))
        for _ in range(throws):
            gm.throw(1, 2)
            tray.backups.snapshots.round()
        tray.backups.snapshots.round()
    assert [each["contents"]["rolls"] for each in kept(gm, "snapshot")] == [5, 4, 3]


@pytest.mark.parametrize(
    "ending",
    [{"do": "advance", "to": "end_of_session"}, {"do": "award", "points": {}, "ends_session": True}],
    ids=["with no awards", "with awards"],
)
def test_a_session_that_is_ended_as_the_page_does_it_gets_its_snapshot(gm, ending):
    gm.throw(1, 2)
    assert kept(gm, "snapshot") == []
    assert gm.post("/commands", ending).status_code == 200
    [snapshot] = until(lambda: kept(gm, "snapshot"))
    assert snapshot["contents"]["rolls"] == 1


def test_a_session_that_ended_just_before_a_kill_gets_its_snapshot(tmp_path):
    with Table(tmp_path, GAMES) as table:
        do(table, "advance", to="next_session")
    with running(tmp_path) as tray:
        until(lambda: tray.backups.state().latest)


@pytest.mark.parametrize(("megabytes", "count"), [(500, 5), (0.001, 1)])
def test_a_few_are_kept_within_the_limit_and_on_the_stick(tmp_path, megabytes, count):
    stick = tmp_path / "usb" / "tray"
    config = Config(storage=StorageSettings(snapshots_to=str(stick), snapshots_mb=megabytes))
    with running(tmp_path / "data", config=config) as tray:
        gm = Device(tray, tray.seats.claim().token)
        save_setup(tray.folder, Setup(done=True, lens=2.0))
        end_session(gm)
        until(lambda: "Plug the stick in" in gm.view["backups"]["problem"])
        stick.parent.mkdir()
        for _ in range(6):
            end_session(gm)
        tray.backups.snapshots.round()
        assert stored(stick) == stored(tray.folder / "snapshots") and len(stored(stick)) == count
        assert gm.view["backups"]["problem"] == ""
    with running(tmp_path / "new card", config=config) as tray:
        gm = Device(tray, tray.seats.claim().token)
        restore_kept(gm, kept(gm, "stick")[0])
        assert (gm.view["campaign"]["session"], load_setup(tray.folder).lens) == (8, 2.0)


def test_a_snapshot_never_fills_the_card(tray, gm, monkeypatch):
    monkeypatch.setattr(
        shutil, "disk_usage", lambda _, real=shutil.disk_usage: real(".")._replace(free=10**6)
    )
    gm.do("advance", to="next_session")
    until(lambda: "Free some space" in gm.view["backups"]["problem"])
    assert kept(gm, "snapshot") == []


def test_only_the_gm_dismisses_a_notice(tmp_path, journal):
    journal.unlink()
    with running(journal.parent) as tray:
        gm = Device(tray, tray.seats.claim().token)
        assert Device(tray).delete("/storage/notice").status_code == 401 and gm.view["storage"]["notice"]
        assert gm.delete("/storage/notice").status_code == 204 and not gm.view["storage"]["notice"]


def test_a_seat_claimed_on_a_full_disk_is_saved_later(tmp_path):
    with running(tmp_path) as tray:
        (tmp_path / "seats.json.part").mkdir()
        token = tray.seats.claim().token
        assert tray.seats.problem
        (tmp_path / "seats.json.part").rmdir()
    with running(tmp_path) as tray:
        assert tray.seats.holder(token)
