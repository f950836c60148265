"""Saying one passage by the best route that works now. All of this runs on the speaker's thread."""

import contextlib
import time
from collections import Counter
from collections.abc import Callable, Sequence

from askew_ui.speech.casting import Casting
from askew_ui.speech.passages import Passage
from askew_ui.speech.route import NORMAL_RATE, Absent, Overruled, Preferences, Route, Style, Turn, Unavailable, no_voice
from askew_ui.speech.sentences import inert, printable, sentences

ATTEMPTS = 2
"""A route that breaks in mid-sentence is opened once more, since its service may only have been restarted."""
CHOICE_SECONDS = 1.0


class Narrator:
    def __init__(self, make_routes: Callable[[], Sequence[Route]], is_locked: Callable[[], bool]) -> None:
        self._make_routes, self._is_locked = make_routes, is_locked
        self._castings: dict[Route, Casting] = {}
        self.route: Route | None = None
        self._must_choose = True
        self._chosen_at = 0.0
        self._sounding: set[Route] = set()
        self._failures: Counter[Route] = Counter()
        self._reasons: dict[Route, str] = {}
        self._next_sentence_at: float | None = None

    def prepare(self, preferences: Preferences) -> None:
        """Choose the route anew, start its service and list its voices, while the picture is still being read."""
        self._castings = self._castings or {route: Casting(route) for route in self._make_routes()}
        self._failures.clear()
        self._must_choose = True
        with contextlib.suppress(Unavailable):
            self._castings[self._choose(preferences)].warm_up(preferences)

    def wake(self, preferences: Preferences) -> None:
        """More text has come after a rest, in which a screen reader may have started or ended."""
        if time.monotonic() - self._chosen_at > CHOICE_SECONDS:
            self.prepare(preferences)

    def say(
        self,
        passage: Passage,
        heard: int,
        utterance: int,
        preferences: Preferences,
        turn: Turn,
        reached: Callable[[int, int], None],
    ) -> None:
        """Say the text from offset `heard`. Raises Interrupted, Overruled, or Unavailable when no route is left."""

        def note(start: int, end: int) -> None:
            nonlocal heard
            heard = start
            reached(start, end)

        while True:
            route = self.route if self.route and not self._must_choose else self._choose(preferences)
            turn.check()
            self._sounding.add(route)
            try:
                if route.is_screen_reader:
                    return route.speak(printable(passage.text[heard:]).strip(), Style(), turn)
                self._castings[route].begin(utterance, preferences)
                return self._say_in_own_voice(route, passage, heard, turn, note)
            except Unavailable as reason:
                route.close()
                self._failures[route] += 1
                self._reasons[route], self._must_choose = str(reason), True

    def silence(self) -> None:
        """A screen reader is left alone unless it has been handed something of ours."""
        self._next_sentence_at = None
        while self._sounding:
            self._sounding.pop().silence()

    def close(self) -> None:
        for route in self._castings:
            route.close()

    def _choose(self, preferences: Preferences) -> Route:
        self.route, self._chosen_at = self._first_that_connects(preferences), time.monotonic()
        if self.route is None:
            raise no_voice(self._reasons.get(route, "") for route in self._castings)
        self._must_choose = False
        return self.route

    def _first_that_connects(self, preferences: Preferences) -> Route | None:
        for route in self._castings:
            if self._failures[route] < ATTEMPTS and (preferences.use_screen_reader or not route.is_screen_reader):
                try:
                    route.connect()
                    return route
                except Unavailable as reason:
                    self._failures[route] = ATTEMPTS
                    self._reasons[route] = "" if isinstance(reason, Absent) else str(reason)
        return None

    def _say_in_own_voice(
        self, route: Route, passage: Passage, heard: int, turn: Turn, reached: Callable[[int, int], None]
    ) -> None:
        text = inert(passage.text)
        for start, end, pause in sentences(text, heard):
            self._take_breath(turn)
            style, notice = self._castings[route].style_for(passage, text[start:end])
            if notice:
                turn.reached = lambda first, last: None
                route.speak(notice, self._castings[route].style_for(Passage(notice), notice)[0], turn)
            turn.reached = lambda first, last, at=start: reached(at + first, at + last)  # type: ignore[misc]
            turn.check()
            route.speak(text[start:end], style, turn)
            reached(end, end)
            self._failures.pop(route, None)
            self._next_sentence_at = time.monotonic() + pause * NORMAL_RATE / style.rate

    def _take_breath(self, turn: Turn) -> None:
        if self._next_sentence_at is not None:
            if self._is_locked():
                raise Overruled
            turn.sleep_until(self._next_sentence_at)
