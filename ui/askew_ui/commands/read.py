"""`askew read`: print, and perhaps speak, the text of files."""

import argparse
import contextlib
import gc
import glob
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from askew_ui import console

if TYPE_CHECKING:
    from askew import Reader
    from askew.files import Picture
    from askew.results import Code, Page
    from askew_ui.commands.reports import Aloud, Report
    from askew_ui.settings import Settings


class _Job(NamedTuple):
    name: str
    picture: "Picture | None" = None
    codes: "tuple[Code, ...]" = ()
    error: str = ""


def run(arguments: list[str]) -> int:
    options = _parse(arguments)
    if not sys.warnoptions:
        warnings.filterwarnings("ignore", module=r"PIL\.")  # About metadata and sizes; what matters becomes an error.
    # Importing makes many objects and no garbage, so looking for any is wasted time.
    gc.disable()
    from askew.files import prefetch

    # The first file is decoded while the networks load.
    jobs = prefetch(_jobs(options.files), picture_of=lambda job: job.picture)
    from askew import Reader
    from askew_ui.commands.reports import Aloud, JsonReport, TextReport

    chosen = _settings(options.language)
    report = JsonReport() if options.json else TextReport(with_names=len(options.files) > 1)
    with Aloud(chosen, with_names=len(options.files) > 1) if options.speak else contextlib.nullcontext() as aloud:
        reader = Reader(languages=chosen.languages)
        gc.freeze()
        gc.enable()
        # Mapping, unlike a loop, lets go of each picture before it asks for the next.
        succeeded = set(map(partial(_do, reader, options.thorough, report, aloud), jobs))
    return int(False in succeeded or bool(aloud and aloud.failed))


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "askew read", description="Print the text of pictures and PDF documents, in reading order.", allow_abbrev=False
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a line for each picture or page")
    parser.add_argument("--speak", action="store_true", help="read aloud as well; Ctrl+C stops")
    parser.add_argument(
        "--language",
        action="append",
        type=_language,
        metavar="CODE",
        help="a language of the text, such as de or ja, in place of those in the settings; may be repeated",
    )
    parser.add_argument("--thorough", action="store_true", help="also try many angles, which takes much longer")
    parser.add_argument("files", nargs="+", metavar="FILE", help="a picture or a PDF document; - is standard input")
    # Intermixed parsing drops a leading "--" before Python 3.12.8.
    options = parser.parse_args(arguments) if "--" in arguments else parser.parse_intermixed_args(arguments)
    if os.name == "nt":  # Its shells leave wildcards to the program.
        options.files = [name for pattern in options.files for name in _expanded(pattern)]
    return options


def _language(tag: str) -> str:
    from askew.languages import LANGUAGES, find

    if language := find(tag):
        return language.code
    raise argparse.ArgumentTypeError(f'"{tag}" is not a language that Askew reads. Use one of: {", ".join(LANGUAGES)}')


def _settings(languages: list[str] | None) -> "Settings":
    from askew.languages import find
    from askew_ui import settings

    chosen, fault = settings.load()
    if fault:
        console.complain(fault)
    for tag in chosen.languages:
        if not find(tag):
            console.complain(f'The settings name the language "{tag}", which Askew does not read.')
    return replace(chosen, languages=languages or list(filter(find, chosen.languages)))


def _expanded(pattern: str) -> list[str]:
    """Square brackets are common in names, and are no wildcards on Windows."""
    is_pattern = "*" in pattern or "?" in pattern
    return (is_pattern and sorted(glob.glob(pattern.replace("[", "[[]")))) or [pattern]  # noqa: PTH207


def _jobs(names: Sequence[str]) -> Iterator[_Job]:
    from askew.codes import find_codes
    from askew.files import UnreadableFile, open_pictures

    def job(name: str, picture: "Picture") -> _Job:
        return _Job(name, picture, find_codes(picture.pixels))

    for name in names:
        try:
            if name == "-" and (sys.stdin is None or sys.stdin.isatty()):
                raise UnreadableFile("No picture was piped in.")
            yield from map(partial(job, name), open_pictures(sys.stdin.buffer if name == "-" else name))
        except UnreadableFile as error:
            yield _Job(name, error=str(error))


def _do(reader: "Reader", thorough: bool, report: "Report", aloud: "Aloud | None", job: _Job) -> bool:
    """Whether it succeeded."""
    error = job.error
    if job.picture:
        try:
            page = _read(reader, thorough, aloud, job, job.picture)
        except Exception as fault:  # A damaged pack, no memory left or a fault of ours: the other files may still read.
            error = f"Reading page {job.picture.number} failed: {str(fault).strip() or type(fault).__name__}"
        else:
            report.page(job.name, page, job.picture.count)
    if error:
        report.error(job.name, error)
        if aloud:
            aloud.error(job.name, error)
    return not error


def _read(reader: "Reader", thorough: bool, aloud: "Aloud | None", job: _Job, picture: "Picture") -> "Page":
    if aloud:
        reading = reader.stream(picture.pixels, thorough=thorough)
        aloud.follow(job.name, picture, reading)
        page = replace(reading.page(), codes=job.codes)
        aloud.conclude(page)
    else:
        page = replace(reader.read(picture.pixels, thorough=thorough), codes=job.codes)
    return picture.place(page)
