"""Reads a figure back from its SVG: where its lines, markers and labels really are."""

import re
from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

READ = """(plot) => {
  const axis = ({ range, type, _length }) => ({ range, log: type === "log", length: _length });
  const traces = plot.data.map(({ uid, name, meta, mode, marker }) => {
    const all = (kind) => [...plot.querySelectorAll(`.scatterlayer .trace${uid} ${kind}`)];
    const read = (kind, attribute) => all(kind).map((e) => e.getAttribute(attribute));
    const crowd = read(".point:not([transform])", "d").map((d) => d.replace(/^M0,0/, ""));
    const labels = all(".textpoint text");
    const spots = labels.map((e) => `${e.getAttribute("x")},${e.getAttribute("y")}`);
    return {
      names: [name, meta],
      kind: marker?.symbol ?? mode ?? "cells",
      path: read(".js-line", "d").join(""),
      spots: [...crowd, ...read(".point", "transform"), ...spots].join(" "),
      texts: labels.map((e) => e.textContent.trim()),
    };
  });
  const cells = plot.querySelector(".heatmaplayer image")?.href.baseVal;
  const { xaxis, yaxis } = plot._fullLayout;
  return { key: plot.dataset.testid, axes: [axis(xaxis), axis(yaxis)], traces, cells };
}"""
PAIR = re.compile(r"(-?[\d.]+(?:e-?\d+)?),(-?[\d.]+(?:e-?\d+)?)")
NUMBER = re.compile(r"(?<![\w.])−?(?:∞|\d+(?:,\d{3})*(?:\.\d+)?(?:e−?\d+)?)")
INSET = 3  # pixels; a filled region's outline also runs along the edge of the plot


def numbers(text):
    """Return every number in a text from the screen."""
    plain = str.maketrans({"−": "-", ",": None, "∞": "inf"})
    return [float(found.translate(plain)) for found in NUMBER.findall(text)]


def _pairs(text):
    return np.array(PAIR.findall(text), dtype=float).reshape(-1, 2)


@dataclass
class Trace:
    names: list
    kind: str  # "lines", "text", "cells" or a marker's symbol
    pieces: list  # of lines, in pixels
    spots: np.ndarray  # of markers or labels, in pixels
    texts: list


