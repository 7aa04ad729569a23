# -*- mode: python -*-
"""Tells PyInstaller to make one folder that holds both programs, or on macOS one bundle."""

import re
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path

sys.path.append(SPECPATH)

import app_details
import app_icon
import app_licences

APP = distribution("iris-gui")
SCRIPTS = {"iris-gui": "start_window", "iris-cli": "start_command"}
WORK = Path(workpath)

# Imported by compiled modules, where PyInstaller cannot see it.
UNSEEN_MODULES = ["decimal", "uuid", "msgspec._utils", "narwhals.stable.v2"]
# Named by the dependencies, for features that the app does not use.
UNUSED_MODULES = [
    "iris_gui.resources.backbone.convert",  # it needs torch, and only remakes the weights
    *("ssl", "_ssl", "_hashlib", "readline", "curses", "tkinter", "setuptools", "pydoc_data"),
    *("onnx.reference", "onnx.backend", "numpy.f2py", "pyqtgraph.examples", "pyqtgraph.opengl"),
    *(f"PIL.{name}" for name in ("_avif", "_imagingcms", "_imagingft", "_imagingtk")),
    *(f"PySide6.Qt{name}" for name in ("DBus", "Network", "Qml", "Quick", "UiTools")),
]
UNUSED_FILES = re.compile(
    r"""
    opengl32sw | (Qt|Qt6)(Network|Qml|Quick|Pdf|VirtualKeyboard|EglF)
    | plugins/(tls|networkinformation|generic|egldeviceintegrations|styles)/
    | plugins/(xcbglintegrations|wayland-graphics-integration-client)/
    | platforms/(lib)?q(vnc|eglfs|linuxfb|minimal|vkkhr|direct2d)
    | imageformats/(?!(lib)?qsvg) | qgtk3 | virtualkeyboard
    | Qt/translations/(?!qtbase_) | PySide6/translations/(?!qtbase_)
    | onnx/backend | pyqtgraph/examples
    # Windows 10 has its own, and what stands in for them under wine must not be shipped.
    | ucrtbase | api-ms-win | (^|/)(icuuc|bcryptprimitives|mscms)\.dll
    """,
    re.VERBOSE,
)


def used(entries):
    return [each for each in entries if not UNUSED_FILES.search(Path(each[0]).as_posix())]


own_files = [file for file in APP.files if file.parts[0] == "iris_gui" and file.suffix != ".pyc"]
own_modules = [
    ".".join(file.with_suffix("").parts).removesuffix(".__init__")
    for file in own_files
    if file.suffix == ".py" and file.stem != "__main__"
]
found = Analysis(
    [f"{script}.py" for script in SCRIPTS.values()],
    hiddenimports=own_modules + UNSEEN_MODULES,
    excludes=UNUSED_MODULES,
    datas=[(str(file.locate()), str(file.parent)) for file in own_files if file.suffix != ".py"],
)
if sys.platform == "linux":
    found.exclude_system_libraries()  # the package depends on them, so apt keeps them patched
binaries, data = used(found.binaries), used(found.datas)
licences = app_licences.gather([*found.pure, *binaries], WORK / "licences")
icon = app_icon.write(APP.locate_file("iris_gui/resources/icons/app.svg"), WORK)
archive = PYZ(found.pure)


def program(name):
    other_scripts = set(SCRIPTS.values()) - {SCRIPTS[name]}
    return EXE(
        archive,
        [each for each in found.scripts if each[0] not in other_scripts],
        exclude_binaries=True,
        name=name,
        console=name == "iris-cli",
        icon=icon,
        version=app_details.for_windows(APP, name) if sys.platform == "win32" else None,
        upx=False,
    )


folder = COLLECT(*map(program, SCRIPTS), binaries, data, name="iris-gui", upx=False)
if sys.platform == "darwin":
    # Through PyInstaller, since a file added later would break the bundle's seal.
    BUNDLE(
        folder,
        Tree(str(licences), prefix="licences"),
        name="iris-gui.app",
        icon=icon,
        version=APP.version,
        bundle_identifier=app_details.BUNDLE_IDENTIFIER,
        info_plist=app_details.FOR_MACOS,
    )
else:
    shutil.copytree(licences, Path(DISTPATH, "iris-gui", "licences"))
