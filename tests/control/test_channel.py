import io
import json
import os
import random
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from askew_ui.control import ControlError, NotRunning, Refused, client, send, server
from askew_ui.control.server import AlreadyRunning, Server
from rig import wait_for

posix = pytest.mark.skipif(os.name != "posix", reason="about the socket")
as_root = pytest.mark.skipif(os.name != "posix" or os.getuid() != 0, reason="only root can act as another user")
NOBODY = 65534
APP = """
from askew_ui.control.server import Server
Server().serve(lambda request: {"from": "the other app"})
print(flush=True)
input()
"""


def echo(request):
    if request.command == "refuse":
        raise Refused("Not today.")
    if request.command == "fail":
        raise ValueError(f"the text was {request.command.upper()}")
    return {"command": request.command, "sum": sum(request.pixels[::4097]), "long": "é" * request.width * 100}


@pytest.fixture
def app(sandbox):
    with Server() as running:
        running.serve(echo)
        yield running


def socket_path():
    from askew_ui.control.unix import address

    return Path(address())


def test_nobody_there(sandbox):
    with pytest.raises(NotRunning):
        send("window")


def test_a_screenful_goes_there_and_a_long_reply_comes_back(app):
    pixels = random.Random(0).randbytes(1920 * 1080 * 4)
    reply = send("recognize", width=1920, height=1080, pixels=pixels)
    assert (reply["sum"], reply["long"]) == (sum(pixels[::4097]), "é" * 192_000)


def test_the_apps_reason_reaches_the_caller(app):
    with pytest.raises(Refused, match="Not today"):
        send("refuse")


def test_a_fault_is_reported_without_its_text(app, caplog):
    with pytest.raises(Refused, match="ValueError") as refusal:
        send("fail")
    assert "ValueError" in caplog.text
    assert "FAIL" not in caplog.text + str(refusal.value)


def test_the_reason_is_heard_although_the_app_stopped_reading(app):
    with pytest.raises(Refused, match="longer than"):
        send("open", paths=["x" * 8_000_000])
    assert send("window")["ok"]


def test_the_app_outlives_garbage_and_callers_that_hang_up(app):
    chance = random.Random(1)
    for _ in range(60):
        with client.connect(30) as connection:
            connection.send(chance.randbytes(chance.randrange(200)))
        with client.connect(30) as connection:
            connection.send(chance.randbytes(50).replace(b"\n", b"") + b"\n")
            assert json.loads(io.BufferedReader(connection).readline())["ok"] is False
    assert send("window")["ok"]


def test_a_silent_caller_holds_nobody_up(app):
    with client.connect(30):
        assert send("window")["ok"]


def test_a_silent_caller_is_dropped(sandbox, monkeypatch):
    monkeypatch.setattr(server, "SILENCE", 0.05)
    with Server() as app:
        app.serve(echo)
        with client.connect(30) as connection:
            assert connection.read(1) == b""


def test_callers_at_once_each_get_their_own_reply(app):
    words = ["a" * length for length in range(1, 41)] * 3
    with ThreadPoolExecutor(12) as pool:
        assert [reply["command"] for reply in pool.map(send, words)] == words


def test_stop_gets_through_while_another_request_is_being_answered(sandbox):
    started, stopped = threading.Event(), threading.Event()

    def handle(request):
        (stopped if request.command == "stop" else started).set()
        return {"stopped": stopped.wait(30)}

    with Server() as app, ThreadPoolExecutor() as pool:
        app.serve(handle)
        slow = pool.submit(send, "window")
        assert started.wait(30)
        send("stop")
        assert slow.result()["stopped"]


def test_too_many_callers_are_told_so(sandbox, monkeypatch):
    monkeypatch.setattr(server, "MOST_CALLERS", 1)
    with Server() as app:
        app.serve(echo)
        with client.connect(30), pytest.raises(Refused, match="busy"):
            send("window")


def test_an_app_that_hangs_is_named(sandbox):
    with Server(), pytest.raises(ControlError, match="does not answer"):
        send("window", timeout=0.05)


def test_a_caller_waits_for_an_app_that_is_starting(sandbox):
    with Server() as app, client.connect(30) as connection:
        connection.send(b'{"version":1,"command":"window"}\n')
        app.serve(echo)
        assert json.loads(io.BufferedReader(connection).readline())["command"] == "window"


def test_one_app_at_a_time_and_a_killed_one_blocks_nothing(sandbox):
    other = sandbox.start(sys.executable, "-c", APP, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert other.stdout.readline(), sandbox.log(other)
    with pytest.raises(AlreadyRunning):
        Server()
    assert send("show")["from"] == "the other app"

    sandbox.end(other)
    with pytest.raises(NotRunning):
        send("show")
    with Server() as app:
        app.serve(echo)
        assert send("show")["command"] == "show"
    Server().close()


@posix
def test_a_child_that_outlives_the_app_does_not_hold_its_place(sandbox):
    with Server():
        child = sandbox.start("sleep", 60, close_fds=False)
    Server().close()
    assert child.poll() is None


@posix
def test_a_file_in_the_sockets_place_is_cleared_and_loose_rights_are_mended(sandbox):
    socket_path().parent.mkdir(0o755)
    socket_path().write_text("left over")
    with Server() as app:
        app.serve(echo)
        assert send("window")["ok"]
        assert [stat.S_IMODE(path.stat().st_mode) for path in (socket_path().parent, socket_path())] == [0o700, 0o600]
    assert not socket_path().exists()


@as_root
@pytest.mark.parametrize("rights_loosened", [False, True] if sys.platform == "linux" else [False])
def test_another_user_gets_no_answer(sandbox, rights_loosened):
    script = f"""
import os, socket, sys
os.setuid({NOBODY})
with socket.socket(socket.AF_UNIX) as caller:
    try:
        caller.connect(sys.argv[1])
        caller.sendall(b'{{"version":1,"command":"window"}}\\n')
        print(caller.recv(99) or "hung up")
    except PermissionError:
        print("shut out")
    except ConnectionError:
        print("hung up")
"""
    heard = []
    with Server() as app:
        app.serve(heard.append)
        for path in (sandbox.root, sandbox.runtime, *([socket_path().parent, socket_path()] * rights_loosened)):
            path.chmod(0o777)
        outcome = sandbox.run(sys.executable, "-c", script, socket_path()).stdout
    assert outcome == ("hung up\n" if rights_loosened else "shut out\n")
    assert not heard


@as_root
def test_a_folder_of_another_users_is_not_used(sandbox):
    socket_path().parent.mkdir()
    os.chown(socket_path().parent, NOBODY, NOBODY)
    for attempt in (Server, lambda: send("window")):
        with pytest.raises(ControlError, match="not a folder of your own"):
            attempt()


def test_the_client_needs_only_the_standard_library(sandbox):
    script = "import sys; old = set(sys.modules); import askew_ui.control; print(*set(sys.modules) - old)"
    loaded = {name.partition(".")[0] for name in sandbox.run(sys.executable, "-c", script).stdout.split()}
    assert loaded - sys.stdlib_module_names == {"askew_ui"}


def test_no_thread_outlives_the_server(sandbox):
    before = set(threading.enumerate())
    with Server() as app:
        app.serve(echo)
        send("window")
    wait_for(lambda: set(threading.enumerate()) <= before, "the server's threads to end")
