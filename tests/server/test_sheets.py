"""Pasting, awards and advancement over HTTP."""

from tests.book.blocks import LOCK_KEEPER, SENTRY


def test_a_paste_answers_with_its_sheets_and_what_was_unread(tray, gm):
    body = {"text": f"{SENTRY}\n{LOCK_KEEPER}\n171"}
    assert [each["sheet"]["name"] for each in gm.post("/sheets/preview", json=body).json["sheets"]] == [
        "CANAL SENTRY",
        "LOCK KEEPER",
    ]
    for _ in range(2):
        reply = gm.post("/sheets/paste", json=body, headers={"Idempotency-Key": "once"})
        assert (reply.status_code, reply.json) == (201, {"sheets": [1, 2], "unread": ["171"], "saved": True})
    assert len(tray.table.state().sheets) == 2


def test_an_award_is_spent_with_the_command_that_a_purchase_carries(tray, gm):
    gm.post("/commands", json={"do": "edit", "set": {"name": "Ada"}})
    assert gm.get("/awards").json["characters"][0]["name"] == "Ada"
    gm.post("/commands", json={"do": "award", "points": {"1": 3}})
    gm.post("/commands", json=gm.get("/sheets/1/growth").json["purchases"][0]["command"])
    sheet = tray.table.state().sheets[1]
    assert (sheet.codes, sheet.skill_points) == ({"acrobatics": "+1"}, 2)
