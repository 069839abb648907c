"""A PDF page that takes our shapes, and paragraphs, in millimetres from the printed area's top left corner."""

from functools import cache
from pathlib import Path

import reportlab
from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from vision.deck.shapes import INK, Drawing

ROUND = 1


@cache
def text_font() -> str:
    """Bitstream Vera, which comes with ReportLab and is embedded, so that a print needs no installed font."""
    fonts = Path(reportlab.__file__).parent / "fonts"
    registerFont(TTFont("DeckText", str(fonts / "Vera.ttf")))
    registerFont(TTFont("DeckBold", str(fonts / "VeraBd.ttf")))
    registerFontFamily("DeckText", normal="DeckText", bold="DeckBold")
    return "DeckText"


class Page:
    def __init__(self, canvas: Canvas, left: float, top: float) -> None:
        """`left` and `top` are the printed area's corner in millimetres from the paper's bottom left, as PDF counts."""
        self._canvas, self._left, self._top = canvas, left, top

    def draw(self, drawing: Drawing) -> None:
        canvas = self._canvas
        canvas.saveState()
        canvas.transform(mm, 0, 0, -mm, self._left * mm, self._top * mm)
        canvas.setLineCap(ROUND)
        canvas.setLineJoin(ROUND)
        for shape in drawing:
            outline = canvas.beginPath()
            add = {"M": outline.moveTo, "L": outline.lineTo, "C": outline.curveTo, "Z": outline.close}
            for command, points in shape.steps:
                add[command](*(round(value, 3) for point in points for value in point))  # type: ignore[operator]
            if shape.fill:
                canvas.setFillColor(shape.fill)
            if shape.stroke:
                canvas.setStrokeColor(shape.stroke)
                canvas.setLineWidth(shape.width)
            canvas.drawPath(outline, stroke=bool(shape.stroke), fill=bool(shape.fill))
        canvas.restoreState()

    def write(self, markup: str, x: float, y: float, width: float, points: float = 8.5) -> float:
        """Set a paragraph from y downwards, and return where it ends. The markup is ours, never a user's."""
        style = ParagraphStyle(
            "deck", fontName=text_font(), fontSize=points, leading=1.3 * points, textColor=HexColor(INK)
        )
        paragraph = Paragraph(markup, style)
        bottom = y + paragraph.wrap(width * mm, 0)[1] / mm
        paragraph.drawOn(self._canvas, (self._left + x) * mm, (self._top - bottom) * mm)
        return bottom
