"""Picture in, ordered text out."""
