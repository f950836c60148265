"""The whole reader with the general pack installed."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import askew
from askew.lines import LineReader
from askew.merge import Sighting
from askew.packs import InstalledPacks, PackDetector, PackRecognizer
from askew.recognize.lexicon import Lexicon, build
from askew.recognize.words import Placed, make_line
from askew.second_opinion import SecondOpinion, _spaced
from rig.lettering import PROSE, lettered, turned

GOTHIC = "/usr/share/fonts/opentype/ipafont-gothic/ipag.ttf"
BOX = np.array([200.0, 40, 300, 32, 0])


def line_of(text, confidence, box=BOX):
    return make_line([Placed(word, confidence, (), -150, 150) for word in text.split()], box, 0)


def written(text, font):
    picture = Image.new("RGB", (400, 80), "white")
    ImageDraw.Draw(picture).text((200, 40), text, "black", ImageFont.truetype(font, 28), "mm")
    return np.array(picture)


def reviewed(general, shown, own, confidence, angle=0):
    opinion, box = (
        SecondOpinion(InstalledPacks(general).general(), Lexicon(build({}))),
        BOX + np.array([0, 0, 0, 0, angle]),
    )
    return opinion.review(
        written(shown, "DejaVuSans.ttf"), Sighting(line_of(own, confidence, box), box, 0, 0.9)
    ).line.text


@pytest.mark.parametrize(("own", "angle"), [("Fresh bnead daiiy", 0), ("", 0), ("ylip peajq", 180)])
def test_a_doubtful_reading_gives_way(general, own, angle):
    assert reviewed(general, "Fresh bread daily", own, 0.3, angle) == "Fresh bread daily"


@pytest.mark.parametrize(("text", "confidence"), [("Свежий хлеб, 10.", 0.5), ("Bánh mì mỗi ngày", 0.9)])
def test_what_the_pack_cannot_write_stays(general, text, confidence):
    assert reviewed(general, text, text, confidence) == text


def test_spaces_that_the_pack_dropped_are_put_back():
    words = list(_spaced(line_of("FINDUSHERE", 0.99).words, line_of("FIND US HEPE", 0.8).words))
    assert [word.text for word in words] == ["FIND", "US", "HERE"]
    assert [word.quad[0][0] for word in words] == pytest.approx([50, 170, 230])


@pytest.mark.parametrize("lines", [PROSE[:1], PROSE * 5], ids=["whole", "streamed"])
def test_a_clean_screen_never_loads_the_pack(general, monkeypatch, lines):
    for network in (PackRecognizer, PackDetector):
        monkeypatch.setattr(network, "__init__", None)
    assert [line.text for line in askew.Reader(packs=general).read(lettered(lines)).lines] == lines


@pytest.mark.parametrize("angle", [0, 150])
def test_japanese_is_named_without_the_pack_and_read_with_it(general, tmp_path, angle):
    pixels = turned(written("今日はとても良い天気です", GOTHIC), angle)
    assert [(line.text, line.unread_script) for line in askew.Reader(packs=tmp_path).read(pixels).lines] == [
        ("", "Jpan")
    ]
    assert askew.Reader(packs=general).read(pixels).text == "今日はとても良い天気です"


def test_the_pack_is_not_asked_to_confirm_itself(general):
    lines = LineReader(None, Lexicon(build({})), InstalledPacks(general), "Latn")
    pixels = written("Fresh bread daily", "DejaVuSans.ttf")
    once = lines.review(pixels, Sighting(line_of("Fresh bnead daiiy", 0.3), BOX, 0, 0.9))
    assert once.line.words[1].confidence < 0.9
    assert lines.review(pixels, once).line == once.line
