"""Pictures for timing, of kinds and sizes that nothing was tuned to."""

import textwrap
from itertools import cycle
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

_TURN = 37


def _page(width: int, height: int, size: int, columns: int = 1, ground: str = "white") -> Image.Image:
    image, font = Image.new("RGB", (width, height), ground), ImageFont.truetype("DejaVuSans.ttf", size)
    paragraphs = (" ".join(each.split()) for topic in topics.values() for each in topic.split("\n\n"))
    letters = int((width / columns - 4 * size) / (0.53 * size))
    lines = cycle(line for each in paragraphs if each[:1].isupper() for line in [*textwrap.wrap(each, letters), ""])
    for column in range(columns):
        for y in range(size, height - 2 * size + 1, round(size * 1.5)):
            ImageDraw.Draw(image).text((size + column * width // columns, y), next(lines), "#202020", font)
    return image


def _photo(evaluation: Path) -> Image.Image:
    source = Image.open(sorted((evaluation / "no-text").glob("*.jpg"))[0]).convert("RGB")
    grain = np.random.default_rng(0).normal(0, 3, (3000, 4000, 1)).astype(np.float32)
    photo = Image.fromarray((np.asarray(ImageOps.fit(source, (4000, 3000))) + grain).clip(0, 255).astype(np.uint8))
    photo.paste(_page(2400, 900, 110, ground="#f0e6b4"), (800, 1000))
    return photo


def write_samples(evaluation: Path, folder: Path) -> dict[str, Path]:
    """Each upright, and then turned."""
    pictures = {
        "tooltip": (_page(320, 42, 13, ground="#ffffe1"), "png"),
        "dialog": (_page(520, 200, 14, ground="#f0f0f0"), "png"),
        "full-HD page": (_page(1920, 1080, 16, 2), "png"),
        "dense 4K screen": (_page(3840, 2160, 14, 4), "png"),
        "12-megapixel photo": (_photo(evaluation), "jpg"),
        "300-dpi scan": (_page(2480, 3508, 44).convert("L"), "png"),
        "100-page PDF": (_page(1240, 1754, 22).convert("L"), "pdf"),
    }
    paths = {}
    for name, (image, suffix) in pictures.items():
        turned = image.rotate(
            180 if suffix == "pdf" else _TURN, Image.Resampling.BICUBIC, expand=True, fillcolor="white"
        )
        for title, picture in ((name, image), (f"{name}, turned", turned)):
            paths[title] = folder / f"{len(paths)}.{suffix}"
            more = {"save_all": True, "append_images": [picture] * 99, "resolution": 150} if suffix == "pdf" else {}
            picture.save(paths[title], **more)
    return paths
