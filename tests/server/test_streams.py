import zlib
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.server.device import Device
from tests.server.wire import Stream, ask, until
from tray.app.wiring import running
from tray.server.errors import Busy
from tray.server.streams import HEARTBEAT_SECONDS, LIFE_SECONDS, MOST_STREAMS, Streams
from tray.table.engine.commands import Adjust, Edit
from tray.table.seat import GM, PUBLIC


def totals(view):
    return [roll["total"] for roll in view["rolls"]]


class Watched:
    """One stream on a clock that the test moves."""

    def __init__(self):
        self.now, self.view = 0.0, {"a": b"1", "b": b"2"}
        self.streams = Streams(lambda: self.now)
        self.events = self.streams.open(PUBLIC, lambda: dict(self.view))

    def after(self, seconds, **changes):
        self.now += seconds
        self.view |= changes
        self.streams.wake()
        return next(self.events, None)


def test_a_stream_sends_the_view_then_only_changes_and_heartbeats_and_ends_in_time():
    watched = Watched()
    assert watched.after(0) == b'retry: 500\nevent: view\ndata: {"a":1,"b":2}\n\n'
    assert watched.after(HEARTBEAT_SECONDS * 0.9, b=b"3") == b'event: change\ndata: {"b":3}\n\n'
    assert watched.after(HEARTBEAT_SECONDS * 0.1) == b"event: heartbeat\ndata: {}\n\n"
    assert watched.after(LIFE_SECONDS) is None
    assert len(watched.streams) == 0


def test_a_stream_that_is_never_read_frees_its_slot():
    streams = Streams()
    stream = streams.open(PUBLIC, dict)
    assert len(streams) == 1
    stream.close()
    assert len(streams) == 0


def test_no_seat_loses_its_stream_to_a_lesser_one():
    streams = Streams()
    held = [streams.open(GM, lambda: {"a": b"1"}) for _ in range(MOST_STREAMS)]
    with pytest.raises(Busy):
        streams.open(PUBLIC, dict)
    newest = streams.open(GM, lambda: {"a": b"1"})
    assert [bool(next(each, None)) for each in (held[0], held[1], newest)] == [False, True, True]


def test_a_roll_reaches_every_screen_and_a_secret_only_the_gms(tray, token, gm):
    with Stream(tray.url, token) as own, Stream(tray.url) as public:
        assert own.reply.headers.get_content_type() == "text/event-stream"
        assert next(iter(public)) == ("view", Device(tray).view)
        gm.do("label", set={"secrecy": "all"})
        gm.throw(5, wild=5)
        own.until(lambda view: totals(view) == [10])
        gm.throw(2, wild=2)
        change = next(data for kind, data in public if kind != "heartbeat")
        assert totals(change) == [4]
        assert "seat" not in change


def test_a_page_that_slept_finds_each_missed_roll_once_also_across_a_restart(tmp_path):
    with running(tmp_path) as tray:
        token, port = tray.seats.claim().token, urlsplit(tray.url).port
        asleep = Stream(tray.url, token)
        for face in (2, 3, 4):
            Device(tray, token).throw(wild=face)
        with Stream(tray.url, token) as woken:
            assert totals(next(iter(woken))[1]) == [4, 3, 2]
    with asleep:
        assert asleep.ends()
    with running(tmp_path, port=port) as tray, Stream(tray.url, token) as woken:
        assert totals(next(iter(woken))[1]) == [4, 3, 2]


def test_past_the_cap_taps_are_answered_the_gm_keeps_the_stream_and_the_slots_come_back(tray, token):
    with Stream(tray.url, token) as own:
        with ExitStack() as opened:
            reloads = [opened.enter_context(Stream(tray.url)) for _ in range(MOST_STREAMS + 50)]
            assert len(tray.streams) == MOST_STREAMS
            assert ask(tray.url, "POST", "/throws", {"wild": 4}, token)[0] == 201
            for stream in (own, reloads[-1]):
                stream.until(lambda view: totals(view) == [4])
            assert reloads[0].ends()
        # Only a write shows that a page has gone.
        until(lambda: ask(tray.url, "POST", "/throws", {"wild": 3}, token) and len(tray.streams) == 1)


def test_a_revoked_seats_stream_ends(tray, token, gm):
    with Stream(tray.url, token) as stream:
        assert next(iter(stream))[1]["seat"]["role"] == "gm"
        gm.delete("/seat")
        assert stream.ends()


def test_each_event_of_a_compressed_stream_can_be_read_as_it_comes(tray, gm):
    unpack = zlib.decompressobj(wbits=31).decompress
    with gm.get("/events", headers={"Accept-Encoding": "gzip"}) as reply:
        assert reply.content_encoding == "gzip"
        events = map(unpack, reply.response)
        assert next(events).endswith(b"}\n\n")
        gm.throw(wild=4)
        assert next(event for event in events if b'"total":4' in event).endswith(b"}\n\n")
    assert len(tray.streams) == 0


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_asking_only_for_the_headers_holds_no_slot(tray, stranger, encoding):
    with stranger.send("HEAD", "/events", headers={"Accept-Encoding": encoding}) as reply:
        assert reply.mimetype == "text/event-stream"
    assert len(tray.streams) == 0


def test_a_reader_that_falls_far_behind_is_dropped_and_frees_its_thread(tray):
    for number in range(100):
        sheet = tray.table.do(Edit({"name": f"Guard {number}", "notes": "x" * 4000})).entry.sheet
    with Stream(tray.url, tray.seats.claim().token) as stream:
        assert stream.reply.status == 200

        def dropped():
            tray.table.do(Adjust("skill_points", 1, sheet))
            return len(tray.streams) == 0

        # Well before the connection itself times out.
        until(dropped, 25)
