"""What is remembered between launches."""

import os
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

MAX_RECENT_FILES = 8


def default_home() -> Path:
    """The folder for preferences, unsaved work and the log."""
    shared = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("IRIS_GUI_HOME") or Path(shared, "iris-gui")).absolute()


class Preferences:
    """String settings in an INI file."""

    def __init__(self, home: Path) -> None:
        self._store = QSettings(str(home / "preferences.ini"), QSettings.Format.IniFormat)

    def text(self, key: str) -> str:
        """Empty if it was never set."""
        return str(self._store.value(key, "", type=str))

    def geometry(self) -> QByteArray:
        return QByteArray.fromBase64(self.text("geometry").encode())

    def set(self, key: str, value: str | QByteArray) -> None:
        text = value if isinstance(value, str) else bytes(value.toBase64().data()).decode()
        self._store.setValue(key, text)
        self._store.sync()

    def recent_files(self) -> list[Path]:
        return [Path(line) for line in self.text("recent").split("\n") if line]

    def remember_file(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent_files()]))
        self.set("recent", "\n".join(map(str, paths[:MAX_RECENT_FILES])))
