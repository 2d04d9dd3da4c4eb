import shutil
import struct
import zlib
from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from tray.labelled import pictures
from tray.labelled.pictures import PictureError, load_picture, save_picture
from tray.vision.reader import Reader


@pytest.fixture(scope="module")
def original():
    with Image.open(files("tray") / "demo" / "bench-6.jpg") as image:
        return image.convert("RGB")


@pytest.fixture(scope="module")
def dice_in():
    reader = Reader()

    def dice_in(path, shrink=1):
        loaded = load_picture(path)
        scale = loaded.scale / shrink
        reading = reader.read(loaded.picture, 55 / scale)
        assert reading.sure
        return np.array([(die.face * 100, die.x * scale, die.y * scale) for die in reading.dice])

    return dice_in


def turned_with_exif(image, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    image.transpose(Image.Transpose.ROTATE_90).save(path, exif=exif, quality=92)


def sixteen_bits(image, path):
    path.write_bytes(cv2.imencode(".png", np.asarray(image)[..., ::-1].astype(np.uint16) * 257)[1])


WRITERS = {
    "turned.jpg": turned_with_exif,
    "turned.webp": turned_with_exif,
    # The same picture, written with an EXIF turn by pillow-heif, since pi-heif only reads.
    "turned.heic": lambda _, path: shutil.copy(Path(__file__).with_name("turned.heic"), path),
    "turned.png": turned_with_exif,
    "alpha.png": lambda image, path: image.convert("RGBA").save(path, compress_level=1),
    "palette.png": lambda image, path: image.quantize(method=Image.Quantize.FASTOCTREE).save(path),
    "deep.png": sixteen_bits,
    "deep-grey.png": lambda image, path: sixteen_bits(image.convert("L").transpose(0), path),
    "grey.jpg": lambda image, path: image.convert("L").save(path),
    "print.jpg": lambda image, path: image.convert("CMYK").save(path),
    "plain.bmp": lambda image, path: image.save(path),
    "Würfel 骰子.JPG": lambda image, path: image.save(path),
    "misnamed.png": lambda image, path: image.save(path, "JPEG"),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_kind_of_file_reads_alike(original, dice_in, tmp_path, name):
    original.save(tmp_path / "clean.bmp")
    WRITERS[name](original, tmp_path / name)
    assert dice_in(tmp_path / name) == pytest.approx(dice_in(tmp_path / "clean.bmp"), abs=3)


def test_a_48_megapixel_photo_is_decoded_reduced_and_reads_alike(original, dice_in, tmp_path):
    original.save(tmp_path / "clean.bmp")
    turned_with_exif(original.resize((8000, 6000), Image.Resampling.NEAREST), tmp_path / "large.jpg")
    assert max(load_picture(tmp_path / "large.jpg").picture.shape) <= 2000
    assert dice_in(tmp_path / "large.jpg", 6.25) == pytest.approx(dice_in(tmp_path / "clean.bmp"), abs=3)


@pytest.mark.parametrize("name", ["large.png", "large.webp"])
def test_a_large_picture_of_another_kind_is_reduced_and_reads_alike(original, dice_in, tmp_path, name):
    original.save(tmp_path / "clean.bmp")
    turned_with_exif(original.resize((3201, 2401), Image.Resampling.NEAREST), tmp_path / name)
    assert load_picture(tmp_path / name).picture.shape == (1201, 1601, 3)
    assert dice_in(tmp_path / name, 2.5) == pytest.approx(dice_in(tmp_path / "clean.bmp"), abs=3)


def test_where_memory_is_short_a_picture_is_refused_unread_and_a_jpeg_needs_less(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "_free_bytes", lambda: 10_000_000)
    for name in ("large.png", "large.jpg"):
        Image.new("L", (3000, 3000)).save(tmp_path / name)
    with pytest.raises(PictureError, match=r"too little memory.*as a JPEG"):
        load_picture(tmp_path / "large.png")
    assert load_picture(tmp_path / "large.jpg").scale == 2


def test_past_100_megapixels_the_header_alone_is_enough_to_refuse():
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", 10_001, 10_000, 8, 2, 0, 0, 0))
    with pytest.raises(PictureError, match="100 megapixels"):
        load_picture(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty or not a picture"),
        (b"notes", "empty or not a picture"),
        ((files("tray") / "demo" / "bench-6.jpg").read_bytes()[:9000], "cut short"),
        (Path(__file__).with_name("turned.heic").read_bytes()[:4000], "cut short"),
    ],
    ids=["empty", "text", "half", "half a HEIC"],
)
def test_a_bad_file_names_its_cause(content, cause):
    with pytest.raises(PictureError, match=cause):
        load_picture(content)


def test_a_picture_that_cannot_be_saved(tmp_path):
    (tmp_path / "file").touch()
    picture = np.zeros((4, 4, 3), np.uint8)
    with pytest.raises(PictureError, match="another place"):
        save_picture(picture, tmp_path / "file" / "a.jpg")
    with pytest.raises(PictureError, match=r"\.jpg or \.png"):
        save_picture(picture, tmp_path / "a.dice")
