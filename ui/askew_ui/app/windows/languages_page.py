"""Settings for languages and their packs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from askew.languages import LANGUAGES
from askew_models.packs import PACKS, Pack
from askew_ui.app.windows import questions
from askew_ui.app.windows.fields import Form, set_choices
from askew_ui.app.windows.status import PackProgress
from askew_ui.i18n import tr

if TYPE_CHECKING:
    from askew_ui.app.windows.stage import Stage

_CODE = Qt.ItemDataRole.UserRole


class LanguagesPage(Form):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.core.config)
        self._stage, self._packs = stage, stage.packs
        self._list = QListWidget()
        for language in LANGUAGES.values():
            item = QListWidgetItem(tr(language.name), self._list)
            item.setData(_CODE, language.code)
            item.setCheckState(
                Qt.CheckState.Checked if language.code in self.config.languages else Qt.CheckState.Unchecked
            )
        self._list.sortItems()
        self._list.setCurrentItem(next(item for item in self._items() if item.data(_CODE) == self.config.languages[0]))
        self.add(tr("&Languages I read"), self._list)
        self._main = self.add_choice(tr("&Main language"), {})
        self._pack = self.add_choice(tr("&Pack"), {})
        self.add_buttons(
            {tr("&Download"): self._download, tr("From a &folder"): self._copy, tr("&Remove"): self._remove}
        )
        self.rows.addRow("", PackProgress(stage))
        self._list.itemChanged.connect(self._tick)
        self._main.currentIndexChanged.connect(self._choose_main)
        stage.packs.changed.connect(self._show_packs)
        self._show_main()
        self._show_packs()

    @property
    def _chosen_pack(self) -> Pack:
        return PACKS[self._pack.currentData()]

    def _items(self) -> list[QListWidgetItem]:
        return [self._list.item(row) for row in range(self._list.count())]

    def _tick(self, item: QListWidgetItem) -> None:
        code, chosen = item.data(_CODE), self.config.languages
        if item.checkState() == Qt.CheckState.Checked:
            self.config.update(languages=list(dict.fromkeys([*chosen, code])))
            if code not in chosen and (pack := LANGUAGES[code].pack) and not self._packs.store.is_installed(pack):
                self._stage.confirm_pack(pack)
        elif chosen == [code]:
            item.setCheckState(Qt.CheckState.Checked)
            self._stage.core.voice.announce(tr("One language must stay. Check another one first."))
        else:
            self.config.update(languages=[other for other in chosen if other != code])
        self._show_main()

    def _show_main(self) -> None:
        set_choices(self._main, {code: tr(LANGUAGES[code].name) for code in self.config.languages})

    def _choose_main(self) -> None:
        self.config.update(languages=list(dict.fromkeys([self._main.currentData(), *self.config.languages])))

    def _show_packs(self) -> None:
        def title(pack: Pack) -> str:
            is_installed = self._packs.store.is_installed(pack)
            return (
                f"{tr(pack.title)}, {tr('installed') if is_installed else tr('{size} MB').format(size=pack.megabytes)}"
            )

        set_choices(self._pack, {name: title(pack) for name, pack in PACKS.items()}, self._pack.currentData() or "")

    def _download(self) -> None:
        self._stage.confirm_pack(self._chosen_pack)

    def _copy(self) -> None:
        pack = self._chosen_pack
        dialog = questions.folder(
            self, tr("The folder that holds the pack"), lambda path: self._packs.install(pack, path)
        )
        self._stage.bring_forward(dialog)

    def _remove(self) -> None:
        self._packs.remove(self._chosen_pack)
