"""All that follows from an upload and the user's choices, before any SVM is fitted."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..common import counted, quote
from ..common.scaling import badly_scaled
from ..data import (
    MOST_KEPT_CLASSES,
    Choices,
    DataError,
    Dataset,
    Misread,
    Reading,
    Table,
    build,
    class_counts,
    propose,
    read_table,
)
from ..data.feature_pair import best_pair
from ..page.attachments import content_of, derived
from ..scene import Points, SceneError
from ..scene.points import LABELS
from ..scene.upload import Upload
from .study import Study, all_rows

LONGEST_NAME = 120  # on an axis or in a legend
TWO, CHOSEN, ALL = "two", "chosen", "all"  # which features, or which classes, the page fits on


@dataclass(frozen=True)
class Unusable:
    """Why there is nothing to fit. Other guesses may mend that."""

    cause: str
    reading: Reading


@dataclass(frozen=True)
class Report:
    counts: list[str]  # sentences on the rows that are used, and on those that are not
    other_rows: int  # left out because they belong to none of the chosen classes
    notes: tuple[str, ...]  # on how the file was read


@dataclass(frozen=True, eq=False)
class Prepared:
    mode: str
    choices: Choices
    every_feature: tuple[str, ...]
    study: Study
    rival: Study | None  # the best two features or, beside two, all of them
    pair: tuple[str, ...]  # the features that the other pages show
    points: Points  # for the other pages
    report: Report

    @property
    def nbytes(self) -> int:
        return 2 * sum(study.raw.nbytes for study in (self.study, self.rival) if study)


def table_of(upload: Upload) -> Table | Unusable:
    """Raise `DataError` only if no other reading could help."""
    return derived(_read, replace(upload, choices={}, gamma=None))


def prepared(upload: Upload) -> Prepared | Unusable:
    return derived(_prepare, replace(upload, gamma=None))


def _read(upload: Upload) -> Table | Unusable:
    if isinstance(content := content_of(upload.key), Table):
        return content
    try:
        return read_table(content, upload.name, **upload.reading)
    except Misread as error:
        return Unusable(str(error), error.reading)


def _prepare(upload: Upload) -> Prepared | Unusable:
    table = table_of(upload)
    if isinstance(table, Unusable):
        return table
    try:
        return _with_every_class(table, upload.choices) or _from_table(table, **upload.choices)
    except (DataError, SceneError) as error:
        return Unusable(str(error), table.reading)


def _with_every_class(table: Table, choices: dict[str, Any]) -> Prepared | None:
    """Unless the user has decided on the classes, keep them all, if that can be done."""
    if choices.keys() & {"classes", "positive", "negative", "threshold"}:
        return None
    guess = propose(table, features="all", label=choices.get("label"), ids=choices.get("ids"))
    classes = table.column(guess.label).distinct
    if guess.threshold is not None or not 2 < classes <= MOST_KEPT_CLASSES:
        return None
    try:
        return _from_table(table, **choices, classes=ALL)
    except DataError:  # Some class has no usable row, say.
        return None


def largest_classes(table: Table, label: str, among: Collection[str], how_many: int) -> list[str]:
    """Return the most frequent of these classes, in their natural order."""
    counts = {name: rows for name, rows in class_counts(table, label).items() if name in among}
    largest = sorted(counts, key=lambda name: -counts[name])[:how_many]
    return [name for name in counts if name in largest]


def _from_table(
    table: Table,
    mode: str = ALL,
    features: list[str] | None = None,
    pair: list[str] | None = None,
    **fixed: object,
) -> Prepared:
    every = propose(table, features="all", **fixed)
    fixed |= {"label": every.label}
    two = propose(table, features=pair, **fixed)
    mode = TWO if mode == ALL and len(every.features) == 2 else mode
    choices = two if mode == TWO else every
    if mode == CHOSEN and features:
        choices = propose(table, features=features, **fixed)
    if len(choices.features) == 2:
        two = choices
    dataset = build(table, choices)
    study, rival = _study(dataset), None
    if study.has_many_features:
        rival = _best_two(study, fixed.get("standardise"))
    elif len(every.features) > 2:
        rival = _study(build(table, every))
    points = _points(table, replace(two, standardise=choices.standardise))
    report = Report(_counts(dataset, study), dataset.other_rows, dataset.notes)
    return Prepared(mode, choices, every.features, study, rival, two.features, points, report)


def _study(dataset: Dataset) -> Study:
    if len(set(dataset.y[~dataset.held_out])) < len(dataset.class_names):
        raise DataError("The training rows lack one of the classes. Hold out other rows, or none.")
    return Study.of(dataset)


def _best_two(study: Study, standardise: object) -> Study:
    """They are chosen on the training rows alone, or their test would flatter them."""
    training = study.raw[: study.training]
    pair = best_pair(list(training.T), study.y[: study.training])
    scaled = badly_scaled(training[:, pair]) if standardise is None else bool(standardise)
    names = tuple(study.features[j] for j in pair)
    return replace(study, features=names, raw=study.raw[:, pair], standardise=scaled)


def _points(table: Table, choices: Choices) -> Points:
    """A scene has room for five classes, so of more it gets the largest."""
    kept = largest_classes(table, choices.label, choices.classes, len(LABELS))
    dataset = build(table, replace(choices, classes=tuple(kept)))
    X, y, axes, _ = dataset.points()
    if not kept:
        return named_points(X, y, axes, dataset.class_names)
    first, second, *further = dataset.class_names
    return named_points(X, np.take(LABELS, y), axes, (second, first, *further))


def named_points(
    X: np.ndarray, y: np.ndarray, axes: tuple[str, ...], classes: tuple[str, ...]
) -> Points:
    axes, classes = (tuple(name[:LONGEST_NAME] for name in names) for names in (axes, classes))
    return Points.from_rows(np.column_stack([X, y]), axes=axes, classes=classes, origin="upload")


def _counts(dataset: Dataset, study: Study) -> list[str]:
    usable, source = len(all_rows(dataset)[1]), dataset.choices.held_out
    sentences = [f"{counted(usable, 'row')} in use."]
    if study.multiclass:
        sentences = [f"{counted(usable, 'row')} in use, in {len(study.classes)} classes."]
    if len(study.y) < usable:
        sentences.append(f"This page works on a seeded, stratified sample of {len(study.y):,}.")
    if study.held_out:
        supplied = f", as {quote(source)} supplies them" if isinstance(source, str) else ""
        learner = "The classifier" if study.multiclass else "The SVM"
        tested = f"is tested on {counted(study.held_out, 'row')}{supplied}"
        sentences.append(f"{learner} trains on {study.training:,} and {tested}.")
    if dataset.missing_rows:
        sentences.append(f"{counted(dataset.missing_rows, 'row')} left out for missing values.")
    if dataset.other_rows:
        sentences.append(f"{counted(dataset.other_rows, 'row')} of other classes left out.")
    return sentences
