import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askew_ui.control.request import Request, read_request
from askew_ui.control.wire import LONGEST_REQUEST, Refused, encode

fuzz = settings(max_examples=400, derandomize=True, database=None, deadline=None)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)
LETTER = Path("Brief für Zoë.pdf").absolute()
GOOD = encode({"command": "recognize", "width": 2, "height": 1, "paths": [str(LETTER)], "thorough": True}) + b"12345678"


def parse(data):
    return read_request(io.BytesIO(data))


def assert_sound_or_refused(data):
    try:
        request = parse(data)
    except Refused as reason:
        assert str(reason).endswith(".")
    else:
        assert request.command.isascii() and request.command.islower()
        assert all(path.is_absolute() and "\0" not in str(path) for path in request.paths)
        assert type(request.thorough) is bool
        assert len(request.pixels) == request.width * request.height * 4


def test_every_field_arrives():
    assert parse(GOOD) == Request("recognize", (LETTER,), True, 2, 1, b"12345678")


def test_fields_of_a_later_release_and_windows_line_ends_are_accepted():
    assert parse(b'{"version": 1, "command": "window", "colour": "red"}\r\n') == Request("window")


def test_pixels_stay_out_of_a_printed_request():
    assert "12345678" not in repr(parse(GOOD))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cut short"),
        (b'{"version":1,"command":"window"}', "cut short"),
        (b"window\n", "not JSON"),
        (b"\xff\xfe\n", "not JSON"),
        (b"[" * 200_000 + b"\n", "not JSON"),
        (b'{"version":' + b"1" * 10_000 + b"}\n", "not JSON"),
        (b"[]\n", "not a JSON object"),
        (b'{"command":"window"}\n', "version"),
        (b'{"version":2,"command":"window"}\n', "version"),
        (b'{"version":true,"command":"window"}\n', "version"),
        (encode({"command": "window\n"}), "command"),
        (encode({"command": "open", "paths": ["letter.pdf"]}), "absolute"),
        (encode({"command": "open", "paths": [f"{LETTER}\0"]}), "absolute"),
        (encode({"command": "open", "paths": [f"{LETTER}\ud800" if "/" in str(LETTER) else ""]}), "absolute"),
        (encode({"command": "open", "thorough": 1}), "true or false"),
        (encode({"command": "recognize", "width": -1, "height": -1}), "above 0"),
        (encode({"command": "recognize", "width": 10**6, "height": 10**6}), "80 million"),
        (GOOD[:-1], "pixels were cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        parse(data)


def test_an_oversized_message_is_not_read_to_its_end():
    stream = io.BytesIO(b" " * 4 * LONGEST_REQUEST)
    with pytest.raises(Refused, match="longer"):
        read_request(stream)
    assert stream.tell() == LONGEST_REQUEST + 1


@fuzz
@given(st.binary(max_size=64))
def test_any_bytes(data):
    assert_sound_or_refused(data + b"\n")


@fuzz
@given(st.integers(0, len(GOOD)), st.integers(0, 4), st.binary(max_size=4))
def test_any_damage_to_a_good_request(place, removed, inserted):
    assert_sound_or_refused(GOOD[:place] + inserted + GOOD[place + removed :])


@fuzz
@given(st.sampled_from(["version", "command", "width", "height", "paths", "thorough"]), values)
def test_any_value_in_any_field(name, value):
    header, _, pixels = GOOD.partition(b"\n")
    assert_sound_or_refused(encode(json.loads(header) | {name: value}) + b"\n" + pixels)
