"""PDF and TIFF, page by page."""

import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image, TiffImagePlugin

from askew.files import UnreadableFile, open_pictures
from rig.documents import bgr, encoded, lettering, pdf

PAGES = [lettering("One"), lettering("Two", (300, 120), mode="L"), lettering("Three", mode="1")]


def tiff(frames, **options):
    return encoded(frames[0], "TIFF", save_all=True, append_images=frames[1:], **options)


def until_error(data):
    numbers = []
    with pytest.raises(UnreadableFile) as raised:
        numbers.extend(picture.number for picture in open_pictures(data))
    return numbers, str(raised.value)


def ink(picture):
    return int((picture.pixels[..., 1] < 128).sum())


@pytest.mark.parametrize("options", [{}, {"compression": "tiff_lzw"}, {"big_tiff": True}])
def test_tiff_pages_of_different_sizes_and_depths(options, tmp_path):
    (tmp_path / "scan").write_bytes(tiff(PAGES, **options))
    pictures = list(open_pictures(tmp_path / "scan"))
    assert [(picture.number, picture.count) for picture in pictures] == [(1, 3), (2, 3), (3, 3)]
    assert all(np.array_equal(picture.pixels, bgr(page)) for picture, page in zip(pictures, PAGES, strict=True))


def test_a_tiffs_thumbnail_is_no_page():
    buffer = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(buffer) as writer:
        for image, subfile_type in ((PAGES[0].reduce(4), 1), (PAGES[0], 0)):
            image.save(writer, "TIFF", tiffinfo={254: subfile_type})
            writer.newFrame()
    assert [(picture.size, picture.count) for picture in open_pictures(buffer.getvalue())] == [(PAGES[0].size, 1)]


def test_a_fax_gets_square_pixels():
    (picture,) = open_pictures(encoded(PAGES[2].resize((420, 45)), "TIFF", compression="group4", dpi=(200, 100)))
    assert picture.size == (420, 45)
    assert picture.pixels.shape == (90, 420, 3)


def test_a_tiff_that_is_cut_short_gives_the_pages_it_has():
    numbers, cause = until_error(tiff(PAGES)[:-2000])
    assert numbers == [1, 2]
    assert cause.startswith("Page 3 could not be read. The TIFF file is cut short.")


def test_a_bad_page_does_not_cost_the_later_ones():
    data = pdf(["a", "b", "c"]).replace(b"6 0 R 8 0 R", b"0 0 R 8 0 R")
    assert until_error(data) == ([1, 3], "Page 2 could not be read. The PDF file is damaged or cut short.")


def test_a_pdf_without_its_end_is_not_passed_off_as_whole():
    assert "cut short" in until_error(pdf(["a", "b"])[:-30])[1]


def test_stray_bytes_around_a_pdf():
    assert len(list(open_pictures(b"\r\n" + pdf(["a", "b"]) + b"<html>" * 500))) == 2


def test_pdf_pages_come_in_order_across_reopening():
    pictures = list(open_pictures(pdf(["l" * (1 + index) for index in range(40)])))
    assert [picture.number for picture in pictures] == list(range(1, 41))
    assert list(map(ink, pictures)) == sorted(set(map(ink, pictures)))
    assert pictures[0].size == (833, 278)


@pytest.mark.parametrize("data", [tiff(PAGES), pdf(["a", "b", "c"])], ids=["TIFF", "PDF"])
def test_starting_at_a_later_page(data):
    later = list(open_pictures(data, first=2))
    assert [picture.number for picture in later] == [2, 3]
    assert np.array_equal(later[0].pixels, list(open_pictures(data))[1].pixels)


def test_a_turned_pdf_page_is_drawn_as_a_viewer_shows_it():
    assert next(open_pictures(pdf(["a"], page="/Rotate 90"))).size == (278, 833)


def test_what_was_typed_into_a_form_is_drawn():
    field = "<</Type/Annot/Subtype/Widget/FT/Tx/T(name)/V(Seven apples)/F 4/Rect[20 20 280 60]/DA(/F 18 Tf 0 g)>>"
    form = "/AcroForm<</Fields[4 0 R]/NeedAppearances true/DR<</Font<</F 3 0 R>>>>>>"
    assert ink(next(open_pictures(pdf([""], extra=[field], page="/Annots[4 0 R]", catalog=form)))) > 1000


@pytest.mark.parametrize("resolution", [72, 300])
def test_a_scan_in_a_pdf_keeps_its_own_pixels(resolution):
    scan = lettering(ink=(160, 0, 0))
    (picture,) = open_pictures(encoded(scan, "PDF", resolution=resolution, quality=95))
    assert picture.size == scan.size
    assert np.abs(picture.pixels.astype(int) - bgr(scan)).mean() < 3


def test_pdfs_on_several_threads():
    data = pdf(["Seven apples"] * 10)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: [ink(picture) for picture in open_pictures(data)], range(4)))
    assert results == [[ink(next(open_pictures(data)))] * 10] * 4


MEASURE = """
import sys
from askew.files import open_pictures
def peak(picture):
    return next(int(line.split()[1]) // 1024 for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(*map(peak, open_pictures(sys.argv[1])))
"""


def peak_megabytes(path):
    done = subprocess.run([sys.executable, "-c", MEASURE, path], capture_output=True, check=True)
    return list(map(int, done.stdout.split()))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_does_not_grow_with_the_pages(tmp_path):
    # Each page carries 100 kB that PDFium would keep.
    (tmp_path / "book.pdf").write_bytes(pdf(["a) Tj" + " " * 100_000 + "(b"] * 1000))
    peaks = peak_megabytes(tmp_path / "book.pdf")
    assert len(peaks) == 1000
    assert peaks[-1] - peaks[99] < 10


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_108_megapixel_photo_takes_little_memory(tmp_path):
    Image.new("RGB", (12_000, 9_000), "tan").save(tmp_path / "photo.jpg")
    assert peak_megabytes(tmp_path / "photo.jpg")[0] < 400
