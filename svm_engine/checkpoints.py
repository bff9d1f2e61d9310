"""Long work runs in short pieces, so that its caller can pause it or stop it in between."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

PIECE = 10_000_000  # Multiplications between two checkpoints: some hundredths of a second.
PIECE_SECONDS = 0.01  # The same for uncompiled loops, whose speed no count foretells.

_supervisors: ContextVar[tuple[Callable[[], None], ...]] = ContextVar("supervisors", default=())


@contextmanager
def supervised(supervisor: Callable[[], None]) -> Iterator[None]:
    """Call the supervisor between the pieces of all work that this thread does in the block.

    It may sleep, to pause the work, or raise an exception, which then comes out of the block.
    Blocks may be nested.
    """
    token = _supervisors.set((supervisor, *_supervisors.get()))
    try:
        yield
    finally:
        _supervisors.reset(token)


def checkpoint() -> None:
    """End a piece of work."""
    for supervisor in _supervisors.get():
        supervisor()


def steps_per_piece(cost: int) -> int:
    """Return how many steps, of this many multiplications each, make one piece."""
    return 1 + PIECE // cost
