from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, features

from askew.geometry import along_arc, from_corners, iou, transform
from askew.packs import InstalledPacks
from askew.packs.detector import _arc, _straight
from askew_models.packs import PACKS, Store
from rig.packs import lay_out_parrot

GOTHIC = Path("/usr/share/fonts/opentype/ipafont-gothic/ipag.ttf")
SIZE, CENTRE = 28, 320


@pytest.fixture(scope="module")
def packs(general):
    return InstalledPacks(general)


def gothic():
    if not (GOTHIC.exists() and features.check("raqm")):
        pytest.skip("needs fonts-ipafont-gothic and libfribidi; see installer/debian-packages.txt")
    return ImageFont.truetype(GOTHIC, SIZE)


def render(text, font=None, angle=0):
    """A picture with one line at its centre, and that line's box."""
    font = font or ImageFont.load_default(SIZE)
    cap = -font.getbbox("H", anchor="ls")[1]
    picture = Image.new("RGB", (2 * CENTRE, 2 * CENTRE), "white")
    ImageDraw.Draw(picture).text((CENTRE, CENTRE + 0.45 * cap), text, "black", font, "ms")
    turned = picture.rotate(angle, Image.Resampling.BICUBIC, fillcolor="white")
    return np.array(turned), np.array([CENTRE, CENTRE, font.getlength(text), 1.5 * cap, angle])


@pytest.mark.parametrize("angle", [0, 35, 180, -90])
def test_a_line_is_read_with_its_words_in_their_places(packs, angle):
    font = ImageFont.load_default(SIZE)
    pixels, box = render("Platform 12 closes tonight", font, angle)
    line = packs.general().read_line(pixels, box)
    assert [word.text for word in line.words] == ["Platform", "12", "closes", "tonight"]
    assert line.confidence > 0.9
    width = font.getlength("tonight")
    middle = transform(box[:2] + np.array([(box[2] - width) / 2, 0]), cv2.getRotationMatrix2D(box[:2], angle, 1))
    assert iou(from_corners(np.array(line.words[-1].quad)), np.array([*middle, width, box[3], angle])) > 0.8


def test_an_empty_box_has_no_line(packs):
    pixels, box = render("")
    box[2] = 200
    assert packs.general().read_line(pixels, box).text == ""


@pytest.mark.parametrize("angle", [0, -90])
def test_japanese_rows_are_read_even_on_their_side(packs, angle):
    text = "「今日は、とても良い天気です。」"
    pixels, box = render(text, gothic(), angle)
    assert packs.recognizer("Jpan").read_line(pixels, box).text == text


@pytest.mark.parametrize(("ink", "paper"), [("black", "white"), ("yellow", "navy")])
@pytest.mark.parametrize("text", ["「ちょっと待って」と言った。", "コーヒーも、ケーキもあります。", "床前明月光"])
def test_a_column_keeps_its_punctuation_and_small_kana(packs, text, ink, paper):
    picture = Image.new("RGB", (200, 500), paper)
    for x, column in ((58, "春夏秋冬" * 4), (100, text), (142, "東西南北" * 4)):
        ImageDraw.Draw(picture).text((x, 20), column, ink, gothic(), "mt", direction="ttb")
    left, top, right, bottom = gothic().getbbox(text, direction="ttb", anchor="mt")
    box = np.array([100 + (left + right) / 2, 20 + (top + bottom) / 2, bottom - top, 1.1 * SIZE, -90])
    assert packs.recognizer("Hani").read_line(np.array(picture), box).text == text


def test_the_general_pack_admits_what_it_cannot_write(packs):
    assert [packs.general().can_write(text) for text in ("Grüße 東京", "Привет", "Việt")] == [True, False, False]


def test_arabic_words_come_from_the_right_with_their_own_boxes(tmp_path):
    lay_out_parrot(tmp_path, PACKS["arabic"], "USB 250 رعس")
    Store(tmp_path / "packs").install(PACKS["arabic"], tmp_path)
    pixels, box = render("Any picture will do")
    line = InstalledPacks(tmp_path / "packs").recognizer("Arab").read_line(pixels, box)
    assert line.text == "سعر USB 250"
    assert [word.text for word in sorted(line.words, key=lambda word: word.quad[0])] == ["USB", "250", "سعر"]


@pytest.mark.parametrize("angle", [0, 30, -70])
def test_the_detector_gives_boxes_like_ours(packs, angle):
    pixels, box = render("Platform 12 closes tonight", angle=angle)
    [found] = packs.detector().find(pixels, area=480 * 480).boxes
    assert iou(found, box) > 0.75
    assert found[4] == pytest.approx(angle, abs=1.5)


@pytest.mark.parametrize("bend", [1 / 120, -1 / 120, 0])
@pytest.mark.parametrize("angle", [0, 40])
def test_an_arc_is_fitted_to_a_painted_core(bend, angle):
    box = np.array([300, 200, 260, 16, angle], float)
    points = along_arc(box, bend, *np.mgrid[-130:130, -8:8].reshape(2, -1) + 0.5).astype(np.float32)
    fitted, fitted_bend = _arc(points, _straight(points))
    assert fitted == pytest.approx(box, abs=2)
    assert fitted_bend == pytest.approx(bend, rel=0.05)


def test_the_detector_follows_an_arc(packs):
    text, font, bend = "RIVERSIDE COFFEE", ImageFont.load_default(36), -1 / 170
    picture, box = Image.new("L", (480, 320)), np.array([240, 160, font.getlength(text), 40, 0])
    for index, letter in enumerate(text):
        along = np.array(font.getlength(text[:index]) + font.getlength(letter) / 2 - box[2] / 2)
        tile = Image.new("L", (60, 60))
        ImageDraw.Draw(tile).text((30, 30), letter, 255, font, "mm")
        tile = tile.rotate(np.degrees(along * bend), Image.Resampling.BICUBIC)
        picture.paste(255, tuple((along_arc(box, bend, along, 0 * along) - 30).round().astype(int)), tile)
    pixels = np.array(picture.convert("RGB"))
    found = packs.detector().find(pixels, area=480 * 320)
    assert found.bends == pytest.approx([bend], rel=0.2)
    assert packs.general().read_line(pixels, found.boxes[0], found.bends[0]).text == text


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (100, 100)])
def test_a_blank_picture_has_no_boxes(packs, shape):
    assert packs.detector().find(np.full((*shape, 3), 200, np.uint8)).boxes.shape == (0, 5)
