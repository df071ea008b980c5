"""A maze as an SVG for printing."""

from html import escape

from game.formats.export import paper
from game.formats.export.page_layout import Line, lay_out
from game.maze.maze import Maze

_STYLE = (
    'font-family="sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round"'
)
_MOST_CELL_MM = 30


def maze_svg(maze: Maze, solution: bool = False) -> str:
    with_legend = bool(maze.pieces)
    sheet = lay_out(maze, with_legend, _MOST_CELL_MM if with_legend else 15, solution)
    left, top, width, height = -sheet.left, -sheet.top, sheet.width, sheet.height
    scale = sheet.cell_mm
    box = f"{left:g} {top:g} {width:g} {height:g}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.1f}mm" '
        f'height="{height * scale:.1f}mm" viewBox="{box}" {_STYLE}>',
        f"<title>{escape(sheet.caption.text)}</title>",
        f'<path d="M{left:g} {top:g}h{width:g}v{height:g}h{-width:g}z" fill="#fff"/>',
        *_drawing(maze, solution),
        _line(sheet.caption),
        *(_symbol(*one) for one in sheet.symbols),
        *(_line(one, ' text-anchor="start"') for one in sheet.legend),
        "</svg>",
    ]
    return "".join(part + "\n" for part in parts if part)


def bare_maze_svg(maze: Maze, solution: bool) -> str:
    """Draws the maze alone, for a web page that gives it its size."""
    margin = 0.2
    width, height = maze.width + 2 * margin, maze.height + 2 * margin
    most = f"max-width: {width * _MOST_CELL_MM:.0f}mm; max-height: {height * _MOST_CELL_MM:.0f}mm"
    return (
        f'<svg viewBox="{-margin} {-margin} {width:g} {height:g}" style="{most}" {_STYLE}>'
        f"{''.join(_drawing(maze, solution))}</svg>"
    )


def symbol_svg(symbol: paper.Symbol) -> str:
    return f'<svg viewBox=".03 .03 .94 .94" {_STYLE}>{_symbol(symbol, 0.5, 0.5, 1)}</svg>'


def _drawing(maze: Maze, solution: bool) -> list[str]:
    walls = "".join(f"M{a} {y}H{b}" for y, a, b in paper.level_walls(maze))
    walls += "".join(f"M{x} {a}V{b}" for x, a, b in paper.upright_walls(maze))
    solids = "".join(f"M{a} {y}H{b}v1H{a}z" for y, a, b in paper.solid_spans(maze))
    centres = ((symbol, *maze.point(cell)) for cell, symbol in paper.symbols(maze).items())
    return [
        f'<path d="{solids}" fill="#999"/>' if solids else "",
        f'<path d="{walls}" fill="none" stroke="#000" stroke-width=".12"/>',
        _dots(maze) if maze.by_turns else "",
        _route(maze) if solution else "",
        *(_symbol(symbol, x + 0.5, y + 0.5, 1) for symbol, x, y in centres),
    ]


def _dots(maze: Maze) -> str:
    """Dots each cell, since steps across an open floor could not be counted otherwise."""
    rows = "".join(f"M{a}.5 {y}.5H{b}" for y, a, b in paper.floor_spans(maze))
    return f'<path d="{rows}" stroke="#777" stroke-width=".09" stroke-dasharray=".01 .99"/>'


def _route(maze: Maze) -> str:
    legs = (
        "M" + "L".join("{}.5 {}.5".format(*maze.point(c)) for c in leg)
        for leg in maze.legs(maze.route())
    )
    return (
        f'<path d="{"".join(legs)}" fill="none" stroke="{paper.ROUTE_COLOUR}" stroke-width=".22"/>'
    )


def _symbol(symbol: paper.Symbol, x: float, y: float, scale: float) -> str:
    corners = " ".join(f"{a:.3f},{b:.3f}" for a, b in symbol.outline)
    fill, ink = ("#000", "#fff") if symbol.filled else ("#fff", "#000")
    shape = f'<polygon points="{corners}" fill="{fill}" stroke="#000" stroke-width=".04"/>'
    size = symbol.type_size
    text = (
        _text(symbol.text_at, 0.36 * size, size, symbol.text, f' fill="{ink}"')
        if symbol.text
        else ""
    )
    return f'<g transform="translate({x:.3f} {y:.3f}) scale({scale:.4f})">{shape}{text}</g>'


def _line(line: Line, attributes: str = "") -> str:
    return _text(line.x, line.y + 0.36 * line.size, line.size, line.text, attributes)


def _text(x: float, y: float, size: float, text: str, attributes: str = "") -> str:
    # Some viewers round tiny font sizes, so the text is set large and scaled down.
    place = f"translate({x:.3f} {y:.3f}) scale({size / 100:.5f})"
    return f'<text transform="{place}" font-size="100"{attributes}>{escape(text)}</text>'
