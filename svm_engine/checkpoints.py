"""Long work runs in short pieces, so that its caller can pause it or stop it in between."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

PIECE = 10_000_000  # Multiplications between two checkpoints: some hundredths of a second.

_supervisor: ContextVar[Callable[[], None] | None] = ContextVar("supervisor", default=None)


@contextmanager
def supervised(supervisor: Callable[[], None]) -> Iterator[None]:
    """Call the supervisor between the pieces of all work that this thread does in the block.

    It may sleep, to pause the work, or raise an exception, which then comes out of the block.
    """
    token = _supervisor.set(supervisor)
    try:
        yield
    finally:
        _supervisor.reset(token)


def checkpoint() -> None:
    """End a piece of work."""
    if supervisor := _supervisor.get():
        supervisor()


def steps_per_piece(cost: int) -> int:
    """Return how many steps, of this many multiplications each, make one piece."""
    return 1 + PIECE // cost
