import contextlib
import os
import signal

import pytest

from rig.audio import Audio, SpeechDispatcher
from speech.helpers import Listener


@pytest.fixture
def audio(sandbox):
    yield Audio(sandbox)
    # A service that Askew started has left the sandbox's process groups.
    with contextlib.suppress(OSError, ValueError):
        os.killpg(int((sandbox.runtime / "speech-dispatcher/pid/speech-dispatcher.pid").read_text()), signal.SIGKILL)


@pytest.fixture
def service(sandbox, audio):
    return SpeechDispatcher(sandbox)


@pytest.fixture
def make_speaker():
    with contextlib.ExitStack() as made:
        yield lambda *arguments, **options: made.enter_context(contextlib.closing(Listener(*arguments, **options)))
