"""A maze as an SVG for printing."""

from html import escape

from game.formats.export import paper
from game.maze.maze import Maze

_PAGE_MM = (184, 254)
"""Fits A4 and US Letter within a browser's margins."""


def maze_svg(
    maze: Maze, solution: bool = False, with_legend: bool = False, page: tuple[int, int] = _PAGE_MM
) -> str:
    sheet, caption = paper.lay_out(maze, with_legend or bool(maze.pieces)), paper.caption(maze)
    margin, width, height = sheet.margin, sheet.width, sheet.height
    scale = min(page[0] / width, page[1] / height, 30 if sheet.legend else 15)
    walls = "".join(f"M{a} {y}H{b}" for y, a, b in paper.level_walls(maze))
    walls += "".join(f"M{x} {a}V{b}" for x, a, b in paper.upright_walls(maze))
    solids = "".join(f"M{a} {y}H{b}v1H{a}z" for y, a, b in paper.solid_spans(maze))
    box = f"{-margin:g} {-margin:g} {width:g} {height:g}"
    centres = ((symbol, *maze.point(cell)) for cell, symbol in paper.symbols(maze).items())
    small = sheet.legend_size
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.1f}mm" '
        f'height="{height * scale:.1f}mm" viewBox="{box}" font-family="sans-serif" '
        'text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">',
        f"<title>{escape(caption)}</title>",
        f'<path d="M{-margin:g} {-margin:g}h{width:g}v{height:g}h{-width:g}z" fill="#fff"/>',
        f'<path d="{solids}" fill="#999"/>' if solids else "",
        f'<path d="{walls}" fill="none" stroke="#000" stroke-width=".12"/>',
        _route(maze) if solution else "",
        *(_symbol(symbol, x + 0.5, y + 0.5, 1) for symbol, x, y in centres),
        _text(maze.width / 2, sheet.caption_y, sheet.caption_size, caption),
        *(
            _symbol(symbol, x, y, 2.2 * small)
            + _text(x + 1.5 * small, y + 0.36 * small, small, text, ' text-anchor="start"')
            for symbol, text, x, y in sheet.legend
        ),
        "</svg>",
    ]
    return "".join(part + "\n" for part in parts if part)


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


def _text(x: float, y: float, size: float, text: str, attributes: str = "") -> str:
    # Some viewers round tiny font sizes, so the text is set large and scaled down.
    place = f"translate({x:.3f} {y:.3f}) scale({size / 100:.5f})"
    return f'<text transform="{place}" font-size="100"{attributes}>{escape(text)}</text>'
