"""A pair of fixed axes, and marks placed on them in the data's own units."""

import json
import math
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import ArrayLike

from logreg.display.markup import NO_MATHEMATICS, tag
from logreg.display.palette import CLASS_STYLES
from logreg.display.styles import styled
from logreg.drawing.spacing import Label, Space, laid_out, ring_at
from logreg.inputs import Array

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 340, 48, 12, 26, 40
LETTER = 6.6  # The width of an average letter, for keeping labels inside the panel.
FAR = 1e5  # Marks are clipped to the axes; this keeps the ones far outside finite.

# Each shape is a path relative to its centre.
SHAPES = {
    "circle": "m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0 -{d} 0",
    "triangle": "m0 -{r}l{r} {h}h-{d}z",
    "square": "m-{r} -{r}h{d}v{d}h-{d}z",
    "cross": "m-{r} -{r}l{d} {d}m0 -{d}l-{d} {d}",
}

Ticks = Sequence[float] | Mapping[float, str] | None


def round_ticks(low: float, high: float) -> list[float]:
    """Up to seven round numbers between two ends."""
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(k * power for k in (1, 2, 5, 10) if (high - low) / (k * power) <= 6.5)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [round(k * step, 12) for k in range(first, last + 1)]


class Plot:
    """One panel. Colours are names from the palette; sizes and offsets are in pixels.

    Ticks are a list of values, or a mapping from values to their text. The area inside
    the axes is 280 pixels wide and `height` - 66 high.
    """

    def __init__(
        self,
        title: str,
        x: tuple[float, float],
        y: tuple[float, float],
        xlabel: str = "",
        ylabel: str = "",
        xticks: Ticks = None,
        yticks: Ticks = None,
        height: int = 240,
    ) -> None:
        self.title, self.x, self.y, self.height = title, x, y, height
        self._size = WIDTH - LEFT - RIGHT, height - TOP - BOTTOM
        self._marks: list[Element] = []
        self._edge_marks: list[Element] = []
        self._axis_texts: list[Element] = []
        self._labels: list[Label] = []
        self._handles: list[Element] = []
        self._rings: list[Space] = []
        self._draw_axes(xlabel, ylabel, _named(xticks, x), _named(yticks, y))

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        color: str = "model",
        dashed: bool = False,
        width: float = 2.5,
    ) -> None:
        """Join the points in order."""
        self._stroke(self._trace(x, y), color, dashed, width)

    def segments(
        self,
        x0: ArrayLike,
        y0: ArrayLike,
        x1: ArrayLike,
        y1: ArrayLike,
        color: str = "muted",
        dashed: bool = False,
        width: float = 1.2,
    ) -> None:
        """Separate straight lines, each from (x0, y0) to (x1, y1)."""
        ends = np.broadcast_arrays(x0, y0, x1, y1)
        pixels = np.hstack([self._pixels(*ends[:2]), self._pixels(*ends[2:])])
        self._stroke(_repeat("M%.1f %.1fL%.1f %.1f", pixels), color, dashed, width)

    def hline(
        self, y: float, color: str = "muted", dashed: bool = True, width: float = 1.2
    ) -> None:
        """A level line right across the panel."""
        self.segments(self.x[0], y, self.x[1], y, color, dashed, width)

    def vline(
        self, x: float, color: str = "muted", dashed: bool = True, width: float = 1.2
    ) -> None:
        """An upright line right across the panel."""
        self.segments(x, self.y[0], x, self.y[1], color, dashed, width)

    def arrow(self, x0: float, y0: float, x1: float, y1: float, color: str = "ink") -> None:
        """An arrow from one point to another."""
        start, tip = (complex(*point) for point in self._pixels([x0, x1], [y0, y1]))
        back = 8 * (start - tip) / max(abs(start - tip), 8)
        points = np.array([start, tip, tip + back * (0.9 + 0.45j), tip, tip + back * (0.9 - 0.45j)])
        self._stroke("M" + _repeat("%.1f %.1f ", np.c_[points.real, points.imag]), color, False, 2)

    def dots(
        self,
        x: ArrayLike,
        y: ArrayLike,
        color: str = "ink",
        shape: str = "circle",
        size: float = 4,
        hollow: bool = False,
    ) -> None:
        """A mark at each point. Large hollow circles in "wrong" ring mistakes."""
        outline = SHAPES[shape].format(r=size, d=2 * size, h=round(1.8 * size, 1))
        centres, style = self._pixels(x, y), f"{'lr-hollow' if hollow else 'lr-solid'} lr-{color}"
        # The axes would cut a mark at their edge in half, so those are drawn over them.
        room = np.minimum(centres, self._size - centres).min(axis=1)
        at_edge = (room > -0.5) & (room < size)
        for layer, own in ((self._marks, centres[~at_edge]), (self._edge_marks, centres[at_edge])):
            if len(own):
                layer.append(tag("path", d=_repeat("M%.1f %.1f" + outline, own), class_=style))

    def examples(self, x: ArrayLike, y: ArrayLike, labels: ArrayLike, size: float = 4) -> None:
        """Examples in their class's colour and shape: hollow circles for 0, triangles for 1."""
        x, y, labels = np.broadcast_arrays(x, y, labels)
        for label, (color, shape) in enumerate(CLASS_STYLES):
            if (own := labels == label).any():
                radius = size if label == 1 else round(0.85 * size, 1)
                self.dots(x[own], y[own], color, shape, radius, hollow=label == 0)

    def boxes(
        self,
        x0: ArrayLike,
        y0: ArrayLike,
        x1: ArrayLike,
        y1: ArrayLike,
        color: str = "muted",
        opacity: float = 0.12,
    ) -> None:
        """Filled rectangles between opposite corners: bands, bars and cells."""
        ends = np.broadcast_arrays(x0, y0, x1, y1)
        near, far = self._pixels(*ends[:2]), self._pixels(*ends[2:])
        path = _repeat("M%.1f %.1fH%.1fV%.1fH%.1fz", np.hstack([near, far, near[:, :1]]))
        self._fill(path, color, opacity)

    def polygon(
        self, x: ArrayLike, y: ArrayLike, color: str = "model", opacity: float = 0.15
    ) -> None:
        """Fill the outline that goes through the points."""
        self._fill(self._trace(x, y), color, opacity)

    def contours(
        self,
        x: Array,
        y: Array,
        heights: Array,
        levels: Sequence[float],
        color: str = "muted",
        dashed: bool = False,
        width: float = 1,
    ) -> None:
        """Lines of equal height, where `heights[i, j]` belongs to `x[j]` and `y[i]`."""
        surface = _surface(x, y, heights)
        path = "".join(self._trace(*line.T) for level in levels for line in surface.lines(level))
        self._stroke(path, color, dashed, width)

    def region(
        self, x: Array, y: Array, heights: Array, above: float, color: str, opacity: float = 0.12
    ) -> None:
        """Shade where `heights` is above a level."""
        path = ""
        for points, starts in zip(*_surface(x, y, heights).filled(above, np.inf), strict=True):
            path += "".join(self._trace(*ring.T) + "z" for ring in np.split(points, starts[1:-1]))
        self._fill(path, color, opacity)

    def label(
        self,
        x: float,
        y: float,
        text: str,
        color: str = "ink",
        anchor: str = "middle",
        dx: float = 0,
        dy: float = 0,
        size: float | None = None,
    ) -> None:
        """Text at a point (`anchor` is start, middle or end), kept readable.

        It is moved if it would leave the axes, and up or down to clear rings and earlier labels.
        """
        left, top = self._pixels(x, y)[0].tolist()
        width = LETTER * len(text) * (size or 13) / 13
        before = width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        left = max(min(left + dx, self._size[0] - width + before), before + 2)
        wanted = Space(left - before, left - before + width, top + dy, size or 13)
        self._labels.append(Label(text, color, anchor, size, left, wanted))

    def handle(
        self, label: str, x: float, y: float, drags_x: Any = None, drags_y: Any = None
    ) -> None:
        """A ring at (x, y) that the reader can drag. It sets the sliders that it is given."""
        across, down = np.clip(self._pixels(x, y)[0] / self._size, 0, 1).tolist()
        self._rings.append(ring_at(across * self._size[0], down * self._size[1]))
        axes = {"x": (drags_x, x, self.x), "y": (drags_y, y, self.y)}
        drags = {
            axis: {"name": s.name, "value": float(at), "step": s.step, "ends": ends}
            | {"low": s.low, "high": s.high}
            for axis, (s, at, ends) in axes.items()
            if s is not None
        }
        first = next(iter(drags.values()))
        self._handles.append(
            tag(
                "div",
                class_="lr-handle",
                style=f"left:{across:.2%};top:{down:.2%}",
                role="slider",
                tabindex=0,
                aria_label=f"{label}: drag, or use the arrow keys",
                aria_valuemin=first["low"],
                aria_valuemax=first["high"],
                aria_valuenow=first["value"],
                aria_valuetext=", ".join(f"{drag['value']:g}" for drag in drags.values()),
                data_drags=json.dumps(drags),
                data_lm_suppress_shortcuts="true",  # Or JupyterLab would take the arrow keys.
            )
        )

    def copy(self) -> "Plot":
        """A panel that starts as this one, so that a costly background is drawn only once."""
        twin = copy(self)
        twin._marks, twin._labels, twin._handles = self._marks[:], self._labels[:], self._handles[:]
        twin._rings, twin._edge_marks = self._rings[:], self._edge_marks[:]
        return twin

    def element(self) -> Element:
        """The SVG, under a layer that holds its handles."""
        width, height = self._size
        clipped = tag("svg", *self._marks, width=width, height=height)
        box = f"{-LEFT} {-TOP} {WIDTH} {self.height}"
        over = [*self._edge_marks, *self._axis_texts, *laid_out(self._labels, self._rings, height)]
        svg = tag("svg", clipped, *over, viewBox=box, role="img", aria_label=self.title)
        sides = TOP / self.height, RIGHT / WIDTH, BOTTOM / self.height, LEFT / WIDTH
        inset = "inset:" + " ".join(f"{side:.2%}" for side in sides)
        return tag(
            "div", svg, tag("div", *self._handles, class_="lr-area", style=inset), class_="lr-panel"
        )

    def __repr__(self) -> str:
        return f"Plot({self.title!r})"

    def _repr_html_(self) -> str:
        """A plot shows itself when it is a cell's last value."""
        return styled(tag("div", self.element(), class_=f"lr-panels {NO_MATHEMATICS}"))

    def _draw_axes(self, xlabel: str, ylabel: str, xticks: dict, yticks: dict) -> None:
        width, height = self._size
        across = self._pixels(list(xticks), self.y[0])[:, 0]
        down = self._pixels(self.x[0], list(yticks))[:, 1]
        grid = _repeat(f"M%.1f 0V{height}", across[:, None]) + _repeat(
            f"M0 %.1fH{width}", down[:, None]
        )
        self._stroke(grid, "grid", False, 1)
        self._stroke(f"M0 0V{height}H{width}", "muted", False, 1.5)
        for left, text in zip(across.tolist(), xticks.values(), strict=True):
            self._write(left, height + 16, text, "lr-muted", "middle")
        for top, text in zip(down.tolist(), yticks.values(), strict=True):
            self._write(-5, top + 4, text, "lr-muted", "end")
        self._write(-LEFT + 2, -11, self.title, "lr-heading lr-ink", "start")
        self._write(width / 2, height + 34, xlabel, "lr-ink", "middle")
        self._write(-height / 2, -LEFT + 12, ylabel, "lr-ink", "middle", transform="rotate(-90)")

    def _pixels(self, x: ArrayLike, y: ArrayLike) -> Array:
        """One row of (pixels from the left, pixels from the top) for each point."""
        across = (np.asarray(x) - self.x[0]) * (self._size[0] / (self.x[1] - self.x[0]))
        down = (self.y[1] - np.asarray(y)) * (self._size[1] / (self.y[1] - self.y[0]))
        pixels = np.empty((np.broadcast(across, down).size, 2))
        pixels[:, 0], pixels[:, 1] = across, down
        return np.minimum(np.maximum(pixels, -FAR), FAR)

    def _trace(self, x: ArrayLike, y: ArrayLike) -> str:
        points = _repeat("%.1f %.1f ", self._pixels(x, y))
        return points and "M" + points

    def _stroke(self, path: str, color: str, dashed: bool, width: float) -> None:
        dashes = "6 4" if dashed else None
        self._marks.append(
            tag(
                "path",
                d=path,
                class_=f"lr-line lr-{color}",
                stroke_width=width,
                stroke_dasharray=dashes,
            )
        )

    def _fill(self, path: str, color: str, opacity: float) -> None:
        self._marks.append(
            tag("path", d=path, class_=f"lr-fill lr-{color}", opacity=f"{opacity:.2f}")
        )

    def _write(
        self, x: float, y: float, text: str, style: str, anchor: str, **more: object
    ) -> None:
        self._axis_texts.append(
            tag("text", text, x=f"{x:.1f}", y=f"{y:.1f}", class_=style, text_anchor=anchor, **more)
        )


def _named(ticks: Ticks, ends: tuple[float, float]) -> dict[float, str]:
    if isinstance(ticks, Mapping):
        return dict(ticks)
    values = round_ticks(*ends) if ticks is None else ticks
    return {value: f"{value:g}".replace("-", "−") for value in values}


def _repeat(pattern: str, rows: Array) -> str:
    """Fill in the pattern once for each row. One path for many marks is what keeps frames quick."""
    return (pattern * len(rows)) % tuple(rows.ravel().tolist())


def _surface(x: Array, y: Array, heights: Array) -> Any:
    from contourpy import contour_generator  # Most pages never need it.

    return contour_generator(x, y, heights, line_type="Separate", fill_type="OuterOffset")
