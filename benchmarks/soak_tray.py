"""The soak's tray: the real wiring, on a camera that plays the demo's recording as its input tells it."""

import logging
import queue
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.fixed_camera import FixedCamera
from tray.app.process import long_run
from tray.app.wiring import running
from tray.camera.camera import STALL_SECONDS, STALLED, CameraError, Frame
from tray.camera.recording import Recording
from tray.vision.reader import Reader
from tray.vision.reading import Picture, Reading

_FILM = Path(__file__).parents[1] / "tray/demo/demo.mp4"
_FPS = 30


class Projector(FixedCamera):
    """A camera that takes its orders from standard input.

    A number plays up to that frame as fast as it can. It is answered with the process's CPU time, and the
    part of that which went on decoding the film.
    """

    name = "soak"

    def __init__(self, frame: int) -> None:
        self._film, self._reader, self._reading = Recording(_FILM), Reader(), threading.Lock()
        self._orders: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._stalled, self._shown, self._number = False, 0, -1
        self._film.open()
        self._stop_at, self._film_seconds = frame, 0.0
        while self._number != frame:
            self._advance()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for line in sys.stdin:
            self._orders.put(line.strip())

    def look(self, picture: Picture, die_size: float | None) -> Reading:
        """The film waits for the nets. Run this fast, it would pile up pictures as no camera could."""
        with self._reading:
            return self._reader.read(picture, die_size)

    def read(self) -> Frame:
        """The film's next frame or, while it waits for an order, the same one again."""
        if self._number == self._stop_at:
            self._obey()
        else:
            with self._reading:
                began = time.thread_time()
                self._advance()
                self._film_seconds += time.thread_time() - began
            if self._number == self._stop_at:
                print(time.process_time(), self._film_seconds, flush=True)
        self._shown += 1
        return replace(self._frame, time=self._shown / _FPS)

    def _obey(self) -> None:
        try:
            order = self._orders.get(timeout=STALL_SECONDS if self._stalled else 1 / _FPS)
        except queue.Empty:
            if self._stalled:
                raise CameraError(STALLED) from None
            return
        self._stalled = order == "stall"
        if order.isdigit():
            self._stop_at = int(order)

    def _advance(self) -> None:
        while (frame := self._film.read()) is None:
            self._film.open()
            self._number = -1
        self._frame = frame
        self._number += 1


def main(folder: str, port: str, frame: str) -> None:
    """Prints its port, and serves until it is stopped."""
    # The stalls and the deaf webhook are warned of, and expected.
    logging.basicConfig(level=logging.ERROR)
    camera = Projector(int(frame))
    with long_run() as wait_for_stop, running(Path(folder), camera, port=int(port), read=camera.look) as tray:
        print(urlsplit(tray.url).port, flush=True)
        wait_for_stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
