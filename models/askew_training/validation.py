"""Labelled sets from held-out fonts, text, photos and pages, on which every threshold is chosen."""

import random
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from askew.recognize.alphabet import can_write
from askew_training.synth import pictures, screens, wear
from askew_training.synth.material import Material
from askew_training.synth.paint import log_uniform
from askew_training.synth.scene import Scene, save_scenes


def _legible(scene: Scene) -> Scene:
    """Lines in scripts that need a pack are not scored."""
    read = [label for label in scene.labels if can_write(label.text)]
    return replace(
        scene,
        labels=read,
        ignored=scene.ignored + [label.quad() for label in scene.labels if not can_write(label.text)],
    )


def _small_graphic(material: Material) -> Scene:
    scene = pictures.picture(material, random.randint(160, 500), random.randint(70, 260), 8, camera=False)
    return scene.resized(random.uniform(0.8, 1))


def close_photo(material: Material) -> Scene:
    scene = pictures.picture(material, 400, 300, 4, camera=True).resized(log_uniform(1, 3.5))
    return replace(scene, pixels=wear.jpeg(scene.pixels, 85))


def _tight_crop(material: Material) -> Scene:
    while len((scene := pictures.sign(material)).labels) != 1 or len(scene.labels[0].text) > 12:
        pass
    return pictures.tightly_cropped(scene, scene.labels[0]).resized(log_uniform(1, 3))


def write_sets(material: Material, folder: Path) -> None:
    makers: dict[str, tuple[int, Callable[[], Scene]]] = {
        "screens": (16, lambda: screens.screen(material, 1200, 800)),
        "paper": (24, lambda: screens.paper(material, 600, 700)),
        "graphics": (160, lambda: _small_graphic(material)),
        "photos": (160, lambda: close_photo(material)),
        "crops": (300, lambda: _tight_crop(material)),
    }
    for name, (count, make) in makers.items():
        save_scenes([_legible(make()) for _ in range(count)], folder / name)
    save_scenes(material.pages, folder / "pages")
    save_scenes(material.street, folder / "street")
    save_scenes([Scene(photo) for photo in material.photos], folder / "no-text")
