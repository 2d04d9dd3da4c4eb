import os
import stat

import pytest

from tray.durable import stream_durably, write_durably


def test_the_content_is_synced_before_the_rename_and_the_folder_after(tmp_path, monkeypatch):
    file, synced = tmp_path / "backup.zip", []
    file.write_bytes(b"old")
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.append((stat.S_ISDIR(os.fstat(fd).st_mode), file.read_bytes()))
    )
    stream_durably(file, [b"n", b"ew"])
    assert synced == [(False, b"old"), (True, b"new")]


def test_a_failure_half_way_leaves_the_old_file_and_nothing_else(tmp_path):
    def chunks():
        yield b"half"
        raise OSError("the card is full")

    file = tmp_path / "backup.zip"
    file.write_bytes(b"old")
    with pytest.raises(OSError, match="full"):
        stream_durably(file, chunks())
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {file: b"old"}


def test_the_trays_own_files_are_private(tmp_path):
    file = tmp_path / "new folder" / "seats.json"
    write_durably(file, b"{}")
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"{}", 0o600)
