"""Memes, adverts, signs and packaging: styled lettering on photos and graphics."""

import math
import random
from dataclasses import replace

import cv2
import numpy as np

from askew import geometry
from askew.geometry import Floats, Pixels
from askew.recognize.alphabet import UNREAD_SCRIPTS
from askew_training.synth import text, wear
from askew_training.synth.glyphs import Pen, any_redesign, any_variant
from askew_training.synth.material import Material
from askew_training.synth.paint import (
    any_colour,
    chance,
    flat,
    gradient,
    ink_for,
    lay,
    lay_icon,
    log_uniform,
    near,
    photo_patch,
)
from askew_training.synth.scene import Colour, Label, Scene, project, shift, turn, warp


def _pen(material: Material, topic: str, cap: float) -> Pen:
    family = material.family(text.needs_of(topic), chance(0.35))
    face = random.choices(family, [(0.35 if f.italic else 1) * (2 if f.bold else 1) for f in family])[0]
    return Pen(
        face,
        cap,
        "hinted" if cap < 12 and chance(0.3) else "grey",
        tracking=random.choices((0, random.uniform(-0.06, 0.1), random.uniform(0.1, 0.4)), (5, 4, 1.2))[0],
        stretch=random.uniform(0.6 if cap > 11 else 0.85, 1.3) if chance(0.45) else 1,
        case=random.choices(("as is", "upper", "title"), (3, 4.5, 2.5))[0],
        script=topic if topic in UNREAD_SCRIPTS else "",
        kerned=chance(0.1),
        variant=any_variant(topic),
        redesign=any_redesign() if chance(0.3) else None,
    )


def _lettering(material: Material, cap: float, width: float, lines: int) -> Scene | None:
    """A few lines as a one-channel mask."""
    topic = text.choose_topic(text.PICTURE)
    words, pen, stamps = text.words_on(material, topic), _pen(material, topic, cap), []
    is_lone = lines == 1 and chance(0.15)
    for _ in range(lines):
        most = 1 if is_lone else random.choice((1, 1, 1, 2, 2, 3, 4, 6))
        if line := pen.fill(text.lone_signs() if is_lone else words, width, most):
            stamps.append(pen.stamp(line))
        if chance(0.35):
            pen = _pen(material, topic, max(6.5, cap * random.uniform(0.5, 1.2)))
    if not stamps:
        return None
    margin, align, leading = int(cap * 0.5), random.choice((0, 0.5, 0.5, 1)), random.uniform(0.9, 1.4)
    widest = max(stamp.mask.shape[1] for stamp in stamps)
    canvas = np.zeros((2 * sum(stamp.mask.shape[0] for stamp in stamps) + 2 * margin, widest + 2 * margin), np.uint8)
    labels, y, bottom = [], margin + 0.6 * cap, 0
    for stamp in stamps:
        box_top, box_bottom = stamp.label.rails[0, :, 1]
        left, top = margin + int((widest - stamp.mask.shape[1]) * align), max(0, int(y - box_top))
        place = canvas[top : top + stamp.mask.shape[0], left : left + stamp.mask.shape[1]]
        np.maximum(place, stamp.mask, out=place)
        labels.append(stamp.label.moved(left, top))
        y, bottom = y + (box_bottom - box_top) * leading, top + stamp.mask.shape[0]
    return Scene(canvas[: bottom + margin], labels)


def _arched(mask: Scene) -> Scene:
    """Bend the lettering around a circle."""
    width, height = mask.size
    bend = random.choice((-1, -1, 1)) * min(random.uniform(0.5, 3.0) / width, 1 / height)
    middle, origin = np.array([width, height]) / 2, np.zeros(5)

    def bent(points: Floats) -> Floats:
        return geometry.along_arc(origin, bend, *np.moveaxis(points - middle, -1, 0))

    outline = bent(np.array([(x, y) for x in np.linspace(0, width, 9) for y in (0, height)]))
    low, (columns, rows) = outline.min(0), np.ptp(outline, axis=0).astype(int)
    x, y = np.meshgrid(np.arange(columns) + low[0] + 0.5, np.arange(rows) + low[1] + 0.5 + 1 / bend)
    sign = math.copysign(1, bend)
    source = np.arctan2(sign * x, sign * y) / bend + middle[0], sign * np.hypot(x, y) - 1 / bend + middle[1]
    pixels = cv2.remap(mask.pixels, *(np.float32(axis - 0.5) for axis in source), cv2.INTER_LINEAR)
    return Scene(pixels, [Label(label.text, bent(label.rails) - low, curved=True) for label in mask.labels])


