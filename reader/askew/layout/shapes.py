"""Upright boxes, and the ways to cluster them. Every threshold in this package is in line heights."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import attrgetter

MAX_LEADING = 1.0
"""The widest gap between two lines of one paragraph."""
PROSE_WIDTH = 8.0
"""About three words. Text is seldom wrapped any narrower."""
LONG_WORD = 5.0
_CORE = 0.38
"""Half the height that a box surely fills. Tight lines and noisy boxes overlap outside it."""

by_left, by_top, by_width = attrgetter("left"), attrgetter("top"), attrgetter("width")


class Box:
    """One detected line, in a frame where it is level and reads from the left."""

    __slots__ = ("bottom", "index", "left", "right", "size", "top", "width", "y")

    def __init__(self, index: int, x: float, y: float, width: float, size: float) -> None:
        self.index, self.y, self.width, self.size = index, y, width, size
        self.left, self.right = x - width / 2, x + width / 2
        self.top, self.bottom = y - size / 2, y + size / 2


class Cluster:
    """Boxes that belong together: a line, a strip, a cell or a column. `y` and `size` are its widest box's."""

    __slots__ = ("bottom", "boxes", "left", "right", "size", "top", "width", "y")

    def __init__(self, boxes: list[Box]) -> None:
        widest = boxes[0]
        left, right, top, bottom = widest.left, widest.right, widest.top, widest.bottom
        # This is the hottest loop of the package, and comparisons beat min and max threefold.
        for box in boxes[1:]:
            left = box.left if box.left < left else left
            right = box.right if box.right > right else right
            top = box.top if box.top < top else top
            bottom = box.bottom if box.bottom > bottom else bottom
            widest = box if box.width > widest.width else widest
        self.boxes, self.y, self.size = boxes, widest.y, widest.size
        self.left, self.right, self.top, self.bottom, self.width = left, right, top, bottom, right - left


def boxes_of(clusters: Iterable[Cluster]) -> list[Box]:
    return [box for cluster in clusters for box in cluster.boxes]


def quantile(values: Iterable[float], share: float = 0.5) -> float:
    """Zero when there are no values."""
    ordered = sorted(values)
    return ordered[int(share * len(ordered))] if ordered else 0.0


def type_size(shapes: Iterable[Box | Cluster]) -> float:
    return quantile([shape.size for shape in shapes])


def gaps(clusters: Sequence[Cluster]) -> list[float]:
    """The white space under each cluster but the last."""
    return [below.top - above.bottom for above, below in pairwise(clusters)]


def same_size(a: float, b: float, tolerance: float = 1.35) -> bool:
    return a < tolerance * b and b < tolerance * a


def strips(boxes: Iterable[Box]) -> list[Cluster]:
    """Cut wherever a level ruler fits between the boxes. Each strip's boxes stand from the left."""
    found: list[list[Box]] = []
    reach = float("-inf")
    for box in sorted(boxes, key=lambda box: box.y - _CORE * box.size):
        core = _CORE * box.size
        if box.y - core > reach:
            found.append([box])
        else:
            found[-1].append(box)
        if box.y + core > reach:
            reach = box.y + core
    return [Cluster(sorted(strip, key=by_left)) for strip in found]


def columns(boxes: Iterable[Box], min_gap: float) -> list[Cluster]:
    """Cut wherever an upright ruler `min_gap` wide fits between the boxes."""
    found: list[list[Box]] = []
    reach = float("-inf")
    for box in sorted(boxes, key=by_left):
        if box.left - reach > min_gap:
            found.append([box])
        else:
            found[-1].append(box)
        if box.right > reach:
            reach = box.right
    return [Cluster(column) for column in found]


def lines(boxes: Iterable[Box]) -> list[Cluster]:
    """The boxes that stand side by side, from the top. Each line's boxes stand from the left."""
    found: list[list[Box]] = []
    for box in sorted(boxes, key=by_top):
        if not (found and _join_line(found[-1], box)):
            found.append([box])
    return [Cluster(line) for line in found]


def _join_line(line: list[Box], box: Box) -> bool:
    # Only the neighbours are asked, so that a line may bend.
    at = bisect(line, box.left, key=by_left)
    level = False
    for other in line[max(at - 1, 0) : at + 1]:
        if abs(other.y - box.y) < 0.55 * max(other.size, box.size):
            level = True
        elif not level and other is line[-1]:
            return False
        shared = min(other.right, box.right) - max(other.left, box.left)
        if shared > min(box.size, other.size, 0.5 * box.width, 0.5 * other.width):
            return False
    if level:
        line.insert(at, box)
    return level


def stacks(column: Sequence[Cluster]) -> list[list[Cluster]]:
    """Cut a column of lines where the type changes size or the spacing opens up."""
    pairs = list(pairwise(column))
    # Centres are steadier than edges, so spacing is judged by the pitch.
    pitches = [below.y - above.y for above, below in pairs]
    found = [[line] for line in column[:1]]
    usual = type_size(column)
    tightest = quantile([pitch for pitch in pitches if pitch > 0.8 * usual], 0.15)
    for n, (above, below) in enumerate(pairs):
        size = (above.size + below.size) / 2
        nearby = min(pitches[max(n - 1, 0) : n + 2])
        spacing = max(min(nearby, tightest * max(1.0, size / usual)), size)
        if (
            pitches[n] < min(spacing + 0.3 * size, (1 + MAX_LEADING) * size)
            and (same_size(above.size, below.size) or _between_equals(pitches, n, above, below))
            and min(above.right, below.right) > max(above.left, below.left)
        ):
            found[-1].append(below)
        else:
            found.append([below])
    return found


def _between_equals(pitches: list[float], n: int, above: Cluster, below: Cluster) -> bool:
    """Whether a change of size is only noise: the upper line is as long as the lower, and the pitch is steady."""
    steady = any(abs(pitches[n] - pitch) < 0.1 * pitch for pitch in pitches[max(n - 1, 0) : n] + pitches[n + 1 : n + 2])
    return steady and same_size(above.size, below.size, 1.6) and above.width > 0.8 * below.width


def is_full(line: Cluster, measure: float) -> bool:
    """Whether a line may have been wrapped because it ran out of room."""
    return line.width > max(0.55 * measure, min(0.85 * measure, measure - LONG_WORD * line.size))


def paragraphs(stack: Sequence[Cluster]) -> list[list[Cluster]]:
    """Cut a stack after each line that is too short to have been wrapped."""
    measure = max(line.width for line in stack)
    wide = measure > PROSE_WIDTH * stack[0].size
    found = [[stack[0]]]
    for above, below in pairwise(stack):
        if wide and is_full(above, measure):
            found[-1].append(below)
        else:
            found.append([below])
    return found
