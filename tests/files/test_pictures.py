"""A picture as people really save it gives the pixels of a clean one."""

import io
import os
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from askew.files import open_pictures, pixels, prefetch
from askew.results import Block, Code, Line, Page, Span, Word
from rig.documents import bgr, encoded, lettering

DATA = Path(__file__).with_name("data")
CLEAN = lettering(ink=(0, 0, 160))
GREY = CLEAN.convert("L")
STORED_FOR = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def only(source):
    (picture,) = open_pictures(source)
    assert picture.pixels.dtype == np.uint8
    assert picture.pixels.flags.c_contiguous
    return picture


def assert_shows(source, image, tolerance=3):
    picture = only(source)
    assert picture.size == image.size
    assert picture.pixels.shape == bgr(image).shape
    assert np.abs(picture.pixels.astype(int) - bgr(image)).mean() <= tolerance


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF", "PPM"])
def test_every_format_opens_under_a_wrong_name(kind, tmp_path):
    path = tmp_path / "Счёт 請求書 é.PDF"
    path.write_bytes(encoded(CLEAN, kind))
    assert_shows(path, CLEAN)


@pytest.mark.parametrize("name", ["apples.heic", "apples-turned.heic"])
def test_heic(name):
    assert_shows(DATA / name, Image.open(DATA / "apples.png"))


def test_an_icon_gives_its_largest_size():
    icon = lettering("OK", (128, 128))
    assert_shows(encoded(icon, "ICO", sizes=[(16, 16), (128, 128), (32, 32)]), icon, 0)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "AVIF", "TIFF"])
@pytest.mark.parametrize("orientation", STORED_FOR)
def test_every_orientation(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = encoded(CLEAN.transpose(STORED_FOR[orientation]), kind, exif=exif, speed=10)
    assert_shows(data, CLEAN)
    assert_shows(Image.open(io.BytesIO(data)), CLEAN)


def test_a_png_turned_by_its_xmp():
    info = PngImagePlugin.PngInfo()
    info.add_itxt("XML:com.adobe.xmp", "<tiff:Orientation>3</tiff:Orientation>")
    assert_shows(encoded(CLEAN.rotate(180), pnginfo=info), CLEAN, 0)


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_broken_exif_does_not_cost_the_picture(kind):
    assert_shows(encoded(CLEAN, kind, exif=b"Exif\0\0nonsense"), CLEAN)


def test_a_bad_colour_profile_prints_nothing(capfd):
    assert_shows(encoded(CLEAN, icc_profile=b"nonsense" * 40), CLEAN, 0)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("mode", "kind"), [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("LAB", "TIFF"), ("RGBA", "PNG"), ("YCbCr", "JPEG")]
)
def test_colour_spaces(mode, kind):
    assert_shows(encoded(CLEAN.convert(mode), kind), CLEAN)


@pytest.mark.parametrize("kind", ["PNG", "BMP", "TIFF"])
def test_palettes_and_one_bit(kind):
    for image in (CLEAN.quantize(16), GREY.convert("1", dither=None)):
        assert_shows(encoded(image, kind), image, 0)


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("white", [65535, 4095, 255])
def test_sixteen_bits_however_many_are_used(kind, white):
    deep = Image.fromarray((np.asarray(GREY) / 255 * white).round().astype(np.uint16))
    assert_shows(encoded(deep, kind), GREY, 0)


@pytest.mark.parametrize("mode", ["L", "LA", "La", "P", "PA", "I", "F", "I;16", "I;16B", "RGBX", "RGBa", "HSV"])
def test_a_callers_image_of_any_mode(mode):
    image = GREY.convert({"La": "LA", "RGBa": "RGBA", "I;16B": "I"}.get(mode, "L")).convert(mode)
    assert_shows(image, GREY, 0)
    assert image.tobytes()


