"""A private home with its own environment and processes."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import pytest

PATIENCE = int(os.environ.get("ASKEW_TEST_PATIENCE", 60))
"""Seconds. Only a failing test waits this long, so lower it while mending one."""

_WAYS_INTO_THE_REAL_DESKTOP = (
    *("DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "SWAYSOCK", "SESSION_MANAGER", "XDG_SESSION_", "XDG_CURRENT_DESKTOP"),
    *("AT_SPI_", "NO_AT_BRIDGE", "SPEECHD_", "PULSE_", "PIPEWIRE_", "QT_", "GDK_", "GTK_"),
)


def wait_for(condition, what="the condition", timeout=PATIENCE, despite=()):
    """The first true value that `condition()` gives. An exception of a type in `despite` means "not yet"."""
    deadline = time.monotonic() + timeout
    pause = 0.005
    while True:
        with contextlib.suppress(despite):
            if value := condition():
                return value
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(pause)
        pause = min(pause * 1.5, 0.2)


def need(*programs):
    """Skip the test on a system that lacks one of these."""
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"needs {', '.join(missing)}; see installer/debian-packages.txt")


class Sandbox:
    """Programs started here see `env`, and end with the sandbox, children and all."""

    def __init__(self, user=None):
        """`user`, a `pwd` entry, runs the programs as somebody else; only root can do that."""
        # Not under pytest's tmp_path, which is too long for the name of a socket.
        self.root = Path(tempfile.mkdtemp(prefix="askew-", dir="/tmp" if os.name == "posix" else None))
        self.home, self.tmp, self.runtime, self.logs = (self.root / name for name in ("home", "tmp", "run", "logs"))
        self._as_user = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []} if user else {}
        self._processes = []
        for folder in (self.root, self.home, self.tmp, self.runtime, self.logs):
            folder.mkdir(mode=0o700, exist_ok=True)
            if user:
                os.chown(folder, user.pw_uid, user.pw_gid)
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(_WAYS_INTO_THE_REAL_DESKTOP)}
        self.env |= {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(self.home),
            "TMPDIR": str(self.tmp),
            "XDG_RUNTIME_DIR": str(self.runtime),
            "XDG_CONFIG_HOME": str(self.home / ".config"),
            "XDG_CACHE_HOME": str(self.home / ".cache"),
            "XDG_DATA_HOME": str(self.home / ".local/share"),
            "XDG_STATE_HOME": str(self.home / ".local/state"),
            "WIN_PD_OVERRIDE_APPDATA": str(self.home / "Roaming"),
            "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(self.home / "Local"),
            "ASKEW_PACKS": str(self.home / "packs"),
            "ASKEW_CHANNEL": self.root.name,
            # Nothing listens at these until a test starts it. Unset, they would mean the machine's own services.
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.runtime}/bus",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.runtime}/bus",
            "PULSE_SERVER": f"unix:{self.runtime}/pulse/native",
            "GSETTINGS_BACKEND": "memory",
            "QT_QPA_PLATFORM": "offscreen",
            "LC_ALL": "C.UTF-8",
            "ORT_DISABLE_TELEMETRY": "1",
        }

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def start(self, *command, env=None, **options):
        """Start a program. Unless `options` send it elsewhere, its output goes to `log(process)`."""
        path = self.logs / f"{len(self._processes)}-{Path(command[0]).name}.log"
        with path.open("wb") as log:
            defaults = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, "cwd": self.home}
            process = subprocess.Popen(
                [str(word) for word in command],
                env=self.env | (env or {}),
                start_new_session=True,
                **self._as_user | defaults | options,
            )
        process.log_path = path
        self._processes.append(process)
        return process

    def log(self, process):
        return process.log_path.read_text(errors="replace")

    def run(self, *command, env=None, check=True, **options):
        """Run a program to its end and give the `CompletedProcess`, with its output as text."""
        defaults = {"capture_output": True, "encoding": "utf-8", "timeout": PATIENCE, "cwd": self.home}
        words = [str(word) for word in command]
        done = subprocess.run(words, env=self.env | (env or {}), **self._as_user | defaults | options)
        assert not check or done.returncode == 0, f"{words} ended with {done.returncode}: {done.stderr}"
        return done

    def end(self, process):
        """Kill a program from `start`, with its children."""
        if getattr(process, "ended", False):
            return
        process.ended = True
        if os.name == "posix":
            with contextlib.suppress(ProcessLookupError, PermissionError):
                # Xvfb removes its socket and lock file from /tmp only when it is asked to end.
                if process.args[0] == "Xvfb":
                    process.terminate()
                    process.wait(PATIENCE)
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        for stream in filter(None, (process.stdin, process.stdout, process.stderr)):
            with contextlib.suppress(OSError):
                stream.close()

    def entered(self):
        """A context in which this process has the sandbox's environment, as it stands now."""
        return mock.patch.dict(os.environ, self.env, clear=True)

    def close(self):
        for process in reversed(self._processes):
            self.end(process)
        shutil.rmtree(self.root, ignore_errors=True)
