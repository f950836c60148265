"""D-Bus and AT-SPI, private to a sandbox."""

import subprocess

from rig.sandbox import need, wait_for

# With no service folders, nothing starts on this bus but what a test starts.
_CONFIG = """<busconfig>
  <type>session</type>
  <listen>{address}</listen>
  <auth>EXTERNAL</auth>
  <policy context="default">
    <allow send_destination="*" eavesdrop="true"/> <allow eavesdrop="true"/> <allow own="*"/>
  </policy>
</busconfig>"""


def start_session_bus(box):
    """One bus, which stands for both the session's and the system's."""
    need("dbus-daemon", "dbus-send")
    config = box.root / "bus.conf"
    config.write_text(_CONFIG.format(address=box.env["DBUS_SESSION_BUS_ADDRESS"]))
    bus = box.start("dbus-daemon", "--nofork", "--print-address", f"--config-file={config}", stdout=subprocess.PIPE)
    assert bus.stdout.readline(), box.log(bus)
    return bus


def wait_for_name(box, name):
    ask = ("--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.NameHasOwner", f"string:{name}")
    wait_for(lambda: "true" in box.run("dbus-send", *ask).stdout, f"{name} on the bus")


def start_accessibility_bus(box):
    """Needs the session bus. Programs that start afterwards show their controls to screen readers."""
    launcher = "/usr/libexec/at-spi-bus-launcher"
    need(launcher)
    process = box.start(launcher, "--launch-immediately", "--a11y=1")
    wait_for_name(box, "org.a11y.Bus")
    return process
