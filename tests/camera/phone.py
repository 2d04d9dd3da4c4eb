"""A phone's camera app on loopback: MJPEG over HTTP, or JPEG over RTP on an RTSP connection."""

import contextlib
import itertools
import socket
import socketserver
import struct
import threading
import time

import cv2

_SDP = b"v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=tray\r\nt=0 0\r\nm=video 0 RTP/AVP 26\r\na=control:video\r\n"
_RTP_JPEG, _RTP_CLOCK, _RTP_BYTES = 26, 90_000, 1400


class Phone(socketserver.ThreadingTCPServer):
    """Sends `scene`, `fps` times a second. While `stalled` it is silent, and `bunch` frames go at a time.

    Set `film` to an iterator of pictures to play those first, and `password` (in base 64) to ask for it.
    """

    daemon_threads = True

    def __init__(self, scheme, scene):
        super().__init__(("127.0.0.1", 0), _Rtsp if scheme == "rtsp" else _Http)
        self.url = f"{scheme}://127.0.0.1:{self.server_address[1]}/video"
        self.scene, self.film = scene, iter(())
        self.fps, self.bunch = 100, 1
        self.stalled = self.off = False
        self.password = None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def switch_off(self):
        self.off = True
        self.shutdown()
        self.server_close()

    def jpegs(self):
        due = time.monotonic()
        for number in itertools.count():
            while self.stalled and not self.off:
                time.sleep(0.01)
                due = time.monotonic()
            if self.off:
                return
            due += 1 / self.fps
            if number % self.bunch == 0:
                time.sleep(max(0, due - time.monotonic()))
            self.scene = next(self.film, self.scene)
            yield cv2.imencode(".jpg", self.scene)[1].tobytes()


class _Connection(socketserver.StreamRequestHandler):
    def handle(self):
        self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with contextlib.suppress(ConnectionError):
            while lines := list(itertools.takewhile(bytes.strip, self.rfile)):
                method, target, _ = lines[0].decode().split()
                headers = dict(line.decode().strip().split(": ", 1) for line in lines[1:])
                if self.answer(method, target, headers):
                    return


class _Http(_Connection):
    def answer(self, _method, target, headers):
        if self.server.password and headers.get("Authorization") != f"Basic {self.server.password}":
            self.wfile.write(b'HTTP/1.0 401 Unauthorized\r\nWWW-Authenticate: Basic realm="camera"\r\n\r\n')
            return True
        if not target.startswith("/video"):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<h1>Camera</h1>")
            return True
        self.wfile.write(
            b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n"
        )
        for jpeg in self.server.jpegs():
            self.wfile.write(
                b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)
            )
        return True


class _Rtsp(_Connection):
    def answer(self, method, _target, headers):
        more = {
            "DESCRIBE": b"Content-Type: application/sdp\r\nContent-Length: %d\r\n\r\n%s" % (len(_SDP), _SDP),
            "SETUP": b"Session: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n",
        }
        self.wfile.write(
            b"RTSP/1.0 200 OK\r\nCSeq: %s\r\n%s" % (headers["CSeq"].encode(), more.get(method, b"\r\n"))
        )
        if method == "PLAY":
            sequence = itertools.count()
            for number, jpeg in enumerate(self.server.jpegs()):
                self.wfile.write(
                    b"".join(self._packets(jpeg, number * _RTP_CLOCK // self.server.fps, sequence))
                )
        return method == "PLAY"

    def _packets(self, jpeg, ticks, sequence):
        """RFC 2435: the scan alone, with the quantisation tables in the first packet."""
        height, width = self.server.scene.shape[:2]
        head, scan = jpeg.split(b"\xff\xda", 1)
        tables = b"".join(each[3:67] for each in head.split(b"\xff\xdb")[1:])
        scan = scan[int.from_bytes(scan[:2]) : -2]
        for offset in range(0, len(scan), _RTP_BYTES):
            last = offset + _RTP_BYTES >= len(scan)
            packet = struct.pack("!BBHII", 0x80, last << 7 | _RTP_JPEG, next(sequence) % 2**16, ticks, 1)
            packet += struct.pack("!IBBBB", offset, 1, 255, width // 8, height // 8)
            packet += b"" if offset else struct.pack("!BBH", 0, 0, len(tables)) + tables
            packet += scan[offset : offset + _RTP_BYTES]
            yield struct.pack("!cBH", b"$", 0, len(packet)) + packet
