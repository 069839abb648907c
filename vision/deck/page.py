"""A PDF page that takes our shapes, and paragraphs, in millimetres from the printed area's top left corner."""

import math

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from vision.deck.paragraphs import paragraph
from vision.deck.shapes import Drawing

ROUND = 1
SIZES = tuple(0.97**step for step in range(40))
"""The shares of its usual size at which text is tried, until it fits."""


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

    def write(self, text: str, x: float, y: float, width: float, points: float = 8.5, bottom: float = math.inf) -> None:
        """Set a paragraph from y downwards, in smaller type if it would pass the `bottom`."""
        for size in SIZES:
            lines, height = paragraph(text, width, points * size)
            if y + height <= bottom:
                break
        lines.drawOn(self._canvas, (self._left + x) * mm, (self._top - y - height) * mm)