def test_arrays():
    colour, grey = bgr(CLEAN), np.asarray(GREY)
    capture = np.dstack([colour, np.zeros_like(grey)])
    for array in (colour, colour / 255, colour.astype(np.int64), colour.astype(np.uint16) * 257, capture):
        assert_shows(array, CLEAN, 0)
    assert_shows(capture[..., :3], CLEAN, 0)
    assert_shows(np.asfortranarray(colour), CLEAN, 0)
    assert_shows(grey[..., None], GREY, 0)
    assert_shows(grey > 127, GREY.point(lambda value: 255 * (value > 127)), 0)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "AVIF", "TIFF", "GIF"])
@pytest.mark.parametrize(("ink", "ground"), [("black", "white"), ("white", "black"), ("yellow", "black")])
def test_text_on_transparency_gets_the_opposite_ground(kind, ink, ground):
    image = Image.new("RGBA", CLEAN.size, ink)
    image.putalpha(lettering(ink=255, ground=0, mode="L"))
    assert_shows(encoded(image, kind), lettering(ink=ink, ground=ground), 6 if kind == "GIF" else 2)


@pytest.mark.parametrize("mode", ["L", "P", "RGB", "I;16"])
def test_a_transparent_colour(mode):
    # Near-black ink on a black that is marked as transparent.
    ink = lettering(ink=255, ground=0, mode="L").point(lambda value: 9 * (value > 127))
    picture = only(encoded(ink.convert(mode), transparency=(0, 0, 0) if mode == "RGB" else 0))
    assert picture.pixels[0, 0].tolist() == [255] * 3
    assert picture.pixels.min() < 10


def test_a_little_dark_text_beside_a_white_card_keeps_both():
    image = lettering("Hi", (900, 600), 14, ground=(0, 0, 0, 0), mode="RGBA")
    image.paste("white", (100, 0, 880, 590))
    flat = only(encoded(image)).pixels
    ground = int(flat[0, 0, 0])
    assert ground - flat[:, :100].min() >= 70
    assert flat[300, 400, 0] - ground >= 70


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_gives_its_first_frame_that_is_not_blank(kind):
    frames = [Image.new("RGB", CLEAN.size, "white"), CLEAN, lettering("Later")]
    assert_shows(encoded(frames[0], kind, save_all=True, append_images=frames[1:], lossless=True), CLEAN)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems keep names in Unicode")
def test_a_name_that_is_not_utf8(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.png")
    path.write_bytes(encoded(CLEAN))
    assert_shows(str(path), CLEAN, 0)


def test_a_scrolling_screenshot_keeps_every_pixel():
    image = lettering(size=(420, 16_000), at=(12, 15_900))
    assert_shows(encoded(image, compress_level=1), image, 0)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF", "PNG"])
def test_a_huge_picture_is_halved_and_its_quads_are_mapped_back(kind, monkeypatch):
    monkeypatch.setattr(pixels, "WORKING_PIXELS", 10_000)
    monkeypatch.setattr(pixels, "_BAND_PIXELS", 5_000)
    picture = only(encoded(CLEAN, kind))
    assert np.abs(picture.pixels.astype(int) - bgr(CLEAN.reduce(2))).mean() < 3

    quad = (1, 2), (5, 2), (5, 4), (1, 4)
    word = Word("a", 1, quad)
    block = Block("paragraph", (Line("a", 1, quad, (word,)),), "a", (Span(0, 1, word),))
    page = picture.place(Page((block,), (210, 45), codes=(Code("QR Code", "b", quad),)))
    (line,) = page.lines
    assert page.size == CLEAN.size
    assert line.quad == line.words[0].quad == page.codes[0].quad == ((2, 4), (10, 4), (10, 8), (2, 8))
    assert page.blocks[0].spans[0].word is line.words[0]


def test_prefetch_works_one_ahead_and_passes_errors_on():
    made = [threading.Event() for _ in range(3)]

    def items():
        for index, event in enumerate(made):
            event.set()
            yield index
        raise KeyError

    ahead = prefetch(items())
    assert made[0].wait(30)
    assert next(ahead) == 0
    assert made[1].wait(30)
    assert not made[2].is_set()
    assert [next(ahead), next(ahead)] == [1, 2]
    with pytest.raises(KeyError):
        next(ahead)
