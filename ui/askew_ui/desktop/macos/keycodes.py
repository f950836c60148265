"""The Mac's numbers for keys."""

import Quartz

from askew_ui.desktop.keys import FUNCTION_KEYS

_FUNCTION_CODES = (122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111, 105, 107, 113, 106, 64, 79, 80, 90)
_FIXED = {
    **{"Return": 36, "Tab": 48, "Space": 49, "Backspace": 51, "Escape": 53, "Home": 115, "PageUp": 116, "Delete": 117},
    **{"End": 119, "PageDown": 121, "Left": 123, "Right": 124, "Down": 125, "Up": 126},
    **dict(zip(FUNCTION_KEYS, _FUNCTION_CODES, strict=False)),
}
_US_LAYOUT = {key: code for code, key in enumerate("ASDFHGZXCV§BQWERYT123465=97-80]OU[IP\rLJ'K;\\,/NM.\t `")}


def key_code(key: str) -> int | None:
    """Letters are where the layout has them or, if it has no Latin ones, where a US keyboard does."""
    if key in _FIXED:
        return _FIXED[key]
    return next((code for code in _US_LAYOUT.values() if _typed_by(code).upper() == key), _US_LAYOUT.get(key))


def _typed_by(code: int) -> str:
    event = Quartz.CGEventCreateKeyboardEvent(None, code, True)
    Quartz.CGEventSetFlags(event, 0)
    return str(Quartz.CGEventKeyboardGetUnicodeString(event, 4, None, None)[1])
