"""Settings for the voice."""

from askew.languages import LANGUAGES
from askew_ui import settings
from askew_ui.app.core import Core
from askew_ui.app.threads import Job, Problem
from askew_ui.app.windows.fields import Form, set_choices
from askew_ui.i18n import tr
from askew_ui.speech import Passage, Preferences, Speaker, Voice, list_voices, missing_voice


class SpeechPage(Form):
    def __init__(self, core: Core) -> None:
        super().__init__(core.config)
        self._core = core
        self._lane, self._previews = core.lane(), core.lane()
        self._voices: dict[str, list[Voice]] | None = None
        self._languages: list[str] = []
        self._told: set[str] = set()
        self._language = self.add_choice(tr("For &language"), {})
        self._voice = self.add_choice(tr("&Voice"), {})
        self.add_buttons({tr("&Preview"): self._preview})
        self.add_number(tr("&Rate"), "rate", settings.RATES, 10, tr(" words a minute"))
        self.add_number(tr("V&olume"), "volume", settings.VOLUMES, 5, tr(" per cent"))
        self.add_switch(tr("Speak through my &screen reader when it is running"), "use_screen_reader")
        self.add_switch(tr("&Name Askew's controls aloud when none is running"), "speak_controls")
        self._language.currentIndexChanged.connect(self._show_voices)
        self._voice.currentIndexChanged.connect(self._choose)
        core.config.changed.connect(self._show_languages)
        self._show_languages()

    def load_voices(self) -> None:
        def listed(voices: dict[str, list[Voice]]) -> None:
            if voices != self._voices:
                self._voices = voices
                self.tell_missing()
                self._show_voices()

        self._lane.start(lambda job: job.post(listed, list_voices()))

    def _show_languages(self) -> None:
        if (codes := self.config.languages) != self._languages:
            self._languages, self._told = codes, self._told & set(codes)
            self.tell_missing()
            set_choices(self._language, {code: tr(LANGUAGES[code].name) for code in codes})
            self._show_voices()

    def tell_missing(self) -> None:
        """Not before the window is active, as naming its first control would cut the message off."""
        if self._voices and self.isActiveWindow() and not self._core.voice.speaker.screen_reader:
            for code in self._languages:
                if code not in self._voices and code not in self._told:
                    self._told.add(code)
                    self._core.voice.announce(missing_voice(code))

    def _show_voices(self) -> None:
        code = self._language.currentData()
        voices = {voice.id: voice.name for voice in (self._voices or {}).get(code, ())}
        usual = tr("The usual voice") if voices or self._voices is None else tr("No voice is installed")
        set_choices(self._voice, {"": usual} | voices, self.config.now.voices.get(code, ""))

    def _choose(self) -> None:
        voices = self.config.now.voices | {self._language.currentData(): self._voice.currentData()}
        self.config.update(voices={code: voice for code, voice in voices.items() if voice})

    def _preview(self) -> None:
        """Digits are read in the voice's own language, whichever that is."""
        code, now, voice = self._language.currentData(), self.config.now, self._core.voice
        sample = Passage(f"{self._voice.currentText() if self._voice.currentData() else 'Askew'}. 1, 2, 3, 4, 5.", code)
        if not voice.speaker.screen_reader:
            voice.answer(sample)
            return

        def speak_for_once(job: Job) -> None:
            problems: list[str] = []
            speaker = Speaker(Preferences([code], now.voices, now.rate, now.volume, False), on_problem=problems.append)
            try:
                job.on_cancel(speaker.stop)
                speaker.say(sample)
                speaker.wait()
            finally:
                speaker.close()
            if problems:
                raise Problem(problems[0])

        voice.hush()
        self._previews.start(speak_for_once)
