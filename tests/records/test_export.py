import csv
import io
import json

import pytest
from click.testing import CliRunner

from tests.records.playing import do, land, sheet, typed
from tray.cli.main import main
from tray.records import export as exports
from tray.records.history import Filter
from tray.table.seat import GM


def rows(content, delimiter=","):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def exported(table, form):
    return b"".join(exports.export(table, GM, Filter(), form))


@pytest.fixture
def played(tray, ada):
    land(tray.table, 2, 3, wild=5, label={"who": ada, "code": "3D+1", "dn": 10})
    typed(tray.table, 1, wild=2, secrecy="all")
    typed(tray.table, 4, wild=4, secrecy="dn", dn=17)


def test_csv_and_json_hold_the_same_rolls_oldest_first(gm, played):
    reply = gm.get("/export")
    assert (
        reply.mimetype == "text/csv" and "Carbon%20Grey%20rolls.csv" in reply.headers["Content-Disposition"]
    )
    assert reply.data.startswith(b"\xef\xbb\xbfid,at,session,who,")
    table, document = rows(reply.data), gm.get("/export?format=json").json
    assert (document["version"], document["campaign"]) == (1, "Carbon Grey")
    assert (
        [row["total"] for row in table]
        == [str(roll["total"]) for roll in document["rolls"]]
        == ["11", "3", "8"]
    )
    assert list(table[0]) == list(document["rolls"][0])
    expected = {
        "who": "Ada",
        "code": "3D+1",
        "faces": "2+3+5",
        "wild_faces": "5",
        "succeeded": "true",
        "wild": "",
    }
    assert table[0].items() >= (expected | {"degree": "ordinary_success", "sources": "camera"}).items()
    assert document["rolls"][0]["faces"] == [2, 3, 5]
    assert len(rows(gm.get("/export?outcome=success").data)) == 1


def test_players_get_no_secret_and_strangers_nothing(gm, player, stranger, played):
    theirs = rows(player.get("/export").data)
    assert [(row["total"], row["dn"], row["degree"]) for row in theirs[1:]] == [("8", "", "")]
    assert theirs == rows(gm.get("/export?public=true").data)
    assert stranger.get("/export").status_code == 401


@pytest.mark.parametrize("count", [0, 2, 5])
def test_any_number_of_batches_makes_one_file(table, monkeypatch, count):
    monkeypatch.setattr(exports, "_BATCH", 2)
    ids = [typed(table, 1, 2) for _ in range(count)]
    assert [roll["id"] for roll in json.loads(exported(table, "json"))["rolls"]] == ids
    assert [int(row["id"]) for row in rows(exported(table, "csv"))] == ids


AS_VALUES = [
    "=1+1",
    "+Ada",
    "-Bo",
    "@SUM(A1)",
    "\uff1d1+1",
    "007",
    "1/2",
    "1E5",
    "TRUE",
    "#N/A",
    "May 4",
    "50%",
]
AS_TEXT = ['Ada "Ace", Jr', "Zoë 李", "7 of 9", "May", "O'Neil", "R2-D2", "Jean-Luc"]


def test_names_stay_text_in_a_spreadsheet(table):
    for name in (*AS_VALUES, *AS_TEXT):
        typed(table, 1, wild=2, who=sheet(table, name), code="2D")
    assert [row["who"] for row in rows(exported(table, "csv"))] == [
        f"'{name}" for name in AS_VALUES
    ] + AS_TEXT
    assert [roll["who"] for roll in json.loads(exported(table, "json"))["rolls"]] == AS_VALUES + AS_TEXT


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_however_the_file_is_split(table, delimiter):
    who = sheet(table, 'a;=1+1;";@b')
    typed(
        table, 1, wild=2, who=who, code="2D", title=" =cmd|x;-2", targets=[sheet(table, "=B")], kind="check"
    )
    text = exported(table, "csv").decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert "cmd|x" in text and not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]


def run(tray, *arguments):
    return CliRunner().invoke(main, ["export", "--data", str(tray.folder), *arguments])


def test_the_command_matches_the_route_while_the_tray_runs(tray, gm, played, tmp_path):
    before = gm.view
    assert run(tray).stdout_bytes == gm.get("/export").data
    assert run(tray, "--public", "--session", "1").stdout_bytes == gm.get("/export?public=1").data
    assert run(tray, str(tmp_path / "rolls.JSON")).exit_code == 0
    assert (tmp_path / "rolls.JSON").read_bytes() == gm.get("/export?format=json").data
    assert gm.view["log"] == before["log"]


def test_the_command_reaches_another_campaign_without_opening_it(tray, played):
    do(tray.table, "switch", name="Sequel")
    assert len(rows(run(tray, "--campaign", " carbon GREY").stdout_bytes)) == 3
    assert rows(run(tray).stdout_bytes) == []
    assert "Use one of: Carbon Grey, Sequel" in run(tray, "--campaign", "Nope").output


def test_the_command_names_what_is_wrong(tray, tmp_path):
    nowhere = CliRunner().invoke(main, ["export", "--data", str(tmp_path / "nowhere")])
    assert nowhere.exit_code == 1 and "There is no game in" in nowhere.output
    assert not (tmp_path / "nowhere").exists()
    assert "cannot be written" in run(tray, str(tmp_path / "nowhere" / "a.csv")).output
    assert "is not a file" in run(tray, str(tmp_path)).output
