import numpy as np
import pytest

from askew_ui.desktop import Capture, DesktopError, Rect


@pytest.mark.parametrize("scale", [1, 1.25, 1.5, 2])
def test_a_pixel_keeps_its_place_through_a_crop_at_any_scale_left_of_the_main_monitor(scale):
    pixels = np.zeros((round(400 * scale), round(800 * scale), 3), np.uint8)
    pixels[round(120 * scale), round(240 * scale)] = 255
    part = Capture(pixels, Rect(-800, -100, 800, 400)).within(Rect(-600, 0, 200, 100))
    ((y, x),) = np.argwhere(part.pixels[..., 0])
    assert part.to_screen((x, y)) == (-560, 20)
    assert part.to_picture((-560, 20)) == (x, y)


def test_a_crop_beside_the_picture_is_refused(pixels):
    with pytest.raises(DesktopError, match="empty"):
        Capture(pixels, Rect(0, 0, 360, 240)).crop(Rect(400, 0, 10, 10))


def test_one_dim_word_on_black_is_not_a_black_capture():
    capture = Capture(np.zeros((200, 200, 3), np.uint8), Rect(0, 0, 200, 200))
    assert capture.is_black
    capture.pixels[70:80, 70:90] = 20
    assert not capture.is_black
