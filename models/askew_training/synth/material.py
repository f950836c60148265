"""Everything that synthesis draws from, split once into training and validation."""

import dataclasses
import json
import random
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path

import cv2
from fontTools.ttLib import TTFont

from askew.geometry import Pixels
from askew_training.synth.corpus import collect_corpus
from askew_training.synth.faces import HELD_OUT, Face, index_faces
from askew_training.synth.scene import Scene, load_scenes

INDEX = "index.json"
_HELD_OUT_EVERY = 12


def write_index(root: Path) -> None:
    """Index unpacked packages, so that training starts at once."""
    icon_fonts = {
        path.relative_to(root).as_posix(): [
            code for code, name in TTFont(path).getBestCmap().items() if _is_icon(code, name)
        ]
        for path in sorted((root / "icons").rglob("*.ttf"))
        if not path.is_symlink()
    }
    icons = [path for path in sorted((root / "icons").rglob("*.png")) if not path.is_symlink()]
    index = {
        "faces": [dataclasses.asdict(face) for face in index_faces(root)],
        "corpus": collect_corpus(root),
        "icon_fonts": icon_fonts,
        "icons": [p.relative_to(root).as_posix() for p in icons if "48x48" in p.parts and "mimetypes" not in p.parts],
    }
    (root / INDEX).write_text(json.dumps(index, ensure_ascii=False), "utf-8")


def _is_icon(code: int, name: str) -> bool:
    return code >= 0xE000 and not any(word in name for word in ("numeric", "format", "language", "alpha", "cc", "font"))


class Material:
    """`root` holds the indexed packages, and the labelled folders `photos`, `street` and `pages`."""

    def __init__(self, root: Path, held_out: bool = False) -> None:
        self.root, self.held_out = root, held_out
        index = json.loads((root / INDEX).read_text("utf-8"))
        self.corpus: dict[str, list[str]] = {key: self._share(texts) for key, texts in index["corpus"].items()}
        self.icon_fonts: dict[str, list[int]] = {
            path: self._share(codes) for path, codes in index["icon_fonts"].items()
        }
        self.dictionary: list[str] = index["corpus"]["words"]
        self.icons: list[str] = self._share(index["icons"])
        faces = [Face(**{**face, "path": str(root / face["path"])}) for face in index["faces"]]
        self._marked_faces = [face for face in faces if face.scripts]
        self._faces = [
            face for face in faces if "x" in face.characters and bool(HELD_OUT.match(face.family)) == held_out
        ]
        self._families = cache(self._find_families)

    def _share(self, items: list) -> list:
        return [item for n, item in enumerate(items) if (n % _HELD_OUT_EVERY == 0) == self.held_out]

    @cached_property
    def photos(self) -> list[Pixels]:
        return [cv2.imread(str(path)) for path in self._share(sorted((self.root / "photos").glob("*.jpg")))]

    @cached_property
    def street(self) -> list[Scene]:
        return self._share(load_scenes(self.root / "street"))

    @cached_property
    def pages(self) -> list[Scene]:
        return load_scenes(self.root / ("pages-held-out" if self.held_out else "pages"))

    def _find_families(self, needs: str, common: bool, fixed_width: bool) -> list[list[Face]]:
        if marked := [face for face in self._marked_faces if needs in face.scripts]:
            fitting = marked
        else:
            fitting = [face for face in self._faces if set(needs) <= set(face.characters)]
            fitting = [face for face in fitting if face.fixed_width or not fixed_width] or fitting
            fitting = [face for face in fitting if face.common or not common] or fitting
        families = defaultdict(list)
        for face in fitting:
            families[face.family].append(face)
        return list(families.values())

    def family(self, needs: str, common: bool = False, fixed_width: bool = False) -> list[Face]:
        """A random family's faces that have the given letters, or that write the script with the given code."""
        return random.choice(self._families(needs, common, fixed_width))
