"""Material that is not ours to bundle. Whatever needs it is skipped where it is absent."""

from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
PUBLIC_FILES = SHARED / "files"
ARTICLE = SHARED / "article"
