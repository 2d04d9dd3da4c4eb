"""Stands between the browser and a test's own tray, as Wi-Fi does, and can go silent with no error."""

import selectors
import socket
import socketserver
import threading
from contextlib import suppress


class _Passing(socketserver.BaseRequestHandler):
    def handle(self):
        relay, browser = self.server, self.request
        lost = streaming = False
        with (
            suppress(OSError),
            socket.create_connection(("127.0.0.1", relay.tray_port)) as tray,
            selectors.DefaultSelector() as ends,
        ):
            ends.register(browser, selectors.EVENT_READ, tray)
            ends.register(tray, selectors.EVENT_READ, browser)
            while not relay.closing:
                for end, _ in ends.select(0.1):
                    data = end.fileobj.recv(65536)
                    streaming = streaming or b"/events" in data[:40]
                    lost = lost or relay.silent == "all" or (relay.silent == "streams" and streaming)
                    if not data and (end.fileobj is browser or not lost):
                        return
                    if not data:
                        ends.unregister(tray)
                    elif not lost:
                        end.data.sendall(data)


class Relay(socketserver.ThreadingTCPServer):
    """A connection that has once lost something stays silent for good."""

    def __init__(self, tray_port):
        super().__init__(("127.0.0.1", 0), _Passing)
        self.tray_port, self.port = tray_port, self.server_address[1]
        self.silent, self.closing = None, False
        threading.Thread(target=self.serve_forever, args=(0.05,)).start()

    def stall(self, *, only_streams=False):
        self.silent = "streams" if only_streams else "all"

    def mend(self):
        self.silent = None

    def __exit__(self, *_):
        self.closing = True
        self.shutdown()
        self.server_close()
