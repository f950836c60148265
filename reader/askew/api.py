"""Read a file or picture in one call."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from askew.codes import find_codes
from askew.files import Picture, Source, open_pictures, prefetch
from askew.reader import Reader
from askew.results import Order, Page

_reader = lru_cache(4)(Reader)


def _page(picture: Picture, languages: Iterable[str], thorough: bool, order: Order) -> Page:
    page = _reader(tuple(languages)).read(picture.pixels, thorough, order)
    return picture.place(replace(page, codes=find_codes(picture.pixels)))


def read(picture: Source, languages: Iterable[str] = (), thorough: bool = False, order: Order = "auto") -> Page:
    """The first or only page of a path, a file's bytes, a PIL image or an array. Raises UnreadableFile."""
    return _page(next(open_pictures(picture)), languages, thorough, order)


def read_pages(
    picture: Source, languages: Iterable[str] = (), thorough: bool = False, order: Order = "auto"
) -> Iterator[Page]:
    """Every page, each as soon as it is read."""
    languages = tuple(languages)
    return (_page(each, languages, thorough, order) for each in prefetch(open_pictures(picture)))
