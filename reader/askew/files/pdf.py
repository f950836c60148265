"""PDF pages, drawn as a viewer would show them."""

import math
import threading
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from askew.files.limits import WORKING_PIXELS, UnreadableFile, check_pages, check_pixels, cut_short
from askew.files.paging import each_page
from askew.files.picture import Picture

_PDFIUM = threading.RLock()
"""PDFium may be used by one thread at a time, even on different documents."""

# Scales are in pixels to the point.
_PRINT_SCALE = 200 / 72
_POSTER_SCALE = 2.0
_USUAL_PIXELS = 12_000_000
_BYTES_KEPT = 32_000_000
_PAGES_KEPT = 32
_TAIL = 65_536


def pictures(stream: BinaryIO, length: int, first: int) -> Iterator[Picture]:
    is_whole = _has_its_end(stream, length)
    with _PDFIUM:
        document = _open(stream, is_whole)
        count = len(document)
    pages_kept = max(1, min(_PAGES_KEPT, _BYTES_KEPT * count // length))

    def draw(index: int) -> Picture:
        nonlocal document
        with _PDFIUM:
            # An open document keeps all that it has parsed, so memory would grow with every page.
            if index and index % pages_kept == 0:
                document.close()
                document = _open(stream, is_whole)
            page = document[index]
            try:
                return _draw(page)
            finally:
                page.close()

    try:
        check_pages(count)
        yield from each_page("PDF", count, first, draw)
    finally:
        with _PDFIUM:
            document.close()
    if not is_whole:
        raise cut_short("PDF")


def _has_its_end(stream: BinaryIO, length: int) -> bool:
    """PDFium mends a file that is cut short where it can, and then draws the missing parts as blank paper."""
    stream.seek(max(0, length - _TAIL))
    _, mark, rest = stream.read().rpartition(b"%%EOF")
    return bool(mark) and b" 0 obj" not in rest


def _open(stream: BinaryIO, is_whole: bool) -> pdfium.PdfDocument:
    # A document without pages reports the error of the last one that failed, so that is made a plain one.
    raw.FPDF_LoadMemDocument(b"-", 1, None)
    try:
        document = pdfium.PdfDocument(stream)
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            cause = "is protected by a password. Open it in a PDF viewer and read that window"
        elif error.err_code == raw.FPDF_ERR_SECURITY:
            cause = "is locked by a certificate or by copy protection"
        elif not is_whole:
            raise cut_short("PDF") from error
        else:
            cause = "is damaged or has no pages"
        raise UnreadableFile(f"The PDF file {cause}.") from error
    document.init_forms()  # Or what was typed into a form is not drawn.
    return document


def _draw(page: pdfium.PdfPage) -> Picture:
    page_width, page_height = page.get_size()
    scale = _scale(page, page_width * page_height)
    width, height = max(1, round(page_width * scale)), max(1, round(page_height * scale))
    check_pixels((width, height))
    pixels = np.full((height, width, 3), 255, np.uint8)
    # Drawn at a size in whole pixels, so that a scan is copied rather than resampled.
    bitmap = raw.FPDFBitmap_CreateEx(width, height, raw.FPDFBitmap_BGR, pixels.ctypes.data, width * 3)
    try:
        placement = bitmap, page, 0, 0, width, height, 0, raw.FPDF_ANNOT
        raw.FPDF_RenderPageBitmap(*placement)
        if page.formenv:
            raw.FPDF_FFLDraw(page.formenv, *placement)
    finally:
        raw.FPDFBitmap_Destroy(bitmap)
    return Picture(pixels, (width, height))


def _scale(page: pdfium.PdfPage, area: float) -> float:
    """Enough for small print, and for the sharpest large picture on the page. A bare scan keeps its own pixels."""
    sharpest = 0.0
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = image.get_px_size()
        check_pixels((width or 1, height or 1))
        left, bottom, right, top = image.get_bounds()
        if (covered := (right - left) * (top - bottom)) > area / 20:
            sharpest = max(sharpest, math.sqrt(width * height / covered))
    is_bare_scan = (
        raw.FPDFPage_CountObjects(page) == 1
        and raw.FPDFPageObj_GetType(raw.FPDFPage_GetObject(page, 0)) == raw.FPDF_PAGEOBJ_IMAGE
        and raw.FPDFPage_GetAnnotCount(page) == 0
    )
    wanted = sharpest if sharpest and is_bare_scan else max(sharpest, _PRINT_SCALE)
    return min(wanted, max(_POSTER_SCALE, math.sqrt(_USUAL_PIXELS / area)), math.sqrt(WORKING_PIXELS / area))
