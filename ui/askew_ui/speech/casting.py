"""Choosing a language and a voice for each passage."""


class Casting:
    pass
