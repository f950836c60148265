"""Training of the small network behind reading order: `render` lays out pages, and `train` learns from them."""
