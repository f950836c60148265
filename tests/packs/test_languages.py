import pytest

from askew.languages import LANGUAGES, SCRIPT_NAMES, Identifier, find, main_script
from askew.recognize.alphabet import UNREAD_SCRIPTS, can_write

SENTENCES = {
    "en": "The library closes early on Friday evenings.",
    "de": "Die Bibliothek schließt am Freitagabend früher.",
    "fr": "La bibliothèque ferme plus tôt le vendredi soir.",
    "es": "La biblioteca cierra temprano los viernes por la tarde.",
    "pt": "A biblioteca fecha mais cedo nas noites de sexta-feira.",
    "nb": "Biblioteket stenger tidlig på fredagskveldene, og det er ikke åpent i helgen.",
    "pl": "W piątkowe wieczory biblioteka jest zamykana wcześniej.",
    "tr": "Kütüphane cuma akşamları erken kapanıyor.",
    "vi": "Thư viện đóng cửa sớm vào tối thứ sáu.",
    "ru": "По пятницам библиотека закрывается раньше.",
    "uk": "Щоп'ятниці бібліотека зачиняється раніше.",
    "el": "Η βιβλιοθήκη κλείνει νωρίς την Παρασκευή.",
    "ja": "図書館は金曜日の夜は早く閉まります。",
    "zh": "图书馆星期五晚上提前关门，请大家注意时间安排。",
    "ko": "도서관은 금요일 저녁에 일찍 문을 닫습니다.",
    "ar": "تغلق المكتبة أبوابها مبكرا مساء يوم الجمعة.",
    "fa": "کتابخانه جمعه شب‌ها زودتر بسته می‌شود.",
    "hi": "पुस्तकालय शुक्रवार की शाम को जल्दी बंद हो जाता है।",
}


def identify(chosen, *passages):
    return list(map(Identifier(chosen.split()).identify, passages))


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=list(LANGUAGES))
def test_every_language_is_in_the_alphabet_or_has_a_pack(language):
    if language.pack:
        assert language.script in UNREAD_SCRIPTS
    else:
        assert len(language.letters) > 20
        assert can_write(language.letters + language.letters.replace("ΐ", "").replace("ΰ", "").upper())


def test_every_script_that_is_noticed_has_a_name():
    assert set(UNREAD_SCRIPTS) <= set(SCRIPT_NAMES)


def test_locale_names_are_understood():
    assert [find(tag).code for tag in ("de", "pt-BR", "en_GB.UTF-8", " ZH_Hant ", "no")] == [
        "de",
        "pt",
        "en",
        "zh",
        "nb",
    ]
    assert [find(tag) for tag in ("", "C", "tlh")] == [None] * 3


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("東京へ行く", "Jpan"),
        ("ﾃｽﾄ", "Jpan"),
        ("打开 Chrome 浏览器", "Hani"),
        ("Это файл PDF", "Cyrl"),
        ("12:30", None),
    ],
)
def test_the_main_script(text, script):
    assert main_script(text) == script


def test_each_passage_gets_its_own_language():
    assert identify(" ".join(SENTENCES), *SENTENCES.values()) == list(SENTENCES)


def test_short_lines_keep_the_voice():
    assert identify("en de", SENTENCES["de"], "OK", "12:30", "Start", SENTENCES["en"], "Die") == ["de"] * 4 + ["en"] * 2
    assert identify("en de ru", SENTENCES["de"], "Да", "Start") == ["de", "ru", "de"]
    assert identify("en", SENTENCES["ja"], "東京") == ["ja", "ja"]
    assert identify("sr en", "Dobar dan") == ["sr"]


def test_a_short_line_switches_for_a_letter_that_the_voice_lacks():
    assert identify("en de", "Schließen") == ["de"]


def test_only_a_new_script_brings_a_language_that_was_not_chosen():
    assert identify("en", SENTENCES["fr"], SENTENCES["uk"], "שלום", "Hello") == ["en", "uk", "uk", "en"]
    assert identify("", "Hello") == ["en"]