def _viewpoint(size: tuple[int, int], oblique: bool, angle: float) -> Floats:
    view = np.eye(3)
    if oblique:
        view[0, :2] = random.uniform(0.65, 1), random.gauss(0, 0.1)
        view[1, 0] = random.gauss(0, 0.12)
        view[2, :2] = random.uniform(-0.35, 0.35) / size[0], random.uniform(-0.12, 0.12) / size[1]
    elif chance(0.06):
        view[0, 1] = -random.uniform(0.12, 0.35)
    return turn(angle) @ view @ shift(-size[0] / 2, -size[1] / 2)


def _grown(mask: Pixels, radius: float) -> Pixels:
    side = 2 * max(1, round(radius)) + 1
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))


def _texture(material: Material, colour: Colour, width: int, height: int) -> Pixels:
    if chance(0.55):
        return flat(colour, width, height)
    if chance(0.5):
        return gradient(colour, near(colour, 50), width, height)
    share = random.uniform(0.1, 0.4)
    return cv2.addWeighted(flat(colour, width, height), 1 - share, photo_patch(material, width, height), share, 0)


def _paint_letters(material: Material, place: Pixels, mask: Pixels, cap: float) -> None:
    rows, columns = mask.shape
    mean, spread = cv2.meanStdDev(place, mask=mask)
    ink = ink_for(mean[:, 0], min(110, 40 + 200 / cap + spread.mean()), 0.6, hue_alone=cap > 11)
    if cap > 14 and chance(0.15):
        mask = _grown(mask, cap * random.uniform(0.02, 0.06))
    elif cap > 15 and chance(0.04):
        mask = cv2.subtract(_grown(mask, cap / 14), mask)
    if cap > 9 and chance(0.7 if spread.mean() > 45 else 0.12):
        lay(place, _grown(mask, cap * random.uniform(0.03, 0.12)), ink_for(ink, 90))
    if chance(0.18):
        dx, dy = (cap * random.uniform(-0.12, 0.12) for _ in range(2))
        shadow, solid = ink_for(ink, 70, 0.8), chance(0.5)
        for step in (0.4, 0.7, 1) if solid else (1,):
            shape = mask if solid else cv2.GaussianBlur(mask, (0, 0), cap * random.uniform(0.04, 0.2))
            lay(place, shape, shadow, round(dx * step), round(dy * step))
    if cap > 14 and chance(0.08):
        worn = cv2.convertScaleAbs(wear.noise(columns, rows, cap / 8)[..., 0], alpha=2)
        mask = cv2.multiply(mask, worn, scale=1 / 255)
    lay(place, mask, _texture(material, ink, columns, rows))


