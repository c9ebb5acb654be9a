"""Drawing a map: the squares in view with their tokens, an overview if that is not all of it, and the key."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from bot.cards.pictures import map_key
from bot.cards.pictures import map_symbols as symbols
from bot.cards.pictures.drawing import FAINT, INK, PAPER, encoded, paste_centred, width_of, write
from bot.cards.pictures.map_key import LINE, TEXT
from bot.cards.pictures.map_layout import FIELD, Layout, laid_out
from bot.cards.pictures.map_tokens import Token
from rules.core.grid.board import Area, Board, Terrain
from rules.core.grid.squares import column_name

_WIDTH, _LEFT, _TOP, _GAP = 1_000, 64, 48, 16
_OVERVIEW = 300, 160
_LINE, _RULE, _FRAME = "#00000024", "#00000060", "#c4161c"
_HAZE = f"{PAPER}58"
"""Over a background, so that the grid and walls show where it is dark."""


def drawn(board: Board, tokens: Sequence[Token], scale: str, background: bytes | None, *, whole: bool) -> bytes:
    layout = laid_out(board, tokens, whole=whole)
    field = Image.new("RGB", (FIELD + 1, layout.height + 1), PAPER)
    if background:
        _background(field, board, layout, background)
    _terrain(field, board, layout, opacity=150 if background else 255)
    every = next(each for each in (1, 2, 5, 10, 20) if each * layout.cell >= _widest_name(layout.view))
    _grid(field, layout, every)
    _tokens(field, layout)
    is_cropped = (layout.view.width, layout.view.height) != (board.width, board.height)
    below = [
        *([_overview(board, layout.view, tokens)] if is_cropped else []),
        map_key.drawn(board, tokens, scale, _WIDTH),
    ]
    top = _TOP + field.height + _GAP
    image = Image.new("RGB", (_WIDTH, top + sum(each.height for each in below) + _GAP), PAPER)
    image.paste(field, (_LEFT, _TOP))
    _coordinates(image, layout, every)
    for part in below:
        image.paste(part, (0, top))
        top += part.height
    return encoded(image, is_photo=bool(background))


def _background(field: Image.Image, board: Board, layout: Layout, jpeg: bytes) -> None:
    picture, view = Image.open(BytesIO(jpeg)).convert("RGB"), layout.view
    across, down = picture.width / board.width, picture.height / board.height
    right, bottom = min(picture.width, (view.right + 1) * across), min(picture.height, (view.bottom + 1) * down)
    size = view.width * layout.cell, view.height * layout.cell
    field.paste(picture.resize(size, box=(view.left * across, view.top * down, right, bottom)))
    ImageDraw.Draw(field, "RGBA").rectangle((0, 0, *size), _HAZE)


def _terrain(field: Image.Image, board: Board, layout: Layout, opacity: int) -> None:
    view, cell = layout.view, layout.cell
    tiles = {each.value: symbols.tile(each, cell, 255 if each is Terrain.WALL else opacity) for each in symbols.COLOURS}
    for row, terrains in enumerate(board.grid[view.top : view.bottom + 1]):
        for column, terrain in enumerate(terrains[view.left : view.right + 1]):
            if terrain:
                field.paste(tiles[terrain], (column * cell, row * cell), tiles[terrain])
    things = [(each.square, symbols.door(each.state, max(cell, TEXT // 2))) for each in board.doors]
    things += [(each.square, symbols.star(max(cell, TEXT))) for each in board.lamps]
    for square, picture in things:
        if view.holds(square):
            paste_centred(field, picture, *layout.centre_of(square))


def _widest_name(view: Area) -> float:
    return max(TEXT * 1.1, width_of("W" * len(column_name(view.right)), TEXT))


def _grid(field: Image.Image, layout: Layout, every: int) -> None:
    """Where not every line can have a legible name, those that do are ruled more heavily."""
    draw, view, cell = ImageDraw.Draw(field, "RGBA"), layout.view, layout.cell
    right, bottom = view.width * cell, view.height * cell
    for column in range(view.width):
        is_ruled = every > 1 and (view.left + column) % every == 0
        draw.line((column * cell, 0, column * cell, bottom), _RULE if is_ruled else _LINE)
    for row in range(view.height):
        is_ruled = every > 1 and (view.top + row) % every == 0
        draw.line((0, row * cell, right, row * cell), _RULE if is_ruled else _LINE)
    draw.rectangle((0, 0, right, bottom), outline=INK, width=2)


def _coordinates(image: Image.Image, layout: Layout, every: int) -> None:
    view, cell = layout.view, layout.cell
    for column in (each for each in range(view.left, view.right + 1) if each % every == 0):
        write(
            image, (_LEFT + (column - view.left + 0.5) * cell, _TOP - TEXT * 0.7), column_name(column), TEXT, INK, 0.5
        )
    for row in (each for each in range(view.top, view.bottom + 1) if each % every == 0):
        write(image, (_LEFT - 8, _TOP + (row - view.top + 0.5) * cell), str(row + 1), TEXT, INK, 1)


def _tokens(field: Image.Image, layout: Layout) -> None:
    """One that has had to make way has a line to its square."""
    draw = ImageDraw.Draw(field)
    for token, x, y in layout.tokens:
        left, top = layout.centre_of(token.square)
        if max(abs(x - left), abs(y - top)) > layout.cell / 2:
            draw.line((x, y, left, top), PAPER, 7)  # So that it shows where it crosses a wall.
            draw.line((x, y, left, top), INK, 3)
            draw.ellipse((left - 5, top - 5, left + 5, top + 5), INK)
    for token, x, y in layout.tokens:
        paste_centred(field, symbols.token_picture(token, layout.token_size), x, y)


def _overview(board: Board, view: Area, tokens: Sequence[Token]) -> Image.Image:
    """The whole map, small, with a frame round the part that is shown."""
    step = min(_OVERVIEW[0] / board.width, _OVERVIEW[1] / board.height)
    size = max(1, round(board.width * step)), max(1, round(board.height * step))
    squares = Image.frombytes(
        "P", (board.width, board.height), b"".join(row[: board.width] for row in board.grid[: board.height])
    )
    squares.putpalette(b"".join(bytes.fromhex(each[1:]) for each in (PAPER, *symbols.COLOURS.values())))
    image = Image.new("RGB", (_WIDTH, max(size[1], 2 * LINE) + _GAP), PAPER)
    image.paste(squares.convert("RGB").resize(size, Image.Resampling.BOX), (_LEFT, 0))
    draw = ImageDraw.Draw(image)
    draw.rectangle((_LEFT, 0, _LEFT + size[0], size[1]), outline=INK)
    for column, row in (each.square for each in tokens):
        x, y = _LEFT + (column + 0.5) * step, (row + 0.5) * step
        draw.ellipse((x - 3, y - 3, x + 3, y + 3), INK)
    frame = _LEFT + view.left * step, view.top * step, _LEFT + (view.right + 1) * step, (view.bottom + 1) * step
    draw.rectangle(frame, outline=_FRAME, width=3)
    for nth, words in enumerate((f"{view} of {board.width} by {board.height}", "All of it: /map show whole:true")):
        write(image, (_LEFT + size[0] + TEXT, LINE * (nth + 0.5)), words, TEXT, FAINT)
    return image
