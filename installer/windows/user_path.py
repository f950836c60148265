"""`user_path.py add|remove FOLDER` edits the user's PATH. NSIS would cut one of over 1,024 characters short."""

import ctypes
import sys
import winreg

_EVERY_WINDOW, _SETTING_CHANGED, _SKIP_HUNG = 0xFFFF, 0x1A, 2

action, folder = sys.argv[1:]
with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
    try:
        path, kind = winreg.QueryValueEx(key, "Path")
    except FileNotFoundError:
        path, kind = "", winreg.REG_EXPAND_SZ
    entries = [entry for entry in path.split(";") if entry.lower() != folder.lower()] if path else []
    if action == "add":
        entries.append(folder)
    winreg.SetValueEx(key, "Path", 0, kind, ";".join(entries))
ctypes.windll.user32.SendMessageTimeoutW(_EVERY_WINDOW, _SETTING_CHANGED, None, "Environment", _SKIP_HUNG, 1000, None)
