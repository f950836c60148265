import pytest
from bidi.algorithm import get_display

from askew.packs.bidi import logical_order

RIGHT_TO_LEFT = [
    "مرحبا بالعالم",
    "السعر 1,250.75 ريال",
    "السعر ١٢٣٫٥ ريال في ٢٠٢٤",
    "قیمت ۱۲۵ تومان است",
    "خصم 50% اليوم",
    "من 10 إلى 25، ثم 30 40 مرة.",
    "التاريخ 2024-01-05 والساعة 10:30",
    "ثبت Windows 11 على جهازك الجديد!",
    "افتح Google Chrome، ثم اكتب www.example.org في الشريط.",
    "هذا (مثال بسيط) على [الأقواس] و«الاقتباس»",
    "اضغط على الزر (Save As) الآن",
    "USB هو منفذ شائع",
    "النسخة Pro ١٢ متاحة",
]
LEFT_TO_RIGHT = [
    "Plain English (only) 12.",
    "The greeting السلام عليكم is heard all over the world today.",
    "12:30",
    "",
]


def read(seen):
    order = logical_order(seen)
    assert sorted(index for index, _ in order) == list(range(len(seen)))
    return "".join(text for _, text in order)


@pytest.mark.parametrize(
    ("text", "direction"), [(text, "R") for text in RIGHT_TO_LEFT] + [(text, "L") for text in LEFT_TO_RIGHT]
)
def test_it_undoes_an_independent_implementation_of_the_unicode_algorithm(text, direction):
    assert read(get_display(text, base_dir=direction)) == text


@pytest.mark.parametrize("text", ["هذا (مثال) جيد", "مُحَمَّدٌ هُنا"])
def test_a_network_trained_on_reversed_text_keeps_its_brackets_and_marks(text):
    assert read(text[::-1]) == text


def test_an_english_run_keeps_its_own_bracket():
    assert read("نآلا f(x) بسحا") == "احسب f(x) الآن"
