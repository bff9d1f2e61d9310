"""All that follows from an upload and the user's choices, before any SVM is fitted."""

from dataclasses import dataclass, replace

import numpy as np

from ..common import quote
from ..common.scaling import badly_scaled
from ..data import (
    Choices,
    DataError,
    Dataset,
    Misread,
    Reading,
    Table,
    build,
    propose,
    read_table,
)
from ..data.feature_pair import best_pair
from ..page.attachments import content_of, derived
from ..scene import Points, SceneError
from ..scene.upload import Upload
from .study import Study, all_rows

LONGEST_NAME = 120  # on an axis or in a legend
TWO, CHOSEN, ALL = "two", "chosen", "all"  # which features the page fits on


@dataclass(frozen=True)
class Unusable:
    """Why there is nothing to fit. Other guesses may mend that."""

    cause: str
    reading: Reading


@dataclass(frozen=True, eq=False)
class Prepared:
    mode: str
    choices: Choices
    every_feature: tuple[str, ...]
    study: Study
    rival: Study | None  # the best two features or, beside two, all of them
    pair: tuple[str, ...]  # the features that the other pages show
    points: Points  # for the other pages
    report: tuple[str, ...]

    @property
    def nbytes(self) -> int:
        return 2 * sum(study.raw.nbytes for study in (self.study, self.rival) if study)


def table_of(upload: Upload) -> Table | Unusable:
    """Raise `DataError` only if no other reading could help."""
    return derived(_read, replace(upload, choices={}, gamma=None))


def prepared(upload: Upload) -> Prepared | Unusable:
    return derived(_prepare, replace(upload, gamma=None))


def _read(upload: Upload) -> Table | Unusable:
    try:
        return read_table(content_of(upload.key), upload.name, **upload.reading)
    except Misread as error:
        return Unusable(str(error), error.reading)


def _prepare(upload: Upload) -> Prepared | Unusable:
    table = table_of(upload)
    if isinstance(table, Unusable):
        return table
    try:
        return _from_table(table, **upload.choices)
    except (DataError, SceneError) as error:
        return Unusable(str(error), table.reading)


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
    if study.many:
        rival = _best_two(study, fixed.get("standardise"))
    elif len(every.features) > 2:
        rival = _study(build(table, every))
    points = _points(build(table, replace(two, standardise=choices.standardise)))
    report = (*_counts(dataset, study), *dataset.notes)
    return Prepared(mode, choices, every.features, study, rival, two.features, points, report)


def _study(dataset: Dataset) -> Study:
    if len(set(dataset.y[~dataset.held_out])) < 2:
        raise DataError("The training rows lack one of the classes. Hold out other rows, or none.")
    return Study.of(dataset)


def _best_two(study: Study, standardise: object) -> Study:
    """They are chosen on the training rows alone, or their test would flatter them."""
    training = study.raw[: study.training]
    pair = best_pair(list(training.T), study.y[: study.training])
    scaled = badly_scaled(training[:, pair]) if standardise is None else bool(standardise)
    names = tuple(study.features[j] for j in pair)
    return replace(study, features=names, raw=study.raw[:, pair], standardise=scaled)


def _points(dataset: Dataset) -> Points:
    X, y, axes, _ = dataset.points()
    return named_points(X, y, axes, dataset.class_names)


def named_points(
    X: np.ndarray, y: np.ndarray, axes: tuple[str, ...], classes: tuple[str, ...]
) -> Points:
    axes, classes = (tuple(name[:LONGEST_NAME] for name in names) for names in (axes, classes))
    return Points.from_rows(np.column_stack([X, y]), axes=axes, classes=classes, origin="upload")


def _counts(dataset: Dataset, study: Study) -> list[str]:
    def rows(count: int) -> str:
        return "1 row" if count == 1 else f"{count:,} rows"

    usable, source = len(all_rows(dataset)[1]), dataset.choices.held_out
    sentences = [f"{rows(usable)} in use."]
    if len(study.y) < usable:
        sentences.append(f"This page works on a seeded, stratified sample of {len(study.y):,}.")
    if study.held_out:
        supplied = f", as {quote(source)} supplies them" if isinstance(source, str) else ""
        split = f"The SVM trains on {study.training:,} and is tested on {study.held_out:,}"
        sentences.append(f"{split}{supplied}.")
    if dataset.missing_rows:
        sentences.append(f"{rows(dataset.missing_rows)} left out for missing values.")
    if dataset.other_rows:
        sentences.append(f"{rows(dataset.other_rows)} of other classes left out.")
    return sentences
