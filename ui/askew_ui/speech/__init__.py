"""Speech, without Qt.

    speaker = Speaker(Preferences(rate=220), on_progress=highlight, on_problem=show)
    number = speaker.say()              # silences what was being said
    for block in reader.stream(pixels):
        speaker.add(block, number)      # ignored once a newer `say` or a `stop` has come
    speaker.wait()

`Review` is the cursor that walks a result; its moves return passages to `say`.
"""

from askew_ui.speech.casting import missing_voice
from askew_ui.speech.passages import Passage, passage_of, plain_blocks, spelling
from askew_ui.speech.recording import save_audio
from askew_ui.speech.review import Review
from askew_ui.speech.route import Preferences, Unavailable, Voice
from askew_ui.speech.routes import RouteStatus, check_routes, list_voices
from askew_ui.speech.speaker import Progress, Speaker

__all__ = [
    "Passage",
    "Preferences",
    "Progress",
    "Review",
    "RouteStatus",
    "Speaker",
    "Unavailable",
    "Voice",
    "check_routes",
    "list_voices",
    "missing_voice",
    "passage_of",
    "plain_blocks",
    "save_audio",
    "spelling",
]
