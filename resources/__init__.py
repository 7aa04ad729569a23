"""Icons, the style sheet, translations and the take-away page."""
