import random
import string

import numpy as np
import pytest
from PIL import Image

from askew.codes import find_codes
from rig.documents import bgr, lettering, symbol

KINDS = {
    "QRCode": ("QR Code", "https://example.org/größe?a=1"),
    "DataMatrix": ("Data Matrix", "LOT 4711"),
    "Aztec": ("Aztec", "Seat 14C"),
    "PDF417": ("PDF417", "Gate B22"),
    "EAN13": ("EAN-13", "4006381333931"),
    "UPCA": ("UPC-A", "036000291452"),
    "UPCE": ("UPC-E", "01234565"),
    "Code128": ("Code 128", "Parcel-42"),
    "Code39": ("Code 39", "AB123"),
    "ITF": ("ITF", "12345678"),
}


def page_of_text(seed=0, height=14, alphabet=string.ascii_lowercase + "     ", size=(800, 600), **colours):
    rng = random.Random(seed)
    lines = ("".join(rng.choices(alphabet, k=2 * size[0] // height)) for _ in range(size[1] // height))
    return lettering("\n".join(lines), size, height, at=(0, 0), **colours)


TEXT = page_of_text()


def with_code(code, angle=0):
    turned = code.convert("RGBA").rotate(angle, Image.Resampling.BILINEAR, expand=True)
    page = TEXT.copy()
    page.paste(turned, (450 - turned.width // 2, 320 - turned.height // 2), turned)
    return page


@pytest.mark.parametrize("angle", [0, 40, 90, 200])
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_among_text_at_any_angle(kind, angle):
    name, text = KINDS[kind]
    (code,) = find_codes(bgr(with_code(symbol(text, kind), angle)))
    assert (code.format, code.text) == (name, text)
    assert np.linalg.norm(np.mean(code.quad, 0) - (450, 320)) < 40


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_that_is_nothing_but_a_code(kind):
    assert [code.text for code in find_codes(bgr(symbol(KINDS[kind][1], kind)))] == [KINDS[kind][1]]


def test_a_quad_starts_at_the_codes_own_top_left():
    (code,) = find_codes(bgr(with_code(symbol("A", module=4), 180)))
    assert np.allclose(code.quad, [(492, 362), (408, 362), (408, 278), (492, 278)], atol=2)


def test_light_on_dark():
    assert [code.text for code in find_codes(255 - bgr(with_code(symbol("dark"))))] == ["dark"]


def test_codes_come_from_the_top_down_a_very_long_picture():
    image = Image.new("L", (200, 70_000), 255)
    for text, top in (("last", 69_000), ("seam", 61_000), ("first", 10)):
        image.paste(symbol(text), (20, top))
    assert [code.text for code in find_codes(bgr(image))] == ["first", "seam", "last"]


@pytest.mark.parametrize("alphabet", [string.printable[:95], "Il1|i! ", "|| |I", "#@%&8B"])
@pytest.mark.parametrize("height", [11, 24, 60])
def test_text_is_no_code(alphabet, height):
    assert find_codes(bgr(page_of_text(height, height, alphabet, (600, 300)))) == ()


@pytest.mark.parametrize("shape", [(1, 1), (15, 400), (16, 16), (17, 400), (400, 23), (300, 300)])
def test_noise_of_any_size_is_no_code(shape):
    assert find_codes(np.random.default_rng(0).integers(0, 2, (*shape, 1), np.uint8).repeat(3, 2) * 255) == ()
