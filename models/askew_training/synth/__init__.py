"""Synthetic screens, pictures and paper, labelled to the character."""
