import pytest

from askew_models.packs import GENERAL, Store
from rig.packs import lay_out_general


@pytest.fixture(scope="session")
def general(tmp_path_factory):
    """A folder of packs that holds `general`."""
    folder = tmp_path_factory.mktemp("general")
    Store(folder / "packs").install(GENERAL, lay_out_general(folder))
    return folder / "packs"
