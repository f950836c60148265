import numpy as np
import pytest

import askew
from askew import clarity
from askew.merge import Sighting
from askew.recognize.lexicon import Lexicon
from askew.recognize.words import Placed, make_line
from askew_models.runtime import WEIGHTS
from rig.lettering import garbled_scene

LEXICON = Lexicon((WEIGHTS / "lexicon.bin").read_bytes())
PHOTO = np.zeros((1000, 1000, 3), np.uint8)


def sighting(text, confidence, height=20):
    box = np.array([500, 500, 5 * height, height, 0.0])
    return Sighting(make_line([Placed(word, confidence, (), -10, 10) for word in text.split()], box, 0), box, 0, 0.8)


def kept(*seen):
    return [each.line.text for each in clarity.without_garble(seen, PHOTO, LEXICON)]


def test_garble_goes_but_unsure_words_and_sure_codes_stay():
    seen = sighting("MOITIOOM", 0.3), sighting("platform", 0.4), sighting("X7", 0.95), sighting("出口", 0.9)
    assert kept(*seen) == ["platform", "X7", "出口"]


def test_a_password_with_a_doubtful_character_stays():
    assert kept(sighting("Network key", 0.99), sighting("k7Il0xQz", 0.3)) == ["Network key", "k7Il0xQz"]


@pytest.mark.parametrize(("height", "lines"), [(20, []), (200, ["MOITIOOM"])])
def test_a_garbled_line_stays_if_it_is_all_that_the_picture_shows(height, lines):
    assert kept(sighting("MOITIOOM", 0.3, height)) == lines


@pytest.mark.parametrize(("confidence", "height", "is_speck"), [(0.5, 20, True), (0.99, 20, False), (0.5, 200, False)])
def test_a_speck_is_both_small_and_unsure(confidence, height, is_speck):
    assert clarity.is_speck(sighting("ab", confidence, height), PHOTO) == is_speck


def test_what_is_left_out_is_counted_and_a_thorough_reading_has_it():
    reader = askew.Reader()
    page, thorough = reader.read(garbled_scene()), reader.read(garbled_scene(), thorough=True)
    assert page.lines[0].text == "Way out"
    assert page.unclear > 0
    assert thorough.unclear == 0
    assert len(thorough.lines) > len(page.lines)
