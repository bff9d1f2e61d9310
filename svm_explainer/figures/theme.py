"""The colours and sizes of every figure, in the light and the dark theme."""

from functools import cache

from ..live import Live, Value, choose, variable

# Each pair stays apart under red-green colour blindness, and reads as text on its background.
PALETTE = {
    "positive": ("#0b66b8", "#5fb0f5"),
    "negative": ("#b85200", "#ffa347"),
    "third": ("#0a8754", "#5fe3c0"),
    "fourth": ("#c2257c", "#e8558f"),
    "fifth": ("#42208f", "#d9ccff"),
    "primal": ("#9332ae", "#dc9bf2"),
    "dual": ("#00775c", "#3fd1a6"),
    "ink": ("#1c2330", "#eef1f6"),
    "muted": ("#5b6577", "#a2acbd"),
    "grid": ("#e9ecf1", "#232935"),
    "paper": ("#ffffff", "#0e1117"),
    "alert": ("#c41f3e", "#ff7d92"),
    "glow": ("#f2b705", "#ffd84d"),
}
# The colours of classes 0 to 4. These five stay apart too, and each has a shape of its own.
CLASS_ROLES = ("positive", "negative", "third", "fourth", "fifth")
FONT = '"Source Sans", "Source Sans Pro", system-ui, sans-serif'
CSS_COLOURS = ";".join(f"--{role}:light-dark({a},{b})" for role, (a, b) in PALETTE.items())

_DARK = variable("dark") == 1
_ON_A_WALL = (variable("present") == 1) & (variable("plane.width") > 420)  # and not on a phone
_SCALE = choose(_ON_A_WALL, 1.45, 1.0)


@cache
def colour(role: str, opacity: float = 1.0) -> Live:
    """Return a colour of the palette, for whichever theme the browser is in."""
    light, dark = (tuple(bytes.fromhex(code[1:])) for code in PALETTE[role])
    return choose(_DARK, f"rgba{(*dark, opacity)}", f"rgba{(*light, opacity)}")


def px(size: Value) -> Value:
    """Return a size in pixels, which grows in present mode."""
    return _constant_px(size) if isinstance(size, int | float) else size * _SCALE


@cache
def _constant_px(size: float) -> Live:
    return size * _SCALE
