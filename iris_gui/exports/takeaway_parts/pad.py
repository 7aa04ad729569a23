"""The pad that takes the form's place for pictures, as handwriting.js and pad.js take it."""

from iris_gui.analysis.pictures import handwriting
from iris_gui.analysis.pictures.hand import hand_of
from iris_gui.analysis.pictures.legibility import Flaw
from iris_gui.language import tr
from iris_gui.tables.pictures import picture_format
from iris_gui.training.splitting.split import Split
from iris_gui.words.picture_words import flaw_text


def describe_pad(split: Split) -> dict[str, object] | None:
    """Return the drawing pad's data, which contains no row, or None unless rows are images."""
    if not picture_format(split.dataset):
        return None
    hand = hand_of(split)
    return {
        "hand": {
            "side": hand.form.side,
            "places": hand.form.places.tolist(),
            "paper": hand.form.paper,
            "ink": hand.form.ink,
            "height": hand.height,
            "width": hand.width,
            "pen": hand.pen,
            "centre": hand.centre,
            "mostInk": hand.most_ink.ravel().tolist(),
            "averages": hand.averages.reshape(len(hand.averages), -1).tolist(),
            "isWhole": hand.is_whole,
        },
        "rules": {
            "fineSide": handwriting.FINE_SIDE,
            "piecesAcross": handwriting.PIECES_ACROSS,
            "mostPieces": handwriting.MOST_PIECES,
            "leans": handwriting.LEANS,
            "mostSlant": handwriting.MOST_SLANT,
            "mostWidening": handwriting.MOST_WIDENING,
            "usualLength": handwriting.USUAL_LENGTH,
            "leastLength": handwriting.LEAST_LENGTH,
            "tangled": handwriting.TANGLED,
            "speck": handwriting.SPECK,
        },
        "words": {
            **{flaw.name.lower(): flaw_text(flaw) for flaw in Flaw},
            "drawHere": tr("Draw here"),
            "clear": tr("Clear"),
            "seen": tr("It sees {side} × {side} pixels").format(side=hand.form.side),
        },
    }
