"""A small bar chart."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.cards.drawing import INK, PAPER, drawable, encoded, font

_WIDTH, _ROW, _MARGIN, _TEXT = 720, 50, 16, 28
_LABELS, _FIGURES = 250, 105
_BAR, _TRACK = "#2a66b0", "#e2ddd0"


def drawn(bars: Sequence[tuple[str, float, str]]) -> bytes:
    """Each is a label, a share of the width, and its figure."""
    image = Image.new("RGB", (_WIDTH, 2 * _MARGIN + _ROW * len(bars)), PAPER)
    draw, left, right = ImageDraw.Draw(image), _MARGIN + _LABELS, _WIDTH - _MARGIN - _FIGURES
    for nth, (label, share, figure) in enumerate(bars):
        middle = _MARGIN + _ROW * nth + _ROW // 2
        draw.text((_MARGIN, middle), drawable(label), INK, font(_TEXT), anchor="lm")
        draw.rectangle((left, middle - 16, right, middle + 16), _TRACK)
        if share > 1e-12:
            draw.rectangle((left, middle - 16, left + max(2, share * (right - left)), middle + 16), _BAR)
        draw.text((_WIDTH - _MARGIN, middle), figure, INK, font(_TEXT), anchor="rm")
    return encoded(image)
