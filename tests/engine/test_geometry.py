"""Rotated boxes against analytic cases and against Shapely."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import affinity
from shapely import box as rectangle

from askew import geometry
from askew.detect import anchors, nms
from askew.detect.linking import components, link
from askew.recognize import crops

seeded = settings(derandomize=True, deadline=None, max_examples=150)
boxes = st.tuples(
    st.floats(-50, 50), st.floats(-50, 50), st.floats(2, 200), st.floats(2, 60), st.floats(-179, 179)
).map(np.array)


def polygon(box):
    x, y, w, h, angle = box
    return affinity.rotate(rectangle(x - w / 2, y - h / 2, x + w / 2, y + h / 2), -angle)


def test_text_at_90_degrees_starts_at_the_bottom():
    assert geometry.corners(np.array([0, 0, 10, 2, 90])) == pytest.approx(
        np.array([[-1, 5], [-1, -5], [1, -5], [1, 5]])
    )


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ((0, 0, 2, 2, 0), 1),
        ((0, 0, 2, 2, 180), 1),
        ((0, 0, 2, 2, 45), 0.5**0.5),
        ((1, 0, 2, 2, 0), 1 / 3),
        ((2, 0, 2, 2, 0), 0),
        ((0, 0, 1, 1, 30), 1 / 4),
    ],
)
def test_overlap_of_known_pairs(other, expected):
    assert geometry.iou(np.array([0.0, 0, 2, 2, 0]), np.array(other, float)) == pytest.approx(expected, abs=1e-5)


def test_overlap_agrees_with_shapely():
    for a, b in np.random.default_rng(0).uniform((-40, -40, 2, 2, -180), (40, 40, 200, 60, 180), (500, 2, 5)):
        assert geometry.intersection(a, b) == pytest.approx(polygon(a).intersection(polygon(b)).area, abs=0.05)


@seeded
@given(boxes)
def test_corners_and_boxes_are_inverse(box):
    assert geometry.from_corners(geometry.corners(box)) == pytest.approx(box, abs=1e-6)


@seeded
@given(boxes, st.floats(-2.5, 2.5).filter(lambda turn: abs(turn) > 0.01), st.floats(-0.3, 0.3))
def test_three_points_give_their_arc_back(box, turn, middle):
    bend = turn / box[2]
    points = geometry.along_arc(box, bend, np.array([-0.5, middle, 0.5]) * box[2], np.zeros(3))
    found, found_bend = geometry.arc_through(*points, box[3])
    assert [*found, found_bend] == pytest.approx([*box, bend], abs=1e-5)


def test_rivals_agree_with_shapely():
    some = np.random.default_rng(1).uniform((0, 0, 10, 8, -180), (400, 400, 150, 30, 180), (120, 5))
    shapes = [polygon(box) for box in some]
    expected = [
        [m for m, b in enumerate(shapes) if m != n and a.intersection(b).area > nms.LIMIT * min(a.area, b.area)]
        for n, a in enumerate(shapes)
    ]
    assert sum(map(len, expected)) > 20
    assert [sorted(each) for each in nms.rivals(some, nms.overlaps(some, np.zeros(len(some))))] == expected


@pytest.mark.parametrize(
    ("second", "ranks", "kept"),
    [
        ((2, 1, 100, 20, 30), (0.9, 0.8), [0]),
        ((0, 0, 100, 20, 120), (0.9, 0.8), [0, 1]),
        ((0, 0, 10, 8, 30), (0.9, 0.95), [0]),
        ((0, 0, 10, 8, 30), (0.3, 0.95), [1]),
    ],
    ids=["twin", "crossing", "speck inside a line", "line inside a doubtful blob"],
)
def test_suppression(second, ranks, kept):
    pair = np.array([(0, 0, 100, 20, 30), second], float)
    assert nms.suppress(pair, nms.overlaps(pair, np.zeros(2)), np.array(ranks)) == kept


@pytest.mark.parametrize(("rank", "stands"), [(0.5, False), (0.9, True)])
def test_only_a_convincing_box_stands_across_a_paragraph(rank, stands):
    some = np.array([*((0, 25 * n, 400, 20, 0) for n in range(8)), (0, 90, 200, 30, 90)], float)
    assert (8 in nms.suppress(some, nms.overlaps(some, np.zeros(9)), np.array([0.95] * 8 + [rank]))) == stands


def test_components_of_a_shuffled_chain():
    order = np.random.default_rng(2).permutation(1000)
    cut = np.arange(999) != 399
    part = components(1000, order[:-1][cut], order[1:][cut])[order]
    assert (len(set(part[:400])), len(set(part[400:])), len(set(part))) == (1, 1, 2)


@pytest.mark.parametrize("angle", [0, 17, 45, 90, -60])
def test_two_close_lines_are_linked_apart(angle):
    along, down = geometry.axes(angle)
    truth = np.array([[*(np.array([200, 200]) + down * 14 * n), 240, 12, angle] for n in (0, 1)])
    centres, proposals = [], []
    for centre in anchors.cell_centres(np.arange(2500), 50):
        for box in truth:
            x, y = (centre - box[:2]) @ along, (centre - box[:2]) @ down
            if abs(x) < 120 and abs(y) < 4.3:
                start, end = max(-120, x - 24), min(120, x + 24)
                centres.append(centre)
                proposals.append([*(box[:2] + along * (start + end) / 2), end - start, 12, angle])
    found = link(np.array(centres), np.array(proposals), np.ones(len(centres)), np.zeros(len(centres)))
    assert len(found) == 2
    assert all(max(geometry.iou(box, other) for other in found.boxes) > 0.99 for box in truth)


@pytest.mark.parametrize("quarters", range(4))
def test_a_cut_at_a_right_angle_is_exact(quarters):
    pixels = np.random.default_rng(3).integers(0, 256, (10, 30, 3), np.uint8)
    lying = np.ascontiguousarray(np.rot90(pixels, quarters))
    box = np.array([lying.shape[1] / 2, lying.shape[0] / 2, 30, 10, 90 * quarters])
    assert np.array_equal(crops.cut(lying, box, 30, 10), pixels)


def test_a_cut_across_the_border_is_padded_and_not_clipped():
    pixels = np.random.default_rng(4).integers(0, 256, (10, 30, 3), np.uint8)
    crop = crops.cut(pixels, np.array([0, 5, 20, 10, 0]), 20, 10)
    assert np.array_equal(crop, np.pad(pixels[:, :10], ((0, 0), (10, 0), (0, 0)), "edge"))
