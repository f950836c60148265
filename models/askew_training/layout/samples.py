"""Labelled pages as a detector would give them: merged into lines, cropped, combined, noisy and turned."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from numpy.random import Generator

from askew.geometry import Floats, axes

Item = dict[str, Any]

NOISE = np.array([0.1, 0.06, 0.15, 0.08, 8.0])
"""Standard deviations: of x, y, width and height in line heights, and of the angle in degrees for a square box."""
X, Y, WIDTH, HEIGHT, ANGLE, PASSAGE, ROW, BLOCK, ROLE = range(9)
"""The columns of a page, whose rows stand in reading order. A stray box that is no text has a negative role."""


def labelled_pages(folder: Path) -> Iterator[Item]:
    with (folder / "labels.jsonl").open(encoding="utf-8") as rows:
        yield from map(json.loads, rows)


def segments(words: list[Item], widest_gap: float = 1) -> list[Item]:
    """Upright labels merged as the detector merges them: along one line, over gaps of up to about one height."""
    runs: list[list[Item]] = []
    for word in words:
        (left, top), _, (_, bottom), _ = word["quad"]
        if runs:
            (_, over), _, (end, under), _ = runs[-1][-1]["quad"]
            height = under - over
            if abs(top + bottom - over - under) < 0.6 * height and -0.3 * height < left - end < widest_gap * height:
                runs[-1].append(word)
                continue
        runs.append([word])
    return [{**run[0], "text": " ".join(word["text"] for word in run), "box": _box(run)} for run in runs]


def _box(run: list[Item]) -> list[float]:
    left, right = run[0]["quad"][0][0], run[-1]["quad"][2][0]
    top, bottom = (median(word["quad"][corner][1] for word in run) for corner in (0, 2))
    return [(left + right) / 2, (top + bottom) / 2, max(right - left, 1), max(bottom - top, 1), 0]


def disturb(boxes: Floats, rng: Generator, noise: float | Floats, angle: float) -> Floats:
    errors = rng.normal(0, noise * NOISE, boxes.shape)
    errors[:, :ANGLE] *= boxes[:, [HEIGHT]]
    errors[:, ANGLE] /= np.clip(boxes[:, WIDTH] / boxes[:, HEIGHT], 1, 40)
    boxes = boxes + errors
    boxes[:, WIDTH:ANGLE] = np.maximum(boxes[:, WIDTH:ANGLE], 1)
    boxes[:, :WIDTH] = boxes[:, :WIDTH] @ np.stack(axes(angle))
    boxes[:, ANGLE] += angle
    return boxes


def variant(pages: list[Floats], sidebars: list[Floats], rng: Generator) -> Floats:
    """One way in which a page may reach the reader, at times with a sidebar, or another page beside or under it."""

    def one_of(choices: list[Floats]) -> Floats:
        return _crop(choices[rng.integers(len(choices))], rng)

    page, company = one_of(pages), rng.random()
    if company < 0.15:
        page = _combine(page, one_of(pages), rng.choice([X, Y]), rng)
    elif company < 0.33:
        page = _combine(one_of(sidebars), page, X, rng)
    elif company < 0.37:
        page = _combine(page, one_of(sidebars), X, rng)
    for chance, mishap in ((0.2, _miss), (0.2, _split), (0.3, _run_together), (0.15, _add_strays), (0.15, _curl)):
        if rng.random() < chance:
            page = mishap(page.copy(), rng)
    noise = rng.choice([0.05, 0.5, 1, 1.3]) * rng.uniform(0.6, 1.4, len(NOISE))
    return np.hstack([disturb(page[:, :PASSAGE], rng, noise, 0), page[:, PASSAGE:]])


def _extent(page: Floats, axis: int) -> tuple[Floats, Floats]:
    return page[:, axis] - page[:, axis + 2] / 2, page[:, axis] + page[:, axis + 2] / 2


def _with_ends(page: Floats, left: Floats, right: Floats) -> Floats:
    return np.column_stack([(left + right) / 2, page[:, Y], right - left, page[:, HEIGHT:]])


def _crop(page: Floats, rng: Generator) -> Floats:
    if rng.random() < 0.4 or len(page) > 250:
        page = page[np.abs(page[:, Y] - rng.choice(page[:, Y])) < rng.uniform(4, 28) * np.median(page[:, HEIGHT])]
    if rng.random() < 0.06:
        left, right = _extent(page, X)
        right = np.minimum(right, left.min() + rng.uniform(0.6, 0.95) * (right.max() - left.min()))
        page = _with_ends(page, left, right)[right > left]
    return page


def _combine(page: Floats, other: Floats, along: int, rng: Generator) -> Floats:
    size, other = np.median(page[:, HEIGHT]), other.copy()
    other[:, :ANGLE] *= size / np.median(other[:, HEIGHT]) * rng.choice([1, rng.uniform(0.75, 1.3)])
    other[:, PASSAGE:ROLE] += page[:, PASSAGE:ROLE].max() + 1
    across, gap = 1 - along, rng.uniform(1.5, rng.choice([4, 12]) if along == X else 5)
    other[:, along] += _extent(page, along)[1].max() - _extent(other, along)[0].min() + gap * size
    other[:, across] += _extent(page, across)[0].min() - _extent(other, across)[0].min()
    other[:, across] += rng.choice([0, rng.normal(0, 2 * size)])
    return np.vstack([page, other])


def _miss(page: Floats, rng: Generator) -> Floats:
    """Lose some boxes, bullets and lone digits above all."""
    lost = rng.random(len(page)) < np.where(page[:, WIDTH] < page[:, HEIGHT], rng.choice([0.3, 1]), 0.02)
    return page if lost.all() else page[~lost]


def _split(page: Floats, rng: Generator) -> Floats:
    split = (rng.random(len(page)) < 0.08) & (page[:, WIDTH] > 6 * page[:, HEIGHT])
    page = np.repeat(page, 1 + split, 0)
    first = np.flatnonzero(split) + np.arange(split.sum())
    left, right = _extent(page, X)
    right[first] -= rng.uniform(0.3, 0.85, len(first)) * page[first, WIDTH]
    left[first + 1] = right[first] + rng.uniform(-0.1, 1.1, len(first)) * page[first, HEIGHT]
    return _with_ends(page, left, right)


def _run_together(page: Floats, rng: Generator) -> Floats:
    """Merge two lines over a narrow gutter."""
    left, right = _extent(page, X)
    gaps, drops = (left - right[:, None]) / page[:, HEIGHT], (page[:, Y] - page[:, [Y]]) / page[:, HEIGHT]
    is_long = page[:, WIDTH] > rng.choice([0, 8, 8]) * page[:, HEIGHT]
    pairs = np.argwhere((gaps > 0) & (gaps < 2.5) & (np.abs(drops) < 0.2) & is_long & is_long[:, None])
    if not len(pairs):
        return page
    a, b = rng.choice(pairs)
    right[a] = right[b]
    return np.delete(_with_ends(page, left, right), b, 0)


def _add_strays(page: Floats, rng: Generator) -> Floats:
    """Icons that were taken for text, before lines or anywhere."""
    strays = page[rng.integers(len(page), size=rng.integers(1, 5))]
    strays[:, X] -= strays[:, WIDTH] / 2 + rng.uniform(1.5, 3) * strays[:, HEIGHT]
    if rng.random() < 0.5:
        strays[:, :WIDTH] = rng.uniform(page[:, :WIDTH].min(0), page[:, :WIDTH].max(0), (len(strays), 2))
    strays[:, WIDTH], strays[:, ROLE] = strays[:, HEIGHT] * rng.uniform(0.6, 2), -1
    return np.vstack([page, strays])


def _curl(page: Floats, rng: Generator) -> Floats:
    """Paper that does not lie flat: the ends of a row differ in height by a little more than the angles tell."""
    u, v = ((page[:, :WIDTH] - page[:, :WIDTH].mean(0)) / (np.ptp(page[:, :WIDTH], axis=0) + 1)).T
    page[:, Y] += np.median(page[:, HEIGHT]) * (rng.normal(0, 0.25, 3) @ [u, 2 * u * v, 2 * u * u])
    return page
