"""Optional networks for the scripts that the built-in models do not read.

for pack in PACKS.values():
    print(pack.title, pack.megabytes, Store().is_installed(pack))
Store().install(PACKS["korean"], progress=print, cancel=threading.Event())
"""

from askew_models.packs.catalog import GENERAL, PACKS, Pack, for_script
from askew_models.packs.errors import Cancelled, PackError
from askew_models.packs.store import Store

__all__ = ["GENERAL", "PACKS", "Cancelled", "Pack", "PackError", "Store", "for_script"]
