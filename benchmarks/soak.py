"""Thousands of mixed requests to one running app, in bursts of 20 key presses a second.

    python benchmarks/soak.py [--requests 2000]

Each round changes the window and the clipboard, sends a burst of hotkeys and a run of commands, and ends with one last
request. Fails on a hang, on any older words after that last request, on sound after a stop, on a second stream of
sound, on a logged fault, or on 20 MB of growth after the warm-up.
"""

import argparse
import json
import random
import sys
import time
from pathlib import Path

from app_latency import Desk, Hands, page, resident_megabytes

from askew_ui.control import ControlError
from rig.documents import encoded, pdf

BURST, RUN = 20, 18
ROUND = BURST + RUN + 2
WARM_UP_ROUNDS = 5
MOST_GROWTH = 20
LATE = 0.5
"""Seconds after a stop at which any sound is a fault."""
_WORDS = "amber basket candle garden harbour lantern meadow orchard pebble river saddle timber valley window".split()  # noqa: SIM905
_COMMANDS = (
    *("window", "screen", "clipboard", "pointer", "highlighted", "remembered", "repeat", "order", "describe", "spell"),
    *("next-word", "next-line", "previous-block", "pause", "watch", "watch-stop", "look-again", "stop", "open", "show"),
)


def soak(requests: int = 2000, seed: int = 0) -> dict:
    chance, faults, slowest = random.Random(seed), [], 0.0
    rounds = -(-requests // ROUND)
    warm_up = min(WARM_UP_ROUNDS, rounds - 1)
    with Desk((1920, 1080)) as desk:
        desk.start()
        hands, files = Hands(desk), _files(desk)
        desk.send("open", paths=list(map(str, files)))  # Loading each decoder belongs to the warm-up.
        desk.settle()
        warm = _settled_megabytes(desk)
        for number in range(rounds):
            _change_everything(desk, chance)
            for _ in range(BURST):
                sent = hands.hotkey(chance.choice("ooi"))
                time.sleep(max(0.0, sent + 1 / BURST - time.monotonic()))
            for command in chance.choices(_COMMANDS, k=RUN):
                start = time.monotonic()
                try:
                    desk.send(command, paths=[str(chance.choice(files))] if command == "open" else [], timeout=10)
                except ControlError as error:
                    faults.append(f"round {number}, {command}: {error}")
                slowest = max(slowest, time.monotonic() - start)
                time.sleep(chance.uniform(0, 0.1))
            faults += (f"round {number}: {fault}" for fault in _check_ending(desk, hands, number))
            if number + 1 == warm_up:
                warm = _settled_megabytes(desk)
        growth = _settled_megabytes(desk) - warm
        desk.quit()
        if "File " in (log := desk.box.log(desk.app)):
            faults.append(f"the app logged a fault:\n{log[:2000]}")
    if growth >= MOST_GROWTH:
        faults.append(f"memory grew by {growth:.1f} MB")
    figures = {"requests": rounds * ROUND, "slowest_answer_seconds": slowest, "warm_megabytes": warm}
    return figures | {"growth_megabytes": growth, "faults": faults}


def _files(desk: Desk) -> list[Path]:
    contents = {"pages.pdf": pdf(_WORDS[:4]), "empty.png": b"", "cut.png": encoded(page((30, 30, "Cut short")))[:300]}
    for name, content in contents.items():
        (desk.box.root / name).write_bytes(content)
    return [desk.box.root / name for name in (*contents, "missing.jpg")] + [desk.save("From a file")]


def _change_everything(desk: Desk, chance: random.Random) -> None:
    def words() -> str:
        return " ".join(chance.choices(_WORDS, k=4)).capitalize() + "."

    size = chance.choice([(420, 240), (900, 600), (1700, 900)])
    picture = page(*[(20, y, words()) for y in range(20, size[1] - 40, 70)], size=size, height=18)
    desk.close_windows()
    desk.show(picture.rotate(chance.choice([0, 0, 20, 180]), fillcolor="white"))
    desk.screen.copy(*chance.choice([(encoded(picture), "image/png"), (words().encode() * 30,)]))


def _check_ending(desk: Desk, hands: Hands, number: int) -> list[str]:
    """While older work may still be running, ask for something new, and then for silence."""
    faults, last = [], f"Round {number} ends with this sentence."
    desk.send("watch-stop")
    desk.screen.copy(f"{last} ".encode() * 50)
    mark = len(desk.voice.said())
    hands.hotkey("i")
    desk.voice.wait_for(last, mark)
    streams = desk.box.run("pactl", "list", "sink-inputs").stdout.split("Sink Input")
    if sum("Corked: no" in stream and "dummy" not in stream for stream in streams) > 1:
        faults.append("two streams of sound at once")
    desk.audio.wait_for_sound(time.monotonic())
    desk.send("stop")
    stopped = time.monotonic()
    if (after := desk.audio.wait_for_silence(2 * LATE) - stopped) > LATE:
        faults.append(f"sound {after:.2f} s after a stop")
    said = desk.voice.said()[mark:]
    if set(said[said.index(last) :]) != {last}:
        faults.append("older words were spoken after a newer request")
    return faults


def _settled_megabytes(desk: Desk) -> float:
    desk.close_windows()
    time.sleep(3)
    return resident_megabytes(desk.app.pid)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--requests", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    outcome = soak(**vars(parser.parse_args()))
    print(json.dumps(outcome, indent=2))
    sys.exit(bool(outcome["faults"]))
