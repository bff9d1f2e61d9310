"""The offer to balance the classes, where their sizes are why some class is never predicted."""

from dataclasses import replace

import numpy as np

from ..common import quote
from ..live import Element, Values, edit, el
from ..page import State
from ..ui.controls import button, control
from ..ui.toolbar import BALANCE
from .learner import Learner
from .study import Study
from .testing import predicted_classes


def balance_offer(
    state: State, study: Study, resting: np.ndarray, predicted: Values
) -> Element | None:
    """`resting` has each row's verdict at the scene's c, and `predicted` at the slider's."""
    scene, n, sizes = state.scene, study.training, study.sizes
    ignored = [k for k in np.flatnonzero(sizes < sizes.max()) if k not in resting[:n]]
    if scene.balance_classes or scene.hard or not ignored:
        return None
    # Offer it only for a class that balancing is seen to bring back, without losing the others.
    after = state.later(
        predicted_classes, study, replace(Learner.of(scene), balanced=True), scene.c
    )
    if after is None:
        return None
    truly = study.numbers[:n]
    found_before, found = (
        np.bincount(truly, verdicts[:n] == truly) / sizes for verdicts in (resting, after)
    )
    if found.sum() <= found_before.sum() or not (helped := [k for k in ignored if found[k]]):
        return None
    rare = min(helped, key=lambda number: sizes[number])
    why = (
        f"No training row is called {quote(study.names[rare])}: with only {sizes[rare]:,} of "
        f"{n:,} rows, that class is cheapest to ignore. "
    )
    balance = button(BALANCE, on=edit("set", balance_classes=True), kind="chip")
    offer = control(scene, "formulation", balance, kind="inline")
    return el("span", why, offer, " ", hidden=np.sum(predicted[:n] == rare) > 0)
