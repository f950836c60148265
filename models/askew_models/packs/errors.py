"""How installing or loading a pack fails."""


class PackError(Exception):
    """Its text is a sentence for the user that names the cause."""


class Cancelled(PackError):
    def __init__(self) -> None:
        super().__init__("The installation was cancelled.")
