"""Our own deck: one drawing of each card, as SVG, pixels or PDF. See docs/deck.md.

Pages need only the SVG, so OpenCV and ReportLab are imported when a name that needs them is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from vision.deck.svg import card_svg, icon_svg, number_svg, program_svg, token_svg
from vision.deck.tokens import SEAT_COLOURS, SEAT_SHAPES
from vision.deck.words import caption

if TYPE_CHECKING:
    from vision.deck.pdf import deck_pdf, starter_pdf
    from vision.deck.raster import card_raster, number_raster, program_png
else:
    _HEAVY = {
        "deck_pdf": "pdf",
        "starter_pdf": "pdf",
        "card_raster": "raster",
        "number_raster": "raster",
        "program_png": "raster",
    }

    def __getattr__(name):
        if name not in _HEAVY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HEAVY[name]}"), name)


__all__ = [
    "SEAT_COLOURS",
    "SEAT_SHAPES",
    "caption",
    "card_raster",
    "card_svg",
    "deck_pdf",
    "icon_svg",
    "number_raster",
    "number_svg",
    "program_png",
    "program_svg",
    "starter_pdf",
    "token_svg",
]
