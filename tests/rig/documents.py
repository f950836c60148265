"""Pictures and documents made on the spot."""

import io

import numpy as np
import zxingcpp
from PIL import Image, ImageDraw, ImageFont


def lettering(text="Seven apples", size=(420, 90), height=40, ink="black", ground="white", mode="RGB", at=(12, 20)):
    try:
        font = ImageFont.truetype("DejaVuSans.ttf", height)
    except OSError:
        font = ImageFont.load_default(height)
    image = Image.new(mode, size, ground)
    ImageDraw.Draw(image).text(at, text, ink, font, spacing=height // 2)
    return image


def encoded(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def bgr(image):
    return np.asarray(image.convert("RGB"))[..., ::-1].copy()


def symbol(text, kind="QRCode", module=3):
    code = zxingcpp.create_barcode(text, getattr(zxingcpp.BarcodeFormat, kind))
    return Image.fromarray(np.pad(zxingcpp.write_barcode_to_image(code, scale=module), 4 * module, constant_values=255))


def pdf(texts, size=(300, 100), page="", catalog="", trailer="", extra=()):
    """One page of Helvetica for each text. The `extra` objects are numbered from 4."""
    first = 4 + len(extra)
    kids = " ".join(f"{first + 2 * index} 0 R" for index in range(len(texts)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        f"<</Type/Pages/Count {len(texts)}/Kids[{kids}]/MediaBox[0 0 {size[0]} {size[1]}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        *extra,
    ]
    for text in texts:
        content = f"BT /F 18 Tf 20 {size[1] - 40} Td ({text}) Tj ET"
        objects.append(
            f"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R{page}>>"
        )
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
    body, table = io.StringIO(), []
    body.write("%PDF-1.4\n")
    for number, content in enumerate(objects, 1):
        table.append(f"{body.tell():010} 00000 n \n")
        body.write(f"{number} 0 obj\n{content}\nendobj\n")
    start, count = body.tell(), len(objects) + 1
    body.write(f"xref\n0 {count}\n0000000000 65535 f \n{''.join(table)}")
    body.write(f"trailer\n<</Size {count}/Root 1 0 R{trailer}>>\nstartxref\n{start}\n%%EOF\n")
    return body.getvalue().encode()


def locked_pdf():
    """Its password check is one that the empty password fails."""
    lock = f"<</Filter/Standard/V 1/R 2/P -4/O<{'12' * 32}>/U<{'34' * 32}>>>"
    return pdf(["Secret"], extra=[lock], trailer="/Encrypt 4 0 R/ID[<00><00>]")
