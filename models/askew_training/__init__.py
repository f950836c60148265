"""Data synthesis, networks, training, export and quantisation. Not shipped."""
