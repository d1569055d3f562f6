"""Causal chains as SVG, with causes on the left. All text is escaped."""

from collections.abc import Sequence
from html import escape
from typing import Protocol

_BOX, _GAP, _ROW = 140, 130, 34
_FILLS = ("#fde3c4", "#e8e8ee", "#cfe5fb")  # causes, terms on the way, effects


class Arrow(Protocol):
    @property
    def cause(self) -> str: ...
    @property
    def effect(self) -> str: ...
    @property
    def strength(self) -> float: ...
    @property
    def count(self) -> float: ...
    @property
    def sources(self) -> list[str]: ...


def svg(chains: Sequence[Sequence[Arrow]], strongest: float = 0) -> str:
    """A thicker arrow is a stronger one. `strongest` sets one scale for several pictures."""
    if not chains:
        return ""
    last = max(map(len, chains))
    columns: list[list[str]] = [[] for _ in range(last + 1)]
    arrows = {}
    for chain in chains:
        for step, arrow in enumerate(chain):
            ends = (step, arrow.cause), (last if step + 1 == len(chain) else step + 1, arrow.effect)
            arrows[ends] = arrow
            for column, name in ends:
                if name not in columns[column]:
                    columns[column].append(name)
    height, width = _ROW * max(map(len, columns)), (last + 1) * (_BOX + _GAP) - _GAP + 2

    def place(column: int, name: str) -> tuple[float, float]:
        return 1 + column * (_BOX + _GAP), height * (columns[column].index(name) + 0.5) / len(columns[column])

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'style="max-width: 100%" font-family="sans-serif">'
    ]
    strongest = max(strongest, *(arrow.strength for arrow in arrows.values())) or 1
    for (start, end), arrow in arrows.items():
        (x1, y1), (x2, y2) = place(*start), place(*end)
        x1, share = x1 + _BOX, (arrow.strength / strongest) ** 0.5
        curve = f"M{x1},{y1:.0f} C{x1 + 60},{y1:.0f} {x2 - 60},{y2:.0f} {x2 - 9},{y2:.0f}"
        figures = f"strength {arrow.strength:.3g}, count {arrow.count:g}; {', '.join(arrow.sources)}"
        about = escape(f"{arrow.cause} \u2192 {arrow.effect}: {figures.removesuffix('; ')}")
        parts.append(
            f'<g><title>{about}</title><path d="{curve}" fill="none" stroke="#5b6b85" '
            f'stroke-width="{0.7 + 3.5 * share:.1f}" opacity="{0.35 + 0.55 * share:.2f}"/>'
            f'<path d="M{x2},{y2:.0f} l-10,-5 v10 z" fill="#5b6b85"/></g>'
        )
    for column, names in enumerate(columns):
        for name in names:
            (x, y), label = place(column, name), name if len(name) <= 19 else name[:18] + "\u2026"
            fill = _FILLS[0 if column == 0 else 2 if column == last else 1]
            parts.append(
                f'<g><title>{escape(name)}</title><rect x="{x}" y="{y - 13:.0f}" width="{_BOX}" height="26" rx="13" '
                f'fill="{fill}"/><text x="{x + _BOX / 2}" y="{y + 5:.0f}" font-size="14" text-anchor="middle" '
                f'fill="#1c2330">{escape(label)}</text></g>'
            )
    return "".join(parts) + "</svg>"
