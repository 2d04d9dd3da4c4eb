from queue import SimpleQueue

from tray.chore import Chore

AN_HOUR = 3600


def test_a_chore_outlives_a_failure_and_takes_a_last_turn(caplog):
    turns = SimpleQueue()

    def work():
        turns.put(chore.stopping)
        raise OSError("the card is full")

    chore = Chore("sweeping", AN_HOUR, work)
    chore.start()
    chore.wake()
    assert turns.get(timeout=30) is False
    chore.close()
    assert turns.get_nowait() is True
    assert "The tray's sweeping failed" in caplog.messages
