"""Drawing a map: grid, terrain, tokens and a key. Nothing in it is told by colour alone."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from math import ceil, sqrt

from PIL import Image, ImageDraw

from bot.cards.drawing import FAINT, INK, PAPER, encoded, width_of, write
from bot.cards.map_tokens import Token
from bot.cards.romanising import romanised
from rules.core.grid.board import Board, Terrain
from rules.core.grid.squares import Square, column_name

_WIDTH, _LEAST_CELL, _LARGEST_CELL = 1_000, 10, 116
_LEAST_TOKEN, _MOST_IN_THE_KEY = 44, 12
_LINE, _RULE, _WOUND, _UP, _DOWN = "#00000024", "#00000060", "#c4161c", "#ffd21f", "#9a9a9a"
_HAZE = f"{PAPER}58"
"""Over a background, so that the grid and walls show where it is dark."""
_TERRAIN = {Terrain.SOFT_COVER: "#b7d9a0", Terrain.HARD_COVER: "#bfb19b", Terrain.WALL: "#33383f"}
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


class _Canvas:
    def __init__(self, board: Board, key_rows: int) -> None:
        self.board = board
        self.cell = max(_LEAST_CELL, min(_LARGEST_CELL, (_WIDTH - 80) // max(board.width, board.height)))
        self.text = max(26, self.cell * board.width // 38)
        self.edge = 2 * self.text
        self.right, self.bottom = self.edge + self.cell * board.width, self.edge + self.cell * board.height
        size = max(_WIDTH, self.right + self.text), self.bottom + self.text + key_rows * self.line
        self.image = Image.new("RGB", size, PAPER)
        self.draw = ImageDraw.Draw(self.image, "RGBA")

    @property
    def line(self) -> int:
        return self.text * 3 // 2

    def corner(self, square: Square) -> tuple[int, int]:
        return self.edge + self.cell * square.column, self.edge + self.cell * square.row

    def write(self, x: float, y: float, text: str, colour: str = INK, anchor: float = 0) -> None:
        write(self.image, (x, y), text, self.text, colour, anchor)

    def centre(self, picture: Image.Image, x: float, y: float) -> None:
        self.image.paste(picture, (round(x - picture.width / 2), round(y - picture.height / 2)), picture)


def drawn(board: Board, tokens: Sequence[Token], scale: str, background: bytes | None) -> bytes:
    keyed = _keyed(tokens)
    canvas = _Canvas(board, 2 + ceil(len(keyed) / _columns(keyed)))
    if background:
        size = canvas.right - canvas.edge, canvas.bottom - canvas.edge
        canvas.image.paste(Image.open(BytesIO(background)).convert("RGB").resize(size), (canvas.edge, canvas.edge))
        canvas.draw.rectangle((canvas.edge, canvas.edge, canvas.right, canvas.bottom), _HAZE)
    _terrain(canvas, opacity=150 if background else 255)
    _grid(canvas)
    _tokens(canvas, tokens)
    _key(canvas, keyed, scale)
    return encoded(canvas.image, is_photo=bool(background))


@lru_cache(maxsize=32)
def _tile(terrain: Terrain, size: int, opacity: int) -> Image.Image:
    """Soft cover is dotted, hard cover is hatched, and a wall is solid."""
    tile = Image.new("RGBA", (size, size), f"{_TERRAIN[terrain]}{opacity:02x}")
    draw, dot = ImageDraw.Draw(tile), max(1, size / 14)
    for near, far in ((0.27, 0.27), (0.73, 0.73)) if terrain is Terrain.SOFT_COVER else ():
        draw.ellipse((near * size - dot, far * size - dot, near * size + dot, far * size + dot), "#3f7a34")
    for offset in (-size / 2, 0, size / 2) if terrain is Terrain.HARD_COVER else ():
        draw.line((offset, size, offset + size, 0), "#6b5b45", max(1, size // 16))
    return tile


def _terrain(canvas: _Canvas, opacity: int) -> None:
    board, cell = canvas.board, canvas.cell
    tiles = {terrain.value: _tile(terrain, cell, 255 if terrain is Terrain.WALL else opacity) for terrain in _TERRAIN}
    for row, terrains in enumerate(board.grid[: board.height]):
        for column, terrain in enumerate(terrains[: board.width]):
            if terrain:
                canvas.image.paste(tiles[terrain], canvas.corner(Square(column, row)), tiles[terrain])
    for lamp in board.lamps:
        x, y = canvas.corner(lamp.square)
        canvas.centre(_star(max(cell, canvas.text)), x + cell / 2, y + cell / 2)


@lru_cache(maxsize=8)
def _star(size: int) -> Image.Image:
    star = Image.new("RGBA", (size, size))
    for turn in (0, 60):
        ImageDraw.Draw(star).regular_polygon((size / 2, size / 2, size * 0.48), 3, turn, "#f0a400")
    return star


def _grid(canvas: _Canvas) -> None:
    """Where not every line can have a legible name, those that do are ruled more heavily."""
    board, cell, edge = canvas.board, canvas.cell, canvas.edge
    every = next(step for step in (1, 2, 5, 10) if step * cell >= canvas.text * (1.7 if board.width > 26 else 1.15))
    for column in range(board.width + 1):
        x = edge + column * cell
        canvas.draw.line((x, edge, x, canvas.bottom), _RULE if every > 1 and column % every == 0 else _LINE)
        if column % every == 0 and column < board.width:
            canvas.write(x + cell / 2, edge - canvas.text * 0.7, column_name(column), anchor=0.5)
    for row in range(board.height + 1):
        y = edge + row * cell
        canvas.draw.line((edge, y, canvas.right, y), _RULE if every > 1 and row % every == 0 else _LINE)
        if row % every == 0 and row < board.height:
            canvas.write(edge - 6, y + cell / 2, str(row + 1), anchor=1)
    canvas.draw.rectangle((edge, edge, canvas.right, canvas.bottom), outline=INK, width=2)


def _tokens(canvas: _Canvas, tokens: Sequence[Token]) -> None:
    """Those that share a square are set side by side in it."""
    sharing, seen = Counter(token.square for token in tokens), Counter[Square]()
    for token in sorted(tokens, key=lambda each: (not each.is_down, each.is_up)):
        across = ceil(sqrt(sharing[token.square]))
        down, right = divmod(seen[token.square], across)
        seen[token.square] += 1
        size = max(_LEAST_TOKEN * canvas.text // 26, canvas.cell * 9 // 8 // across)
        step, (x, y) = max(canvas.cell / across, size * 0.6), canvas.corner(token.square)
        middle, spread = canvas.cell / 2, (across - 1) / 2
        canvas.centre(_token(token, size), x + middle + (right - spread) * step, y + middle + (down - spread) * step)


def _token(token: Token, size: int) -> Image.Image:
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


def _keyed(tokens: Sequence[Token]) -> list[tuple[Token, str]]:
    """Each token or, when there are many, each side, what the signs mean, and those that have markers."""
    few = len(tokens) <= _MOST_IN_THE_KEY
    named = [
        (each, f"{each.square} {_cut(romanised(each.name), 20)}".strip() + f": {each.state}" * bool(each.state))
        for each in tokens
        if few or each.markers
    ]
    if few:
        return named
    blanks = {each.team: Token(side=each.side) for each in tokens}
    signs = {"up": Token(is_up=True), "hurt": Token(wounds=1), "reeling": Token(wounds=2)}
    explained = [*list(blanks.items())[:_MOST_IN_THE_KEY], *signs.items()]
    return [(blank, words) for words, blank in explained] + named[:_MOST_IN_THE_KEY]


def _cut(words: str, room: int) -> str:
    return words if len(words) <= room else f"{words[: room - 2]}..."


def _columns(keyed: Sequence[object]) -> int:
    return 2 if len(keyed) > 6 else 1


def _key(canvas: _Canvas, keyed: Sequence[tuple[Token, str]], scale: str) -> None:
    text, line, board = canvas.text, canvas.line, canvas.board
    x, y = float(text), canvas.bottom + line
    laid = {terrain for terrain, _ in board.features}
    swatches = {str(each): _tile(each, text, 255) for each in _TERRAIN if each in laid}
    for name, swatch in (swatches | ({"light": _star(text)} if board.lamps else {})).items():
        canvas.centre(swatch, x + text / 2, y)
        canvas.write(x + text * 1.3, y, name, FAINT)
        x += text * 2.2 + width_of(name, text)
    canvas.write(x, y, scale, FAINT)
    rows, width = ceil(len(keyed) / _columns(keyed)), (canvas.image.width - text) / _columns(keyed)
    for nth, (token, words) in enumerate(keyed):
        x, middle = text + width * (nth // rows), y + line * (1.3 + nth % rows)
        canvas.centre(_token(token, line), x + line / 2, middle)
        room = int((width - line) / text / 0.52)
        canvas.write(x + line * 1.2, middle, _cut(romanised(words), room))
