"""The rotated region proposal network: picture to rotated line boxes."""
