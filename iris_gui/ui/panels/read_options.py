"""Controls that overrule how a file is read."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from iris_gui.language import tr
from iris_gui.tables.reading.delimited import SPACES
from iris_gui.tables.table import ReadOptions, Table
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import hbox
from iris_gui.ui.kit.text import captioned

_ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp932": "Shift JIS (日本語)",
    "euc_jp": "EUC-JP (日本語)",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1254": "Windows-1254",
    "gb18030": "GB 18030",
    "cp950": "Big5",
    "cp949": "EUC-KR",
    "mac_roman": "Mac Roman",
}


class ReadOptionsPanel(QWidget):
    """A combo box for each of the `ReadOptions`."""

    chosen = Signal(ReadOptions)

    def __init__(self, prefix: str = "") -> None:
        super().__init__()
        self._options = ReadOptions()
        separators = {
            ",": tr("Comma"),
            ";": tr("Semicolon"),
            "\t": tr("Tab"),
            SPACES: tr("Spaces"),
            "|": "|",
        }
        choices: dict[str, tuple[str, dict[Any, str]]] = {
            "sheet": (tr("Sheet"), {}),
            "header": (tr("Header"), {True: tr("yes"), False: tr("no")}),
            "transposed": (tr("Samples"), {False: tr("in rows"), True: tr("in columns")}),
            "separator": (tr("Separator"), separators),
            "decimal": (tr("Decimal mark"), {".": "1.5", ",": "1,5"}),
            "encoding": (tr("Encoding"), _ENCODINGS),
        }
        self._combos: dict[str, ComboBox] = {}
        self._fields: dict[str, QWidget] = {}
        for name, (title, options) in choices.items():
            combo = self._combos[name] = ComboBox(prefix + name, title, 12 * (name == "sheet"))
            combo.set_options([(None, tr("Automatic")), *options.items()])
            combo.picked.connect(lambda value, name=name: self._pick(name, value))
            self._fields[name] = captioned(title, combo)
        self.setLayout(hbox(*self._fields.values()))

    def show_options(self, options: ReadOptions, table: Table | None) -> None:
        self._options = options
        sheets = table.sheets if table else ()
        self._combos["sheet"].set_options((name, name) for name in sheets)
        encodings = {options.encoding: options.encoding} if options.encoding else {}
        self._combos["encoding"].set_options(
            [(None, tr("Automatic")), *(encodings | _ENCODINGS).items()]
        )
        for name, combo in self._combos.items():
            combo.set_value(getattr(options, name))
        self._fields["sheet"].setVisible(bool(sheets))
        for name in ("separator", "encoding"):
            self._fields[name].setVisible(not sheets)

    def _pick(self, name: str, value: Any) -> None:
        # Kept here, since the next choice may come before the file has been read again.
        self._options = replace(self._options, **{name: value})
        self.chosen.emit(self._options)
