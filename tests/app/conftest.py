import pytest

from rig.app import Desk


@pytest.fixture(scope="module")
def shared_desk():
    with Desk() as desk:
        desk.start()
        yield desk
        desk.quit()


@pytest.fixture
def desk(shared_desk):
    """A running app, which a module's tests take in turn. It must still be well after each."""
    yield shared_desk
    shared_desk.send("stop")
    shared_desk.close_windows()
    assert "File " not in shared_desk.box.log(shared_desk.app), "the app logged a fault"


@pytest.fixture
def fresh():
    """A desktop on which the app has not been started."""
    with Desk() as desk:
        yield desk
