"""Headless sway, with the real portals if a test asks for them."""

import contextlib
import os
import socket
import struct

from rig.bus import wait_for_name
from rig.sandbox import Sandbox, need, wait_for
from rig.x11 import Viewer

_CONFIG = """
xwayland disable
swaybg_command -
swaynag_command -
for_window [title="."] floating enable
focus_follows_mouse no
mouse_warping none
output HEADLESS-1 resolution 1280x800 position 0 0
exec touch {ready}
"""


class Sway(contextlib.ExitStack):
    def __init__(self, box):
        need("sway", "swaymsg")
        import pwd

        super().__init__()
        self.box = box
        # Sway does not run as root.
        own = self.enter_context(Sandbox(pwd.getpwnam("nobody"))) if os.getuid() == 0 else box
        config, ready = own.root / "sway.conf", own.root / "sway.ready"
        config.write_text(_CONFIG.format(ready=ready))
        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}
        self.process = own.start("sway", "--config", config, env=headless)
        try:
            wait_for(lambda: ready.exists() or self.process.poll() is not None, "sway")
            assert ready.exists(), own.log(self.process)
        except BaseException:
            self.close()
            raise
        box.env |= {
            "WAYLAND_DISPLAY": str(next(own.runtime.glob("wayland-?"))),
            "SWAYSOCK": str(next(own.runtime.glob("sway-ipc.*"))),
            "XDG_SESSION_TYPE": "wayland",
            "XDG_CURRENT_DESKTOP": "sway",
            "QT_QPA_PLATFORM": "wayland",
            "QT_WAYLAND_DISABLE_WINDOWDECORATION": "1",
        }

    def command(self, text):
        return self.box.run("swaymsg", "--", text).stdout

    def show(self, picture, at=(100, 100), title="Picture", border="none"):
        """Another program, showing a picture file in the active window."""
        viewer = Viewer(self.box, picture, at, title)
        place = f"[pid={viewer.process.pid}] border {border}, move absolute position {at[0]} {at[1]}, focus"
        wait_for(lambda: self.box.run("swaymsg", "--", place, check=False).returncode == 0, "the window")
        return viewer

    def plug_in_a_mouse(self):
        """Without one, programs are sent no clicks."""
        from askew_ui.desktop.wayland.outputs import Compositor

        with self.box.entered():
            compositor = Compositor(self.enter_context(socket.socket(socket.AF_UNIX)))
        (manager,) = compositor.bind_all(b"zwlr_virtual_pointer_manager_v1")
        compositor.create(manager, 0, before=struct.pack("=I", 0))
        list(compositor.events())

    def plug_in_a_keyboard(self):
        """Without one, no program is told that it has the focus."""
        need("wtype")
        self.box.start("wtype", "-s", 3_600_000)
        wait_for(lambda: "keyboard" in self.box.run("swaymsg", "-t", "get_inputs").stdout, "the keyboard")

    def copy(self, data, kind):
        need("wl-copy", "wl-paste")
        source = self.box.root / "clipboard"
        source.write_bytes(data)
        with source.open("rb") as file:
            owner = self.box.start("wl-copy", "--foreground", "--type", kind, stdin=file)
        paste = ("wl-paste", "--no-newline", "--type", kind)
        wait_for(lambda: self.box.run(*paste, check=False, encoding=None).stdout == data, "the clipboard")
        return owner

    def start_portals(self):
        """Screenshots as sway's users have them. Needs the session bus."""
        services = {
            "xdg-permission-store": "org.freedesktop.impl.portal.PermissionStore",
            "xdg-desktop-portal-wlr": "org.freedesktop.impl.portal.desktop.wlr",
            "xdg-desktop-portal-gtk": "org.freedesktop.impl.portal.desktop.gtk",
            "xdg-desktop-portal": "org.freedesktop.portal.Desktop",
        }
        need("pipewire", "grim", *(f"/usr/libexec/{program}" for program in services))
        self.box.start("pipewire")
        wait_for((self.box.runtime / "pipewire-0").exists, "PipeWire")
        for program, name in services.items():
            self.box.start(f"/usr/libexec/{program}", env={"NO_AT_BRIDGE": "1"})
            wait_for_name(self.box, name)
