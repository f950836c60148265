"""How quickly the running app answers, and what it costs while it waits.

    python benchmarks/app_latency.py PICTURE...

The app runs on a private X server with a window manager. Keys and the drop are sent through XTEST, and sound is timed
as it comes out of a PulseAudio null sink, spoken by eSpeak NG through speech-dispatcher. Times are medians, in seconds.
"""

import argparse
import contextlib
import json
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PIL import Image, UnidentifiedImageError
from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext import xtest

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from rig import wait_for
from rig.app import QUICK, Desk, page

SETTINGS = QUICK | {"rate": 180}
FULL_HD = (1920, 1080)
LARGEST_SCREEN = (3840, 2160)
_FRAME = 60
"""Room for a window's title bar and borders."""
_QUIET = 0.4


class Hands:
    """Input without starting a process, so that the moment of a key is known."""

    def __init__(self, desk: Desk) -> None:
        self._display = Display(desk.box.env["DISPLAY"])

    def press(self, *keys: str) -> float:
        """Press these keysyms together, then let go. Gives the moment at which they were sent."""
        codes = [self._display.keysym_to_keycode(XK.string_to_keysym(key)) for key in keys]
        return self._send([(X.KeyPress, code) for code in codes] + [(X.KeyRelease, code) for code in reversed(codes)])

    def hotkey(self, letter: str) -> float:
        return self.press("Super_L", "Shift_L", letter)

    def let_go(self) -> float:
        return self._send([(X.ButtonRelease, 1)])

    def _send(self, events: list[tuple[int, int]]) -> float:
        for event in events:
            xtest.fake_input(self._display, *event)
        moment = time.monotonic()
        self._display.sync()
        return moment


@contextlib.contextmanager
def running(screen: tuple[int, int] = FULL_HD) -> Iterator[Desk]:
    """A warm app, with room for a window of this size."""
    with Desk((max(screen[0], 1280) + _FRAME, max(screen[1], 800) + _FRAME), log_words=False) as desk:
        desk.start(SETTINGS)
        yield desk


def hotkey_to_sound(desk: Desk, picture: Path, repeats: int = 5) -> float:
    """The picture is another program's window, so it must fit the screen given to `running`."""
    desk.close_windows()
    desk.show(picture, at=(5, 30))
    hands = Hands(desk)
    return statistics.median(_to_first_words(desk, lambda: hands.hotkey("o")) for _ in range(repeats))


def drop_to_sound(desk: Desk, file: Path, repeats: int = 3) -> float:
    """From letting go of a file over the app's window."""
    hands, times = Hands(desk), []
    for _ in range(repeats):
        with desk.dragging(file.resolve().as_uri().encode()):
            times.append(_to_first_words(desk, hands.let_go))
    desk.close_windows()
    return statistics.median(times)


def stop_to_silence(desk: Desk, repeats: int = 5) -> float:
    """From a tap of Ctrl to the last sound."""
    desk.screen.copy(b"Along the lonely narrow lane we were all running and rolling away " * 20)
    hands, times = Hands(desk), []
    for _ in range(repeats):
        _hush(desk)
        desk.audio.wait_for_sound(hands.hotkey("i"))
        time.sleep(0.5)
        tapped = hands.press("Control_L")
        times.append(max(0.0, desk.audio.wait_for_silence(_QUIET) - tapped))
    return statistics.median(times)


def launch_to_ready(desk: Desk, repeats: int = 5) -> float:
    """From starting the process until the hotkeys are bound and the models have read a sample."""
    times = []
    for _ in range(repeats):
        desk.quit()
        start = time.monotonic()
        desk.start(SETTINGS, wait=False)
        while not desk.is_ready():
            time.sleep(0.02)
        times.append(time.monotonic() - start)
    return statistics.median(times)


def idle_cost(desk: Desk, seconds: float = 10) -> dict[str, float]:
    """The share of one core, the wake-ups of all threads, and the resident megabytes."""
    _hush(desk)
    time.sleep(3)
    woken = _wake_ups(desk.app.pid)
    share = _share_of_core(desk.app.pid, seconds)
    wake_ups = max(0, _wake_ups(desk.app.pid) - woken) / seconds
    return {"core": share, "wake_ups_a_second": wake_ups, "megabytes": resident_megabytes(desk.app.pid)}


def watch_cost(desk: Desk, seconds: float = 10) -> float:
    """The app's share of one core while it watches a full-HD window that has not changed for a while."""
    desk.close_windows()
    desk.show(page((60, 60, "Nothing changes here"), size=FULL_HD), at=(5, 30))
    desk.send("watch")
    time.sleep(7)
    share = _share_of_core(desk.app.pid, seconds)
    assert desk.send("status")["watching"]
    desk.send("stop")
    return share


def measure(files: Sequence[Path], repeats: int = 5, seconds: float = 10) -> dict:
    """Everything. A file that cannot be a window, such as a PDF or a large photo, is only dropped."""
    sizes = {file: size for file in files if (size := _window_size(file))}
    widths, heights = zip(FULL_HD, *sizes.values(), strict=True)
    with running((max(widths), max(heights))) as desk:
        figures: dict = {"launch_to_ready": launch_to_ready(desk, repeats), "idle": idle_cost(desk, seconds)}
        figures["hotkey_to_sound"] = {str(file): hotkey_to_sound(desk, file, repeats) for file in sizes}
        figures["stop_to_silence"] = stop_to_silence(desk, repeats)
        figures["watch_core"] = watch_cost(desk, seconds)
        figures["drop_to_sound"] = {str(file): drop_to_sound(desk, file, min(repeats, 3)) for file in files}
        return figures | {"idle_after_use": idle_cost(desk, seconds)}


def resident_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def _hush(desk: Desk) -> None:
    desk.send("stop")
    desk.audio.wait_for_silence(_QUIET)


def _to_first_words(desk: Desk, act: Callable[[], float]) -> float:
    """Never earlier than the first recognised block, so that "Reading" or "Page 1" cannot flatter the figure."""
    _hush(desk)
    start = act()
    heard = desk.audio.wait_for_sound(start)

    def outcome() -> dict | None:
        status = desk.send("status")
        return status if status["recognised_at"] or not status["reading"] else None

    recognised = wait_for(outcome, "the first block")["recognised_at"] or 0
    desk.send("stop")
    return max(heard, recognised) - start


def _window_size(file: Path) -> tuple[int, int] | None:
    with contextlib.suppress(UnidentifiedImageError), Image.open(file) as image:
        fits = image.width <= LARGEST_SCREEN[0] and image.height <= LARGEST_SCREEN[1]
        return image.size if fits and image.format in ("PNG", "JPEG") else None
    return None


def _share_of_core(pid: int, seconds: float) -> float:
    def used() -> float:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


def _wake_ups(pid: int) -> int:
    lines = [
        line for task in Path(f"/proc/{pid}/task").iterdir() for line in (task / "status").read_text().splitlines()
    ]
    return sum(int(line.split()[1]) for line in lines if line.startswith("voluntary_ctxt_switches"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=10, help="how long to measure each cost")
    arguments = parser.parse_args()
    print(
        json.dumps(
            measure([file.resolve() for file in arguments.files], arguments.repeats, arguments.seconds), indent=2
        )
    )
