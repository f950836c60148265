"""For an Orca that loads orca-customizations.py: the keys, and a service by which Askew speaks and brailles."""

import inspect
from typing import Any

from gi.repository import Gio

from . import FIRST_WITH_OWN_SERVICE, LAST_WITH_SCRIPT_KEYS, SERVICE, SERVICE_PATH
from .keys import KEYS, press

_INTERFACE = f"""<node><interface name="{SERVICE}">
  <method name="Present"><arg name="speech" type="s"/><arg name="braille" type="s"/></method>
  <method name="Silence"/>
</interface></node>"""
_installed = False


def install() -> None:
    """Orca may load its customisations more than once, and may have been upgraded since they were written."""
    from orca import orca_platform

    global _installed
    if _installed:
        return
    _installed = True
    major = int(orca_platform.version.split(".")[0])
    if major < FIRST_WITH_OWN_SERVICE:
        Gio.bus_own_name(Gio.BusType.SESSION, SERVICE, Gio.BusNameOwnerFlags.NONE, _export, None, None)
    if major <= LAST_WITH_SCRIPT_KEYS:
        _bind_keys()


def _either(owner: Any, name: str) -> Any:
    """Orca has renamed its members from camelCase to snake_case over several releases."""
    snake = "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name)
    return getattr(owner, snake) if hasattr(owner, snake) else getattr(owner, name)


def _manager() -> Any:
    from orca import script_manager

    return _either(script_manager, "getManager")()


def _active_script() -> Any:
    manager = _manager()
    try:
        active = _either(manager, "getActiveScript")()
    except AttributeError:
        from orca import orca_state

        active = orca_state.activeScript
    return active or _either(manager, "getDefaultScript")()


def _export(connection: Any, name: str) -> None:
    connection.register_object(SERVICE_PATH, Gio.DBusNodeInfo.new_for_xml(_INTERFACE).interfaces[0], _answer)


def _answer(connection: Any, sender: str, path: str, interface: str, method: str, arguments: Any, call: Any) -> None:
    try:
        if method == "Present":
            _present(*arguments.unpack())
        else:
            _either(_active_script(), "presentationInterrupt")()
    except Exception as error:
        # Askew then uses its own voice.
        call.return_dbus_error(f"{SERVICE}.Failed", type(error).__name__)
    else:
        call.return_value(None)


def _present(speech: str, braille: str) -> None:
    script = _active_script()
    speak = _either(script, "speakMessage")
    # The voice and punctuation of text rather than of messages, even for those who hear only displayed text.
    wanted = {"interrupt": False, "force": True, "resetStyles": False, "reset_styles": False}
    speak(speech, **{name: value for name, value in wanted.items() if name in inspect.signature(speak).parameters})
    # It stays until the user moves on, since a flash is too short to pan through.
    _either(script, "displayBrailleMessage")(braille, -1, -1)


def _bind_keys() -> None:
    from orca import input_event, keybindings
    from orca.scripts import default

    def handler_for(command: str, description: str) -> Any:
        def run(script: Any, event: Any = None) -> bool:
            return press(command, _either(script, "presentMessage"))

        return input_event.InputEventHandler(run, description)

    handlers = {command: handler_for(command, description) for command, _, description in KEYS}
    mask = getattr(keybindings, "DEFAULT_MODIFIER_MASK", None) or keybindings.defaultModifierMask
    original = _either(default.Script, "getKeyBindings")

    def with_ours(script: Any, *arguments: Any, **options: Any) -> Any:
        # Registered first, so that Orca applies the keys that the user has chosen for them in its preferences.
        _either(script, "inputEventHandlers").update({f"askew_{name}": one for name, one in handlers.items()})
        bindings = original(script, *arguments, **options)
        for command, shifted, _ in KEYS:
            modifiers = keybindings.ORCA_SHIFT_MODIFIER_MASK if shifted else keybindings.ORCA_MODIFIER_MASK
            if not any(
                one.handler is handlers[command] or (one.keysymstring, one.modifiers) == ("g", modifiers)
                for one in _either(bindings, "keyBindings")
            ):
                bindings.add(keybindings.KeyBinding("g", mask, modifiers, handlers[command]))
        return bindings

    setattr(default.Script, original.__name__, with_ours)
