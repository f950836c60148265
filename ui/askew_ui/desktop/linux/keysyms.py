"""X's names for keys, which Wayland's portal uses too."""

_KEYSYMS = {
    **{"Space": "space", "Backspace": "BackSpace", "PageUp": "Prior", "PageDown": "Next"},
    **{"`": "grave", "-": "minus", "=": "equal", "[": "bracketleft", "]": "bracketright", "\\": "backslash"},
    **{";": "semicolon", "'": "apostrophe", ",": "comma", ".": "period", "/": "slash"},
}


def keysym_name(key: str) -> str:
    return _KEYSYMS.get(key) or (key.lower() if len(key) == 1 else key)