def _ground(material: Material, width: int, height: int, camera: bool) -> Pixels:
    if chance(0.8 if camera else 0.35):
        return photo_patch(material, width, height)
    ground = _texture(material, any_colour(), width, height)
    for _ in range(random.randint(0, 1 + width * height // 20000)):
        x, y, side = random.randrange(width), random.randrange(height), int(log_uniform(12, 150))
        if chance(0.5):
            lay_icon(ground, material, x - side // 2, y - side // 2, side, any_colour())
        elif chance(0.5):
            lay(ground, np.full((side, side), 255, np.uint8), photo_patch(material, side, side), x, y)
        else:
            cv2.ellipse(ground, (x, y), (side * 2, side), x, 0, 360, any_colour(), random.choice((-1, 2)), cv2.LINE_AA)
    return ground


def _styled(material: Material, cap: float, width: float, camera: bool, angle: float) -> tuple[Scene, Pixels] | None:
    """Lettering as it is seen, and the shape of a plate that it could stand on."""
    arched = cap > 10 and chance(0.1)
    mask = _lettering(material, cap, width, random.choice((1, 1, 2) if arched else (1, 1, 2, 2, 3, 4)))
    if mask is None:
        return None
    if cap > 10 and chance(0.25):
        mask.pixels = wear.wobbled(mask.pixels, cap)
    mask = _arched(mask) if arched else mask
    view = _viewpoint(mask.size, camera and chance(0.7), angle)
    w, h = mask.size
    inset = 0 if arched else cap * random.uniform(0, 0.8)
    outline = project(np.array([[0, 0], [w, 0], [w, h], [0, h]]), view)
    seen = mask.fitted(view)
    plate = np.zeros((h, w), np.uint8)
    plate[int(inset) : h - int(inset), int(inset) : w - int(inset)] = 255
    return seen, warp(plate, shift(*-outline.min(0)) @ view, seen.size)


def _put(material: Material, scene: Scene, lettering: Scene, plate: Pixels, cap: float, x: int, y: int) -> None:
    columns, rows = lettering.size
    place = scene.pixels[y : y + rows, x : x + columns]
    if chance(0.7 if cv2.meanStdDev(place)[1].mean() > 35 else 0.25):
        if chance(0.3):
            lay(place, _grown(plate, 2), any_colour())
        lay(place, plate, _texture(material, any_colour(), columns, rows))
    _paint_letters(material, place, lettering.pixels, cap)
    scene.labels += [label.moved(x, y) for label in lettering.labels]


def _finished(scene: Scene, cap: float, camera: bool) -> Scene:
    if camera:
        return replace(scene, pixels=wear.photographed(scene.pixels, cap))
    return replace(scene, pixels=wear.jpeg(scene.pixels, random.randint(35, 95))) if chance(0.5) else scene


def sign(material: Material) -> Scene:
    """One piece of lettering with a little of its ground."""
    camera = chance(0.62)
    cap = log_uniform(9 if camera else 5.5, 28 if camera else 22)
    while not (styled := _styled(material, cap, cap * 22, camera, random.gauss(0, 2) * camera)):
        pass
    scene = Scene(_ground(material, *styled[0].size, camera))
    _put(material, scene, *styled, cap, 0, 0)
    return _finished(scene, cap, camera)


def tightly_cropped(scene: Scene, label: Label) -> Scene:
    """The part of a scene that just holds one line."""
    points = label.rails.reshape(-1, 2)
    height = float(np.hypot(*np.diff(label.rails[0], axis=0)[0]))
    margins = height * np.random.uniform((0, -0.1, 0, -0.15), (0.3, 0.15, 0.3, 0.1))
    left, top = (points.min(0) - margins[:2]).clip(0).astype(int).tolist()
    right, bottom = np.ceil(points.max(0) + margins[2:]).astype(int).tolist()
    return Scene(scene.pixels[top:bottom, left:right], [label.moved(-left, -top)])


def picture(material: Material, width: int, height: int, pieces: int = 7, camera: bool | None = None) -> Scene:
    """A photo or graphic with up to so many pieces of lettering."""
    camera = chance(0.6) if camera is None else camera
    scene, taken, smallest = Scene(_ground(material, width, height, camera)), np.zeros((height, width), bool), 20.0
    for cap in sorted((log_uniform(7 if camera else 6, 48) for _ in range(pieces)), reverse=True):
        angle = random.uniform(-90, 90) if chance(0.06) else random.gauss(0, 4) * camera
        if not (styled := _styled(material, cap, width * random.uniform(0.5, 0.9), camera, angle)):
            continue
        columns, rows = styled[0].size
        for _ in range(12 * (columns < width and rows < height)):
            x, y = random.randrange(width - columns), random.randrange(height - rows)
            if not taken[y : y + rows, x : x + columns].any():
                _put(material, scene, *styled, cap, x, y)
                taken[y : y + rows, x : x + columns], smallest = True, min(smallest, cap)
                break
    return _finished(scene, smallest, camera)
