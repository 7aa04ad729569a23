"""Loads a language's translations, ours and Qt's own."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from iris_gui.language import set_translator
from iris_gui.ui.kit.theme import RESOURCES

LANGUAGES = {"en": "English", "ja": "日本語"}
"""Each is listed under its own name, so that its readers can find it."""
_installed: list[QTranslator] = []


def use_language(code: str) -> None:
    """An empty code follows the system."""
    preferred = [code] if code else [name[:2] for name in QLocale.system().uiLanguages()]
    code = next((each for each in preferred if each in LANGUAGES), "en")
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    ours, qt = QTranslator(), QTranslator()
    if qt.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        QCoreApplication.installTranslator(qt)
        _installed.append(qt)
    if ours.load(f"iris_gui_{code}", str(RESOURCES / "translations")):
        set_translator(lambda text: ours.translate("", text) or text)
    else:
        set_translator(str)
