"""Whatever cannot be read gets its cause named."""

import io
import os
import random
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from askew.files import UnreadableFile, limits, open_pictures
from rig.documents import encoded, lettering, locked_pdf, pdf

IMAGE = lettering()
KINDS = ["PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF", "ICO", "PPM", "PDF", "HEIC"]


def sample(kind):
    return (Path(__file__).parent / "data/apples.heic").read_bytes() if kind == "HEIC" else encoded(IMAGE, kind)


def cause(source):
    with pytest.raises(UnreadableFile) as raised:
        list(open_pictures(source))
    return str(raised.value)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (b"", "is empty"),
        (b"BMW service dates for this year", "not a picture"),
        (b"<!DOCTYPE html><html><svg>", "a web page"),
        (b'<?xml version="1.0"?>\n<svg>', "an SVG drawing"),
        (b"PK\x03\x04" + bytes(30) + b"%PDF-1.4", "an archive"),
        (b"\0\0\0\x18ftypmp42", "a video"),
        (locked_pdf(), "protected by a password"),
        (pdf([]), "no pages"),
        ("no such folder/picture.png", "does not exist"),
        ("nul\0.png", "does not exist"),
        (".", "a folder"),
        ("https://example.invalid/picture.png", "web address"),
        (np.zeros((0, 5, 3), np.uint8), "no pixels"),
        (np.zeros((3, 50, 50)), "not a picture"),
        (Image.new("RGB", (0, 0)), "no pixels"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isprintable() else "",
)
def test_causes(source, words):
    assert words in cause(source)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="needs a user whom permissions bind")
def test_no_permission(tmp_path):
    (tmp_path / "private.png").touch(0)
    assert "permission" in cause(tmp_path / "private.png")


def test_a_wrong_type_is_the_callers_mistake():
    with pytest.raises(TypeError):
        next(open_pictures(None))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_truncated(kind, share):
    data = sample(kind)
    assert "cut short" in cause(data[: int(len(data) * share)])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", KINDS)
def test_damage_gives_a_picture_or_a_sentence(kind):
    rng, whole = random.Random(1), sample(kind)
    for _ in range(25):
        data = bytearray(whole)
        data[rng.randrange(min(len(data), rng.choice([200, 20_000])))] ^= 1 << rng.randrange(8)
        try:
            assert all(picture.pixels.shape[2] == 3 for picture in open_pictures(data))
        except UnreadableFile as error:
            assert str(error).endswith(".")


def claiming(kind, width, height, **options):
    """A small file whose header states a size. Decoding it would report damage instead."""
    data = bytearray(encoded(IMAGE, kind, **options))
    if kind == "PNG":
        struct.pack_into(">II", data, 16, width, height)
        struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    elif kind == "JPEG":
        struct.pack_into(">HH", data, data.index(b"\xff\xc2" if options else b"\xff\xc0") + 5, height, width)
    else:
        layout, place = {"GIF": ("<HH", 6), "BMP": ("<II", 18), "TIFF": ("<I8xI", 18)}[kind]
        between = data[22:30]
        struct.pack_into(layout, data, place, width, height)
        if kind == "TIFF":
            data[22:30] = between
    return data


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "TIFF"])
def test_too_many_pixels(kind):
    limit = 250 if kind == "JPEG" else 120
    assert f"too large: 20,000 by 15,000 pixels. The limit is {limit} " in cause(claiming(kind, 20_000, 15_000))
    assert "too large" in cause(claiming(kind, 60_000, 60_000))


@pytest.mark.filterwarnings("error")
def test_a_phones_200_megapixel_photo_is_not_too_large():
    photo = encoded(IMAGE.convert("L").resize((16_320, 12_240), Image.Resampling.NEAREST), "JPEG")
    assert next(open_pictures(photo)).size == (16_320, 12_240)


def test_a_progressive_jpeg_has_the_lower_limit():
    assert "limit is 120 " in cause(claiming("JPEG", 16_000, 12_000, progressive=True))


def test_too_long_a_side():
    assert "100,000 pixels a side" in cause(claiming("PNG", 2, 1_000_000))


def test_too_many_pages_are_refused_before_the_first():
    with pytest.raises(UnreadableFile, match="limit is 10,000"):
        next(open_pictures(pdf([""] * 10_001)))


def test_too_many_tiff_pages(monkeypatch):
    monkeypatch.setattr(limits, "MOST_PAGES", 2)
    with pytest.raises(UnreadableFile, match="too many pages"):
        next(open_pictures(encoded(IMAGE, "TIFF", save_all=True, append_images=[IMAGE] * 2)))


def test_too_many_bytes(tmp_path):
    with (tmp_path / "large.webp").open("wb") as file:
        file.write(sample("WEBP"))
        file.truncate(100_000_001)
    assert "limit is 100 megabytes" in cause(tmp_path / "large.webp")


def test_an_endless_pipe():
    class Endless(io.RawIOBase):
        def readinto(self, buffer):
            return len(buffer)

    assert "limit is 100 megabytes" in cause(Endless())
