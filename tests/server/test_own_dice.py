"""A player's photo over HTTP, and its limits."""

import io
from importlib.resources import files

import pytest
from PIL import Image

from tests.server.wire import API, connect

PHOTO = (files("tray.demo") / "bench-6.jpg").read_bytes()


@pytest.fixture
def allowed(gm, player):
    gm.do("scene", own_dice=True)
    return player


def test_a_photo_is_not_even_decoded_until_the_gm_allows_it(player, stranger):
    assert player.post("/photos", data=b"no picture").status_code == 403
    assert stranger.post("/photos", data=PHOTO).status_code == 401


def test_a_players_photo_is_read_once_and_marked(gm, allowed):
    first, again = (allowed.post("/photos", data=PHOTO, headers={"Idempotency-Key": "k"}) for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 201), first.json
    [roll] = gm.view["rolls"]
    assert (roll["who"]["name"], roll["own_dice"], len(roll["dice"])) == ("Ada", ["photo"], 6)
    assert roll["sure"]


def test_a_players_photos_are_limited_in_pixels_and_in_rate(gm, allowed):
    vast = io.BytesIO()
    Image.new("1", (5000, 4000)).save(vast, "PNG")
    assert "16 megapixels" in allowed.post("/photos", data=vast.getvalue()).json["error"]
    statuses = [allowed.post("/photos", data=b"no picture").status_code for _ in range(20)]
    assert (statuses[:4], 429 in statuses) == ([400] * 4, True)
    assert {gm.post("/photos", data=b"no picture").status_code for _ in range(20)} == {400}
    assert allowed.do("throw", faces=[2], wild=3)["roll"]["own_dice"] == ["typed"]


def test_a_large_photo_from_a_player_is_refused_unread(tray, allowed):
    link = connect(tray.url)
    link.request("POST", f"{API}/photos", headers={**allowed.headers, "Content-Length": "3000000"})
    with link.getresponse() as reply:
        assert reply.status == 413
    link.close()
