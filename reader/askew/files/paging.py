"""Going through a document so that one bad page does not cost the others."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from askew.files.limits import UnreadableFile, decoding
from askew.files.picture import Picture

_MOST_NAMED = 5


def each_page(kind: str, count: int, first: int, decode: Callable[[int], Picture]) -> Iterator[Picture]:
    """`decode` takes an index from 0. Pages that it fails on are named at the end."""
    failed, cause = [], ""
    for index in range(first - 1, count):
        try:
            with decoding(kind):
                yield replace(decode(index), number=index + 1, count=count)
        except UnreadableFile as error:
            failed.append(index + 1)
            cause = cause or str(error)
    if failed and len(failed) == count:
        raise UnreadableFile(cause)
    if failed:
        raise UnreadableFile(f"{_naming(failed)} could not be read. {cause}")


def _naming(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"Page {numbers[0]}"
    if len(numbers) > _MOST_NAMED:
        return f"Page {numbers[0]} and {len(numbers) - 1} later pages"
    return f"Pages {', '.join(map(str, numbers[:-1]))} and {numbers[-1]}"
