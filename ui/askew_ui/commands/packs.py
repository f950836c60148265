"""`askew packs`: list, install and remove language packs."""

import argparse
import sys

from askew.languages import LANGUAGES, find
from askew_models.packs import PACKS, Pack, PackError, Store

_PERCENT_A_REPORT = 25


def run(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    store = Store()
    try:
        if options.action == "install":
            _install(store, _named(options.name), options.source)
        elif options.action == "remove":
            _remove(store, _named(options.name))
        else:
            for pack in PACKS.values():
                state = "Installed" if store.is_installed(pack) else f"Not installed, {pack.megabytes} MB"
                print(f"{pack.name}: {pack.title}. {state}.")
    except PackError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("askew packs", description="Packs read the scripts that are not built in.")
    actions = parser.add_subparsers(dest="action")
    actions.add_parser("list", help="say which packs there are, and which are installed")
    install = actions.add_parser("install", help="download a pack from Hugging Face, or copy it from a folder")
    remove = actions.add_parser("remove", help="delete an installed pack")
    for action in (install, remove):
        action.add_argument("name", metavar="NAME", help=f"{', '.join(PACKS)}; or a language, such as Hindi or hi")
    install.add_argument("--from", dest="source", metavar="FOLDER", help="a folder that holds the pack's repositories")
    return parser


def _named(name: str) -> Pack:
    if pack := PACKS.get(name.lower()):
        return pack
    language = next((one for one in LANGUAGES.values() if one.name.lower() == name.lower()), find(name))
    if language is None:
        raise PackError(f"There is no pack named {name}. The packs are {', '.join(PACKS)}.")
    if language.pack is None:
        raise PackError(f"{language.name} is built in and needs no pack.")
    return language.pack


def _install(store: Store, pack: Pack, source: str | None) -> None:
    reported = 0

    def report(received: int, total: int) -> None:
        # A few whole lines: a screen reader would read a redrawn progress bar out again and again.
        nonlocal reported
        percent = 100 * received // total // _PERCENT_A_REPORT * _PERCENT_A_REPORT
        if reported < percent < 100:
            reported = percent
            print(f"{percent} percent.", flush=True)

    if source is None:
        print(f"Downloading the {pack.name} pack, {pack.megabytes} MB, from Hugging Face.", flush=True)
    store.install(pack, source, progress=report)
    print(f"The {pack.name} pack is installed. It reads {pack.title}.")


def _remove(store: Store, pack: Pack) -> None:
    was_installed = store.is_installed(pack)
    store.remove(pack)
    print(f"The {pack.name} pack {'is removed' if was_installed else 'was not installed'}.")
