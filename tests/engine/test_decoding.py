from collections import Counter
from itertools import groupby, product

import numpy as np
import pytest

from askew.languages import LANGUAGES
from askew.recognize import ctc, lexicon, scripts, traits
from askew.recognize.alphabet import can_write, to_shapes
from askew.recognize.choosing import choose
from askew.results import Doubt

TABLE = lexicon.build(
    {
        "en": dict.fromkeys(["hello", "modern", "tbe", *(f"filler{n}" for n in range(500))], 0) | {"the": 0.05},
        "ru": dict.fromkeys(["товар", "связка", "компьютера", "вконтакте", "за"], 1e-4),
        "vi": {"tiêu": 1e-3, "đề": 1e-3, "để": 5e-3, "tiêu đề": 0},
    }
)
WORDS = lexicon.Lexicon(TABLE)
RUSSIAN, VIETNAMESE = (lexicon.Lexicon(TABLE, [LANGUAGES[code]]) for code in ("ru", "vi"))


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


def test_a_three_in_a_latin_code_is_not_taken_for_cyrillic():
    assert choose([("AЗKH7", 0.75), ("A3KH7", 0.25)], WORDS) == ("A3KH7", 1, ())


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
    assert scripts.restore(to_shapes(line).split(), "Latn", WORDS) == line.split()


def test_a_stray_letter_joins_its_word():
    assert scripts.restore([to_shapes("пр") + "u" + to_shapes("вет")], "Latn", WORDS) == ["привет"]


@pytest.mark.parametrize("word", ["д3к2", "ВКонтакте", "кВт", "3D-вид", "3А"])
def test_what_the_network_is_sure_of_stays(word):
    text, _, _ = choose([(to_shapes(word), 0.999), (to_shapes(word.replace("3", "з").capitalize()), 0.001)], RUSSIAN)
    assert to_shapes(*scripts.restore([text], "Cyrl", RUSSIAN)) == to_shapes(word)


def test_a_figure_in_a_cyrillic_word_becomes_a_letter_but_never_without_doubt():
    text, _, doubts = choose([(to_shapes("свя3ка"), 0.95)], RUSSIAN)
    assert (text, doubts) == (to_shapes("связка"), (Doubt(3, "3"),))


def test_an_unsure_capital_inside_a_word_gives_way():
    assert choose([(to_shapes("комПьютера"), 0.7), (to_shapes("компьютера"), 0.3)], RUSSIAN)[0].islower()


def test_a_latin_name_is_not_spelt_with_letters_that_the_language_lacks():
    assert scripts.restore([to_shapes("файл"), "css"], "Cyrl", RUSSIAN) == ["файл", "css"]


@pytest.mark.parametrize(
    ("word", "ordinary"), [("os.path", True), ("hello!", True), ("trave!l", False), ("he|lo", False)]
)
def test_a_sign_inside_a_word_is_suspect_unless_identifiers_use_it(word, ordinary):
    assert traits.is_ordinary(word, WORDS) == ordinary


def test_a_common_word_beats_a_rare_one():
    assert choose([("tbe", 0.7), ("the", 0.3)], WORDS)[0] == "the"


def test_a_neighbour_settles_a_vietnamese_accent():
    readings = [("để", 0.55), ("đề", 0.45)]
    assert [choose(readings, VIETNAMESE, before)[0] for before in ("", "tiêu")] == ["để", "đề"]


def test_a_name_is_not_split_into_words_on_a_whisper():
    assert choose([("hellomodern", 0.99), ("hello modern", 0.01)], WORDS)[0] == "hellomodern"


def test_a_doubtful_space_inside_a_word_goes():
    assert choose([("mod ern", 0.6), ("modern", 0.4)], WORDS)[0] == "modern"


def test_the_alphabet_has_every_built_in_language():
    lacking = [
        each.code
        for each in LANGUAGES.values()
        if not each.pack and not can_write(each.letters + each.letters.replace("ΐ", "").replace("ΰ", "").upper())
    ]
    assert lacking == []
