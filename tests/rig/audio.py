"""Sound for a sandbox: a PulseAudio server that is listened to, and speech-dispatcher.

audio, voice = Audio(box), SpeechDispatcher(box)
start = time.monotonic()
...
audio.wait_for_sound(start) - start     # seconds to the first sound
voice.wait_for("Hello")                 # the words that it was given
"""

import array
import html
import re
import socket
import subprocess
import threading
import time

from rig.sandbox import need, wait_for

RATE = 22050
_BLOCK = RATE // 200
_LOUD = 300


class Audio:
    """Times are those of `time.monotonic()`, at which each 5 ms of sound came out of a null sink."""

    def __init__(self, box):
        need("pulseaudio", "parec")
        self.box = box
        self._blocks = []
        (box.home / ".asoundrc").write_text("pcm.!default { type pulse }\nctl.!default { type pulse }\n")
        self.start()

    def start(self):
        """Start the server; again, after `kill`."""
        sink = f"module-null-sink sink_name=null rate={RATE} channels=1 format=s16le norewinds=1"
        options = ("-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm", "--use-pid-file=no")
        self.server = self.box.start("pulseaudio", *options, "-L", sink, "-L", "module-native-protocol-unix")
        wait_for(lambda: listens(self.box.runtime / "pulse/native"), "PulseAudio")
        raw = ("--raw", "--format=s16le", "--channels=1", f"--rate={RATE}", "--latency-msec=10")
        recorder = self.box.start("parec", "-d", "null.monitor", *raw, stdout=subprocess.PIPE)
        before = len(self._blocks)
        threading.Thread(target=self._record, args=(recorder.stdout,), daemon=True).start()
        wait_for(lambda: len(self._blocks) > before, "the recording")

    def kill(self):
        self.box.end(self.server)

    def sounds(self, since=0.0):
        """The time of each block that was not silent."""
        return [at for at, peak in self._blocks if peak > _LOUD and at >= since]

    def seconds_of_sound(self, since=0.0):
        return len(self.sounds(since)) * _BLOCK / RATE

    def peak(self, since=0.0):
        return max((peak for at, peak in self._blocks if at >= since), default=0)

    def wait_for_sound(self, since=0.0):
        """The time of the first sound after `since`."""
        return wait_for(lambda: self.sounds(since), "a sound")[0]

    def wait_for_silence(self, seconds=0.6):
        """Wait until this much silence has been recorded from now on. Gives the time of the last sound, or 0."""
        start, count = len(self._blocks), round(seconds * RATE / _BLOCK)

        def is_silent():
            last = self._blocks[start:][-count:]
            return len(last) == count and all(peak <= _LOUD for _, peak in last)

        wait_for(is_silent, "silence")
        return max(self.sounds(), default=0.0)

    def _record(self, stream):
        try:
            while len(data := stream.read(2 * _BLOCK)) == 2 * _BLOCK:
                self._blocks.append((time.monotonic(), max(array.array("h", data))))
        except ValueError:  # The sandbox closed the stream.
            pass


class SpeechDispatcher:
    """Needs `Audio` first. Unless `log_words` is off, what it is given goes into a file under `box.logs`."""

    def __init__(self, box, log_words=True):
        need("speech-dispatcher")
        self.box = box
        self._level = 5 if log_words else 3
        self._log = box.logs / "speech-dispatcher.log"
        self.start()

    def start(self):
        """Start the service; again, after `kill`."""
        options = ("--run-single", "--timeout", 0, "--log-level", self._level, "--log-dir", self.box.logs)
        self.server = self.box.start("speech-dispatcher", *options)
        wait_for(lambda: listens(self.box.runtime / "speech-dispatcher/speechd.sock"), "speech-dispatcher")

    def kill(self):
        self.box.end(self.server)

    def messages(self):
        """Each message as it was sent, with its markup."""
        return re.findall(r"Queueing message \|(.*?)\| with priority", self._log.read_text(errors="replace"), re.DOTALL)

    def said(self):
        """The words of each message that any program sent, whether or not they were heard to the end."""
        return [html.unescape(re.sub("<[^>]*>", "", message)) for message in self.messages()]

    def wait_for(self, words, after=0):
        """Wait until the messages after the first `after`, joined by spaces, hold these words."""
        try:
            wait_for(lambda: words in " ".join(self.said()[after:]))
        except AssertionError:
            raise AssertionError(f"{words!r} was not among {self.said()[after:]}") from None


def listens(path):
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(path)) == 0


def forbid_speech_dispatcher(box):
    """Make it as if the service could not start, so that only pyttsx3 is left."""
    box.env["SPEECHD_CMD"] = "/bin/false"
