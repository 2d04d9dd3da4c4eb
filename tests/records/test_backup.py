import io
import json
import random
import shutil
import sqlite3
import threading
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.app.test_lessons import MARK
from tests.records.playing import do, land, sheet, typed
from tests.server.device import Device
from tray.app.games import GAMES
from tray.app.wiring import running
from tray.cli.main import main
from tray.errors import TrayError
from tray.live.setup import Setup, load_setup, save_setup
from tray.records.backups.backup import backup_of_table
from tray.records.backups.restore import restore, stage
from tray.table.model.errors import Conflict
from tray.table.seat import GM, PUBLIC
from tray.table.table import Table
from tray.vision.teaching.taught import TaughtFace

SAMPLE = Path(__file__).parent / "samples" / "backup-1.zip"
JOURNAL = "journal.sqlite"


def play(table):
    ada = sheet(table, "Ada", codes={"per": "3D"}, notes="A secret.")
    roll = land(table, 2, 3, wild=5, label={"who": ada, "skill": "per", "dn": 10})
    do(table, "correct", roll=roll, die=0, face=4)
    typed(table, 1, wild=1, secrecy="all")
    table.catch_up()


def backup_of(table):
    return b"".join(backup_of_table(table).chunks)


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    with Table(tmp_path_factory.mktemp("source"), GAMES) as table:
        play(table)
        save_setup(table.folder, Setup(done=True, lens=4.5))
        return backup_of(table)


def files_in(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, each in files.items():
            if each is not None:
                archive.writestr(name, each)
    return content.getvalue()


def with_sql(content, script, folder):
    file = folder / "edited.sqlite"
    file.write_bytes(files_in(content)[JOURNAL])
    with closing(sqlite3.connect(file)) as journal:
        journal.executescript(f"PRAGMA synchronous = OFF; {script}")
    journal = file.read_bytes()
    file.unlink()
    return zipped(files_in(content) | {JOURNAL: journal})


def stored(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and not file.name.endswith("-shm"))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def totals(device):
    return [roll["total"] for roll in device.get("/rolls").json["rolls"]]


def test_everything_moves_to_another_tray_but_seats_and_secrets(tray, gm, token, pins, tmp_path_factory):
    play(tray.table)
    tray.live.adopt(Setup(done=True, lens=4.5))
    tray.live.teach_face(MARK, 6)
    gm.send("PUT", "/bridges/discord", {"on": False, "url": "http://127.0.0.1:1/api/webhooks/1/hushhush"})
    reply = gm.get("/backup")
    assert reply.mimetype == "application/zip" and "attachment" in reply.headers["Content-Disposition"]
    files = files_in(reply.data)
    assert {name.split("/")[0] for name in files} == {
        "manifest.json",
        JOURNAL,
        "setup.json",
        "photos",
        "corrections",
    }
    assert not [
        name for name, content in files.items() if b"hushhush" in content or token.encode() in content
    ]

    with running(tmp_path_factory.mktemp("other")) as other:
        there = Device(other, other.seats.claim("tablet").token)
        land(other.table, 6, 6)
        done = there.post("/backup", data=reply.data).json
        assert done == {"campaign": "Carbon Grey", "campaigns": 1, "sheets": 1, "rolls": 2, "photos": 1}
        for part in ("sheets", "rolls", "secrets", "log"):
            assert there.view[part] == gm.view[part]
        assert there.view["camera"]["setup"]["done"] and load_setup(other.folder).lens == 4.5
        assert load_setup(other.folder).faces == (TaughtFace(6, MARK),)
        assert other.table.photo(1, 0, GM) == tray.table.photo(1, 0, GM)
        assert stored(other.folder / "corrections") == stored(tray.folder / "corrections") != {}
        there.do("undo")
        there.do("undo")
        assert there.throw(1, 2)["id"] == 2


def test_what_a_restore_replaced_can_be_restored(tray, gm, good):
    roll = land(tray.table, 6, 6, wild=2)
    photo = tray.table.photo(roll, 0, GM)
    assert gm.post("/backup", data=good).status_code == 200
    assert totals(gm) == [2, 12]
    assert gm.post("/backup", data=(tray.folder / "before-restore.zip").read_bytes()).status_code == 200
    assert totals(gm) == [14] and list(stored(tray.folder / "photos").values()) == [photo]
    assert not (tray.folder / "restoring").exists()


@pytest.mark.parametrize(("name", "role"), [("Ada", "player"), ("Bo", "public")])
def test_a_players_seat_stays_only_with_the_same_character(gm, ada, player, good, name, role):
    gm.do("edit", sheet=ada, set={"name": name})
    gm.post("/backup", data=good)
    assert (gm.view["seat"]["role"], player.view["seat"]["role"]) == ("gm", role)


def test_only_the_gm(stranger, player, good):
    assert [each.get("/backup").status_code for each in (stranger, player)] == [401, 403]
    assert [each.post("/backup", data=good).status_code for each in (stranger, player)] == [401, 403]


def test_a_backup_of_version_1(tray, gm):
    assert gm.post("/backup", data=SAMPLE.read_bytes()).json["rolls"] == 2
    assert totals(gm) == [2, 12] and gm.view["sheets"][0]["name"] == "Ada"
    assert tray.table.photo(1, 0, PUBLIC).startswith(b"\xff\xd8")


def test_a_backup_is_one_moment_while_play_goes_on(table, tmp_path):
    ada, stop = sheet(table, "Ada", hero_points=0), threading.Event()

    def keep_playing():
        while not stop.is_set():
            typed(table, 1, 2)
            do(table, "adjust", sheet=ada, counter="hero_points", by=1)

    players = threading.Thread(target=keep_playing)
    players.start()
    try:
        backups = [backup_of(table) for _ in range(5)]
    finally:
        stop.set()
        players.join()
    for content in backups:
        found = stage(io.BytesIO(content), tmp_path, GAMES)
        with Table(tmp_path / "restoring", GAMES) as copy:
            assert found.rolls - copy.state().sheets[ada].hero_points in (0, 1)


def test_a_game_that_the_disk_would_not_take_can_still_be_backed_up(tmp_path):
    (tmp_path / "file").touch()
    with Table(tmp_path / "file" / "data", GAMES) as table:
        typed(table, 1, 2)
        assert not table.storage().saved
        assert stage(io.BytesIO(backup_of(table)), tmp_path, GAMES).rolls == 1


def test_zipped_again_on_a_mac_or_with_strays_it_restores_alike(tray, gm, good):
    files = {f"my backup/{name}": content for name, content in files_in(good).items()}
    strays = ["__MACOSX/my backup/._manifest.json", "my backup/.DS_Store", "my backup/seats.json"]
    strays += ["my backup/photos/../../stray", "my backup/photos/../seats.json", "/stray", "../stray"]
    seats = stored(tray.folder)["seats.json"]
    assert gm.post("/backup", data=zipped(files | dict.fromkeys(strays, b"x"))).json["photos"] == 1
    assert totals(gm) == [2, 12] and stored(tray.folder)["seats.json"] == seats
    assert not list(tray.folder.rglob("*stray*")) and not (tray.folder.parent / "stray").exists()


def manifest(**fields):
    return {"manifest.json": json.dumps({"format": "wild-tray-backup", "version": 1} | fields)}


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 0x55]) + content[at + 1 :]


