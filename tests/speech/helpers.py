from askew.results import Block, Line, Span, Word
from askew_ui.speech import Speaker
from askew_ui.speech.prism_routes import Library
from rig.sandbox import PATIENCE

QUAD = ((0, 0), (1, 0), (1, 1), (0, 1))
LONG = "The quick brown fox jumps over the lazy dog and keeps running through the forest. " * 50


def block(*rows, kind="paragraph", doubts=None):
    """Printed lines, joined as the layout joins them."""
    text, spans, lines = "", [], []
    for row in rows:
        words = [Word(part, 1.0, QUAD, (doubts or {}).get(part, ())) for part in row.split()]
        lines.append(Line(row, 1.0, QUAD, tuple(words)))
        for index, word in enumerate(words):
            if text and spans[-1].word.text[-1] != "-":
                text += " " if kind != "table" else "\t" if index else "\n"
            spans.append(Span(len(text), len(text := text + word.text.removesuffix("-")), word))
    return Block(kind, tuple(lines), text, tuple(spans))


class Listener(Speaker):
    """A speaker that keeps what it reports."""

    def __init__(self, preferences=None, **options):
        self.progress, self.finished, self.problems = [], [], []
        reports = {"on_progress": self.progress.append, "on_finished": self.finished.append}
        super().__init__(preferences, **reports | {"on_problem": self.problems.append} | options)

    def tell(self, what):
        number = self.say(what)
        assert self.wait(PATIENCE)
        return number


def library_of(**backends):
    """The real prismatoid, with backends written in Python where a system's own cannot run here."""
    import prism

    builder = prism.RegistryBuilder()
    for name, backend in backends.items():
        builder.add_backend(name, backend)
    return Library(builder.freeze())
