from collections import Counter
from itertools import groupby, product

import numpy as np
import pytest

from askew.languages import LANGUAGES
from askew.recognize import ctc, lexicon, scripts
from askew.recognize.alphabet import can_write, to_shapes
from askew.recognize.choosing import choose
from askew.results import Doubt

WORDS = lexicon.Lexicon(
    lexicon.build({"en": ["hello", "modern", *(f"filler{n}" for n in range(500))], "ru": ["товар"]})
)


@pytest.mark.parametrize("seed", range(8))
def test_search_agrees_with_summing_every_path(seed):
    chances = np.random.default_rng(seed).dirichlet([0.3] * 3, 5)
    exact = Counter()
    for path in product(range(3), repeat=5):
        exact[tuple(number for number, _ in groupby(path) if number)] += chances[range(5), path].prod()
    best, chance = ctc.readings(chances)[0]
    assert (best, chance) == (exact.most_common(1)[0][0], pytest.approx(exact[best], abs=0.02))


def test_hesitating_over_when_is_no_risk_but_over_what_is():
    when = np.array([[1, 0, 0], [0, 1, 0], [0.55, 0.45, 0], [1, 0, 0]])
    what = np.array([[1, 0, 0], [0, 0.55, 0.45], [1, 0, 0]])
    assert np.exp(-ctc.best_path(when).risk[-1]) == pytest.approx(1)
    assert np.exp(-ctc.best_path(what).risk[-1]) == pytest.approx(0.55)


def test_a_word_beats_a_slightly_likelier_non_word():
    assert choose([("rnodern", 0.6), ("modern", 0.4)], WORDS)[0] == "modern"


def test_a_code_is_flagged_and_never_corrected():
    assert choose([("he1lo", 0.6), ("hello", 0.4)], WORDS) == ("he1lo", pytest.approx(0.6), (Doubt(2, "l"),))


def test_a_number_is_offered_before_a_mixture_but_never_without_doubt():
    text, _, doubts = choose([("48o215", 0.6), ("480215", 0.4)], WORDS)
    assert (text, doubts) == ("480215", (Doubt(2, "o"),))


def test_a_character_that_may_not_be_there():
    assert choose([("12.50", 0.6), ("1250", 0.4)], WORDS)[2] == (Doubt(2, ""),)


@pytest.mark.parametrize(
    "line",
    [
        "Это сорок и одна роса",
        "ТОВАР для HTTP",
        "Το όνομα του ΚΑΤΑΛΟΓΟΥ",
        "a copy of COBOL",
        "Откройте файл через Explorer",
    ],
)
def test_look_alikes_get_their_script_back(line):
    assert scripts.restore(to_shapes(line).split(), "Latn", WORDS.knows) == line.split()


def test_a_stray_letter_joins_its_word():
    assert scripts.restore([to_shapes("пр") + "u" + to_shapes("вет")], "Latn", WORDS.knows) == ["привет"]


@pytest.mark.parametrize(
    ("seen", "meant"), [("кОмПьютера", "компьютера"), ("свя3ка", "связка"), ("5 кВт", "5 кВт"), ("3D-вид", "3D-вид")]
)
def test_cyrillic_words_are_mended_but_units_and_figures_stay(seen, meant):
    assert scripts.restore(to_shapes(seen).split(), "Cyrl", WORDS.knows) == meant.split()


def test_the_alphabet_has_every_built_in_language():
    lacking = [
        each.code
        for each in LANGUAGES.values()
        if not each.pack and not can_write(each.letters + each.letters.replace("ΐ", "").replace("ΰ", "").upper())
    ]
    assert lacking == []