class Drawing:
    """One figure at one moment. A trace is given by its name, its `meta`, or itself."""

    def __init__(self, read):
        self.key, self.axes, self.cells = read["key"], read["axes"], read.get("cells")
        self.size = np.array([axis["length"] for axis in self.axes])
        self.traces = [
            Trace(
                trace["names"],
                trace["kind"],
                [_pairs(piece) for piece in trace["path"].split("M") if "L" in piece],
                _pairs(trace["spots"]),
                trace["texts"],
            )
            for trace in read["traces"]
        ]

    def all(self, name):
        """Return the traces with this name or `meta`, or of this kind."""
        return [trace for trace in self.traces if name in (*trace.names, trace.kind)]

    def trace(self, name):
        if isinstance(name, Trace):
            return name
        assert self.all(name), f"The figure {self.key} has no trace {name}."
        return self.all(name)[0]

    def in_units(self, pixels):
        shares = np.reshape(pixels, (-1, 2)) / self.size * [1, -1] + [0, 1]
        columns = []
        for axis, share in zip(self.axes, shares.T, strict=True):
            low, high = axis["range"]
            value = low + share * (high - low)
            columns.append(10**value if axis["log"] else value)
        return np.column_stack(columns)

    @property
    def pixel(self):
        """The length of a pixel along the first axis."""
        return abs(np.diff(self.axes[0]["range"])[0]) / self.size[0]

    def marks(self, name):
        """Return the places of a trace's markers or labels that are in view."""
        return self.in_units(self._visible(self.trace(name).spots))

    def mark(self, name):
        (place,) = self.marks(name)
        return place

    def pieces(self, name):
        """Return the corners of each unbroken piece of a line."""
        return [self.in_units(piece) for piece in self.trace(name).pieces]

    def corners(self, name):
        return np.vstack([np.empty((0, 2)), *self.pieces(name)])

    def stroke_places(self, name):
        """Return where along the first axis each upright stroke of a trace stands."""
        return [piece[0, 0] for piece in self.pieces(name)]

    def bars(self):
        """Return the heights of the multipliers' bars, the blue ones first."""
        x, y = np.vstack([self.corners(trace) for trace in self.all("alpha")]).T
        return np.array([y[x.round() == place].max() for place in np.unique(x.round())])

    def curve(self, name):
        """Return places a pixel apart along all of a line that is in view."""
        return self.in_units(self._along(self.trace(name), INSET))

    def height(self, name, x):
        """Return the height of a chart's curve at x."""
        across, up = self.corners(name).T
        straight = [np.log if axis["log"] else np.asarray for axis in self.axes]
        found = np.interp(straight[0](x), straight[0](across), straight[1](up))
        return np.exp(found) if self.axes[1]["log"] else found

    @property
    def texts(self):
        return [text for trace in self.traces for text in trace.texts if text]

    def points(self):
        """Return X and y of the blue circles, and then of the orange squares."""
        squares = self.all("points")[1:] or self.all("square")
        index = next(k for k, trace in enumerate(self.traces) if trace is squares[-1])
        blue, orange = (self.in_units(trace.spots) for trace in self.traces[index - 1 : index + 1])
        return np.vstack([blue, orange]), np.repeat([1.0, -1.0], [len(blue), len(orange)])

    def score(self, boundary="boundary", margin=None):
        """Return w and b of a straight boundary. Without its `margin`, w has length 1."""
        on_it = self.curve(boundary)
        assert len(on_it), f"No {boundary} is in view."
        centre = on_it.mean(axis=0)
        normal = np.linalg.svd(on_it - centre, full_matrices=False)[2][1]
        assert np.abs((on_it - centre) @ normal).max() < self.pixel, "It is not straight."
        # The line is the outline of the blue side.
        normal *= np.sign((self.corners(boundary).mean(axis=0) - centre) @ normal)
        width = np.abs((self.curve(margin) - centre) @ normal).mean() if margin else 1.0
        return normal / width, -(normal @ centre) / width

    def _visible(self, pixels):
        return pixels[((pixels >= -0.5) & (pixels <= self.size + 0.5)).all(axis=1)]

    def _along(self, trace, inset):
        found = [np.empty((0, 2))]
        for piece in trace.pieces:
            starts, ways = piece[:-1], np.diff(piece, axis=0)
            walls = [(wall - starts) / (ways + 1e-12) for wall in (inset, self.size - inset)]
            first = np.minimum(*walls).max(axis=1).clip(min=0)
            last = np.maximum(*walls).min(axis=1).clip(max=1)
            for k in np.flatnonzero(first <= last):
                count = 2 + int((last[k] - first[k]) * np.hypot(*ways[k]))
                found.append(starts[k] + np.linspace(first[k], last[k], count)[:, None] * ways[k])
        return np.vstack(found)

    def differences(self, other):
        """Say how another drawing of this figure looks different."""
        if len(self.traces) != len(other.traces) or self.cells != other.cells:
            return [f"{self.key} has other traces or cells"]
        found = []
        for mine, theirs in zip(self.traces, other.traces, strict=True):
            inks = (
                np.vstack([drawing._along(trace, INSET), drawing._visible(trace.spots)])
                for drawing, trace in ((self, mine), (other, theirs))
            )
            words = (sorted(filter(None, trace.texts)) for trace in (mine, theirs))
            if apart(*inks) > 1 or next(words) != next(words) or mine.names != theirs.names:
                found.append(f"{self.key}: {mine.kind} {mine.names} {mine.texts} {theirs.texts}")
        return found


def apart(these, those):
    """Return the farthest that a place of either set is from the other set."""
    if not (len(these) and len(those)):
        return np.inf if len(these) + len(those) else 0.0
    return max(KDTree(these).query(those)[0].max(), KDTree(those).query(these)[0].max())
