"""The small pictures that a map is made of. Nothing in them is told by colour alone."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.cards.pictures.drawing import INK, PAPER, write
from bot.cards.pictures.map_tokens import Token
from rules.core.grid.board import DoorState, Terrain

_WOUND, _UP, _DOWN, _WOOD = "#c4161c", "#ffd21f", "#9a9a9a", "#9c6420"
COLOURS = {Terrain.SOFT_COVER: "#b7d9a0", Terrain.HARD_COVER: "#bfb19b", Terrain.WALL: "#33383f"}
#         corners, turned by, colour
_SIDES = (
    (40,       0,         "#1f5fae"),
    (4,        0,         "#b3420e"),
    (4,        45,        "#17703f"),
    (5,        0,         "#7a3d9e"),
    (6,        0,         "#0b6d78"),
    (3,        0,         "#8a5a00"),
)  # fmt: skip
_FINE = 3
"""Tokens are drawn so many times too large, and then shrunk to smooth their edges."""


@lru_cache(maxsize=32)
def tile(terrain: Terrain, size: int, opacity: int) -> Image.Image:
    """Soft cover is dotted, hard cover is hatched, and a wall is solid."""
    image = Image.new("RGBA", (size, size), f"{COLOURS[terrain]}{opacity:02x}")
    draw, dot = ImageDraw.Draw(image), max(1, size / 14)
    if terrain is Terrain.SOFT_COVER:
        for at in (0.27 * size, 0.73 * size):
            draw.ellipse((at - dot, at - dot, at + dot, at + dot), "#3f7a34")
    elif terrain is Terrain.HARD_COVER:
        for offset in (-size / 2, 0, size / 2):
            draw.line((offset, size, offset + size, 0), "#6b5b45", max(1, size // 16))
    return image


@lru_cache(maxsize=8)
def star(size: int) -> Image.Image:
    image = Image.new("RGBA", (size, size))
    for turn in (0, 60):
        ImageDraw.Draw(image).regular_polygon((size / 2, size / 2, size * 0.48), 3, turn, "#f0a400")
    return image


@lru_cache(maxsize=16)
def door(state: DoorState, size: int) -> Image.Image:
    """A shut door is a panel with a handle, an open one an empty frame, and a broken one a frame with splinters."""
    image, unit = Image.new("RGBA", (size, size)), max(1, size // 8)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, size - 1, size - 1), _WOOD if state is DoorState.SHUT else PAPER, _WOOD, unit)
    if state is DoorState.SHUT:
        draw.ellipse((size - 3 * unit, size / 2 - unit, size - unit, size / 2 + unit), PAPER)
    elif state is DoorState.BROKEN:
        draw.line([(0, size), (size / 3, size / 3), (size * 2 / 3, size * 2 / 3), (size, 0)], _WOOD, unit)
    return image


def token_picture(token: Token, size: int) -> Image.Image:
    picture = _shape(token._replace(square=Token().square, label="", name="", state=""), size).copy()
    ink = INK if token.is_hidden else "white"
    height = round(size * min(0.42, 1.02 / max(1, len(token.label))))
    write(picture, (size / 2, size / 2), token.label, height, ink, 0.5)
    return picture


@lru_cache(maxsize=256)
def _shape(token: Token, size: int) -> Image.Image:
    """A ring if it is up, a bar for each degree of wound, a spot if it has markers, and a cross if it is down."""
    whole = size * _FINE
    image = Image.new("RGBA", (whole, whole))
    draw, middle, unit = ImageDraw.Draw(image), whole / 2, whole // 20
    lap, nth_side = divmod(token.side, len(_SIDES))
    (corners, turn, _), (*_, colour) = _SIDES[nth_side], _SIDES[(nth_side + lap) % len(_SIDES)]
    if token.is_up:
        draw.ellipse((0, 0, whole - 1, whole - 1), _UP, INK, unit // 2)
    radius = whole * (0.38 if corners > 6 else 0.42 if corners > 4 else 0.48)
    fill = PAPER if token.is_hidden else _DOWN if token.is_down else colour
    draw.regular_polygon((middle, middle, radius), corners, turn, fill, colour if token.is_hidden else INK, unit)
    for nth in range(token.wounds):
        draw.rectangle((unit * (2 + 8 * nth), unit * 16, unit * (10 + 8 * nth), whole - 1), _WOUND, "white", unit // 2)
    if token.is_down:
        draw.line((unit * 2, unit * 2, unit * 18, unit * 18), INK, unit)
        draw.line((unit * 2, unit * 18, unit * 18, unit * 2), INK, unit)
    elif token.markers:
        draw.ellipse((unit * 13, 0, whole - 1, unit * 7), "white", INK, unit)
        draw.ellipse((unit * 15.5, unit * 2.5, whole - unit * 2.5, unit * 4.5), INK)
    return image.reduce(_FINE)
