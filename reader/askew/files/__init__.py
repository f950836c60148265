"""Whatever a person brings, as upright and opaque pixels, one page at a time.

    for picture in open_pictures("letter.pdf"):
        page = picture.place(reader.read(picture.pixels))

Each decoder is imported when its format is first met.
"""

from askew.files.formats import EXTENSIONS, MEDIA_TYPES
from askew.files.limits import UnreadableFile
from askew.files.picture import Picture
from askew.files.prefetch import prefetch
from askew.files.sources import Source, open_pictures

__all__ = ["EXTENSIONS", "MEDIA_TYPES", "Picture", "Source", "UnreadableFile", "open_pictures", "prefetch"]
