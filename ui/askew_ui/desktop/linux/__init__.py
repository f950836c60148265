"""What X11 and Wayland desktops share: D-Bus, AT-SPI and the screen lock."""

from askew_ui.desktop.protocols import Accessibility


def accessibility() -> Accessibility:
    from askew_ui.desktop.linux.atspi import Atspi

    return Atspi()


def locked() -> bool:
    from askew_ui.desktop.linux import lock

    return lock.is_locked()