def test_a_bad_or_newer_backup_is_refused_before_anything_changes(tray, gm, good, tmp_path_factory):
    files, scratch = files_in(good), tmp_path_factory.mktemp("scratch")
    bad = {
        "not a Wild Tray backup": [
            b"",
            files[JOURNAL],
            zipped({"a.txt": b"a"}),
            zipped(files | manifest(format="other")),
        ],
        "manifest.json is not a backup's": [
            zipped(files | {"manifest.json": each}) for each in (b"{", b"[]")
        ],
        "newer Wild Tray": [
            zipped(files | manifest(version=2)),
            with_sql(good, "PRAGMA user_version = 99", scratch),
            zipped(files | {"setup.json": b'{"version": 99}'}),
        ],
        "damaged or cut short": [
            good[:-30],
            good[: len(good) // 2],
            # Not packed: a changed byte in a deflated run of zeros may unpack to the very same file.
            flipped(zipped(files, zipfile.ZIP_STORED), 1000),
        ],
        "lost its journal": [zipped(files | {JOURNAL: None}), zipped(manifest() | {JOURNAL: b""})],
        "unusual packing": [zipped(files, zipfile.ZIP_BZIP2)],
        "far more than a backup": [zipped(files | {JOURNAL: bytes(40_000_000)})],
        "journal is damaged": [
            zipped(files | {JOURNAL: each}) for each in (b"x" * 5000, files[JOURNAL][:9000])
        ]
        + [
            with_sql(good, script, scratch)
            for script in (
                "CREATE TRIGGER t AFTER INSERT ON entries BEGIN DELETE FROM rolls; END",
                "DROP TABLE entries",
                "DELETE FROM records WHERE shelf = 'campaign'",
                "UPDATE records SET body = json_set(body, '$.entry', 1) WHERE shelf = 'head'",
                "UPDATE records SET body = json_set(body, '$.at', 'today') WHERE shelf = 'head'",
                "UPDATE records SET body = json_set(body, '$.codes.per', 'x') WHERE shelf = 'sheet'",
                "UPDATE rolls SET body = '{' WHERE id = 1",
                "UPDATE rolls SET veil = 'open'",
                "UPDATE rolls SET body = json_set(body, '$.roll.handfuls[0].dice[0].face', 9)",
            )
        ],
    }
    land(tray.table, 6, 6)
    tray.table.catch_up()
    tray.table.tend()
    before = stored(tray.folder), gm.view["rolls"]
    for words, contents in bad.items():
        for number, content in enumerate(contents):
            reply = gm.post("/backup", data=content)
            assert reply.status_code == 400 and words in reply.json["error"], (words, number, reply.json)
            assert (stored(tray.folder), gm.view["rolls"]) == before


def test_too_little_space_is_found_out_first(gm, good, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _, real=shutil.disk_usage: real(".")._replace(free=1000))
    assert "of free space" in gm.post("/backup", data=good).json["error"]


def test_if_the_journal_cannot_be_swapped_the_photos_stay(table, good, monkeypatch):
    land(table, 6, 6)
    table.catch_up()
    photos = stored(table.folder / "photos")

    def fail(_):
        raise Conflict("Nothing was restored.")

    monkeypatch.setattr(table, "restore", fail)
    with pytest.raises(Conflict):
        restore(table, stage(io.BytesIO(good), table.folder, GAMES), pytest.fail)
    assert stored(table.folder / "photos") == photos and not (table.folder / "corrections").exists()


def fuzzed(good, chance, folder):
    files, kind = files_in(good), chance.randrange(4)
    if kind == 0:  # The zip's directory, which no checksum covers.
        return flipped(good, chance.randrange(good.index(b"PK\1\2"), len(good)))
    if kind == 1:
        name = chance.choice([JOURNAL, JOURNAL, "manifest.json", "setup.json"])
        used = [at for at, byte in enumerate(files[name]) if byte]
        return zipped(files | {name: flipped(files[name], chance.choice(used))})
    where = chance.choice(["rolls", "records"])
    with closing(sqlite3.connect(":memory:")) as journal:
        journal.deserialize(files[JOURNAL])
        paths = journal.execute(
            f"SELECT fullkey FROM {where}, json_tree(body) WHERE atom NOT NULL"
        ).fetchall()
    value = chance.choice(
        ["0", "-1", "7", "1000000001", str(2**63 - 1), "1e30", "''", "'x'", "NULL", "json('[]')"]
    )
    path = chance.choice(paths)[0]
    return with_sql(good, f"UPDATE {where} SET body = json_replace(body, '{path}', {value})", folder)


def test_a_fuzzed_backup_is_refused_or_can_be_played_on(tmp_path):
    chance, good, accepted = random.Random(9), SAMPLE.read_bytes(), 0
    for _ in range(200):
        try:
            stage(io.BytesIO(fuzzed(good, chance, tmp_path)), tmp_path, GAMES)
        except TrayError:
            continue
        with Table(tmp_path / "restoring", GAMES) as table:
            typed(table, 1, wild=2)
            assert table.storage().saved and table.rolls(PUBLIC, 9)[0].total == 3
        accepted += 1
    assert 20 < accepted < 150


def tray_command(*arguments, **more):
    return CliRunner().invoke(main, list(map(str, arguments)), **more)


def test_the_commands_back_up_a_running_tray_and_restore_a_stopped_one(tray, tmp_path_factory):
    play(tray.table)
    stick, new = tmp_path_factory.mktemp("stick"), tmp_path_factory.mktemp("new") / "data"
    assert "Saved" in tray_command("backup", stick, "--data", tray.folder).output
    (file,) = stick.glob("*")
    refused = tray_command("restore", file, "--data", tray.folder)
    assert refused.exit_code == 1 and "The tray is running" in refused.output
    assert "Sheets: 1. Rolls: 2. Photos: 1." in tray_command("restore", file, "--data", new).output
    with Table(new, GAMES) as table:
        assert table.rolls(GM, 9) == tray.table.rolls(GM, 9)


def test_the_commands_work_through_pipes_and_over_a_damaged_journal(tmp_path, good):
    (tmp_path / JOURNAL).write_bytes(b"rubbish" * 1000)
    assert "is damaged" in tray_command("backup", "-", "--data", tmp_path).output
    assert tray_command("restore", "-", "--data", tmp_path, input=good).exit_code == 0
    assert load_setup(tmp_path).lens == 4.5
    piped = tray_command("backup", "-", "--data", tmp_path).stdout_bytes
    assert files_in(piped).keys() == files_in(good).keys()


def test_the_commands_name_what_is_wrong(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    for arguments, words in (
        (["restore", tmp_path / "missing.zip"], "cannot be read"),
        (["restore", tmp_path], "cannot be read"),
        (["restore", tmp_path / "notes.txt"], "not a Wild Tray backup"),
        (["backup", tmp_path / "a.zip"], "There is no game"),
    ):
        result = tray_command(*arguments, "--data", tmp_path / "data")
        assert result.exit_code == 1 and words in result.output
    assert list(stored(tmp_path)) == ["notes.txt"]
