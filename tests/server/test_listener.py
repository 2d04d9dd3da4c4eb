"""What rests on waitress's internals. The guard's tests have the large body, the streams' the slow reader."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from flask import Flask

from tests.server.wire import API, ask, connect, until
from tray.server.listener import bind, serving
from tray.server.seats import Seats


@pytest.mark.parametrize(
    ("headers", "status"), [({"X-Padding": "x" * 33_000}, 431), ({"Content-Length": "many"}, 400)]
)
def test_what_waitress_refuses_by_itself_is_json_too(tray, headers, status):
    with closing(connect(tray.url)) as link:
        link.request("GET", f"{API}/view", headers=headers)
        with link.getresponse() as reply:
            assert (reply.status, reply.headers.get_content_type()) == (status, "application/json")
            assert json.load(reply)["error"].endswith("Correct the request.")


def test_stopping_answers_the_request_in_hand_and_closes_idle_connections():
    app, in_hand, may_answer = Flask(__name__), threading.Event(), threading.Event()

    @app.get(f"{API}/slow")
    def slow():
        in_hand.set()
        return {"answered": may_answer.wait(60)}

    def workers():
        return {each for each in threading.enumerate() if each.name.startswith("waitress")} - others

    others = set(threading.enumerate())
    with bind("127.0.0.1", 0) as listening, ThreadPoolExecutor(2) as pool, ExitStack() as running:
        url = f"http://127.0.0.1:{listening.getsockname()[1]}/"
        thread = running.enter_context(serving(app, listening, Seats(None, lambda: None)))
        with closing(connect(url)) as idle:
            idle.connect()
            answer = pool.submit(ask, url, "GET", "/slow")
            assert in_hand.wait(60)
            stopped = pool.submit(running.close)
            until(lambda: len(workers()) == 1)
            may_answer.set()
            assert answer.result(60) == (200, {"answered": True})
            stopped.result(60)
            assert idle.sock.recv(1) == b""
    assert not thread.is_alive()
