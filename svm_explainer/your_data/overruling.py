"""The form's edits. An upload holds only what the user has decided; the rest is proposed anew."""

from dataclasses import replace
from typing import Any

from ..data import MOST_KEPT_CLASSES, Choices, DataError, Table, class_counts, propose_threshold
from ..data.columns import is_categorical
from ..scene import Scene, SceneError
from ..scene.fields import Choice, Flag, Integer, Number
from ..scene.upload import Upload
from .prepared import ALL, CHOSEN, TWO, Prepared, Unusable, largest_classes, prepared, table_of

READING = ("table", "separator", "decimal", "header", "first_row")
CLASSES = ("positive", "negative", "threshold", "classes")
LASTING = ("standardise",)  # It makes sense for any columns.
# In a menu of names. No name of a class, column or table is empty or starts with a space.
THE_REST, NOTHING, A_QUARTER = "", "", " quarter"


def with_upload(scene: Scene, upload: Upload) -> Scene:
    """Take this upload, and give its points to every page. If it has none, they keep theirs."""
    ready, scene = prepared(upload), replace(scene, upload=upload)
    if isinstance(ready, Unusable) or ready.points == scene.points:
        return scene
    return scene.starting_over(ready.points)


def overrule(scene: Scene, name: str, value: Any) -> Scene:
    upload = scene.upload
    if upload is None:
        raise SceneError("There is no table yet. Choose a file first.")
    if name in READING:
        return with_upload(scene, _reread(upload, name, value))
    before = prepared(upload)
    choices = upload.choices if isinstance(before, Unusable) else _settled(upload, before, name)
    after = replace(upload, choices=_changed(choices, before, upload, name, value))
    if isinstance(ready := prepared(after), Unusable):
        if isinstance(before, Prepared):
            raise DataError(ready.cause)
    elif isinstance(before, Unusable) or ready.study.usual_gamma != before.study.usual_gamma:
        after = replace(after, gamma=None)
    return with_upload(scene, after)


def _reread(upload: Upload, name: str, value: Any) -> Upload:
    """A reading that fails is kept, because the next change may complete it."""
    if name in ("header", "first_row"):
        value = Integer(0, 0, 100_000).parse("The row", value or 0)
    outdated = {"table": READING, "header": ("first_row",)}.get(name, ())
    reading = _without(upload.reading, *outdated) | {name: value}
    table = table_of(upload)
    if name == "first_row" and value <= (table.reading.header or 0):
        reading["header"] = 0
    after = replace(upload, reading=reading, gamma=None)
    if isinstance(prepared(after), Prepared):
        return after
    return replace(after, choices={k: v for k, v in upload.choices.items() if k in LASTING})


def _settled(upload: Upload, ready: Prepared, name: str) -> dict[str, Any]:
    """Hold fast what the user sees, so that one change does not bring another proposal."""
    shown = ready.choices
    choices = upload.choices | {"label": shown.label}
    if name in ("positive", "negative"):
        if shown.classes:
            raise DataError("There is no class +1 or −1 until you choose two classes.")
        choices |= {"positive": shown.positive, "negative": shown.negative}
    return choices


def _changed(
    choices: dict[str, Any], ready: Prepared | Unusable, upload: Upload, name: str, value: Any
) -> dict[str, Any]:
    if name == "label":
        kept = _without(choices, *CLASSES, "held_out" if choices.get("held_out") == value else "")
        return kept | {"label": value} | _less_feature(choices, value)
    if isinstance(ready, Unusable):
        raise DataError(ready.cause)
    shown = ready.choices
    match name:
        case "classes":
            return _without(choices, *CLASSES) | _kept(upload, shown, value)
        case "class":
            return _without(choices, *CLASSES) | _ticked(upload, shown, value)
        case "positive":
            negative = shown.positive if value == shown.negative else shown.negative
            return choices | {"positive": value, "negative": negative}
        case "negative":
            return choices | {"negative": None if value == THE_REST else value}
        case "threshold":
            return _without(choices, *CLASSES) | {name: Number(0.0).parse("The threshold", value)}
        case "cut":
            table, uncut = _table(upload), _without(choices, *CLASSES)
            if shown.threshold is None:
                return uncut | {"threshold": propose_threshold(table, shown.label)}
            return (
                uncut if is_categorical(table.column(shown.label)) else uncut | {"threshold": None}
            )
        case "id":
            return choices | {"ids": _toggled(shown.ids, value)} | _less_feature(choices, value)
        case "mode":
            return choices | {name: Choice((ALL, CHOSEN, TWO)).parse(name, value)}
        case "feature":
            return choices | {"features": _toggled(shown.features, value)}
        case "across" | "up":
            pair, axis = list(ready.pair), int(name == "up")
            pair[axis], pair[1 - axis] = value, pair[axis if value == pair[1 - axis] else 1 - axis]
            return choices | {"pair": pair}
        case "standardise":
            return choices | {name: Flag().parse(name, value)}
        case "held_out":
            return choices | {name: {A_QUARTER: True, NOTHING: False}.get(value, value)}
    raise SceneError("The form has no such choice.")


def _table(upload: Upload) -> Table:
    table = table_of(upload)
    assert isinstance(table, Table)
    return table


def _these_classes(names: list[str]) -> dict[str, Any]:
    if len(names) > 2:
        return {"classes": names}
    return {"negative": names[0], "positive": names[1]}


def _kept(upload: Upload, shown: Choices, how_many: Any) -> dict[str, Any]:
    """Keep as many classes as the limit allows, or the two largest of those now in use."""
    table = _table(upload)
    every = class_counts(table, shown.label)
    if Choice((ALL, TWO)).parse("classes", how_many) == ALL:
        return _these_classes(largest_classes(table, shown.label, every, MOST_KEPT_CLASSES))
    if not shown.classes:
        return {"positive": shown.positive, "negative": shown.negative}
    return _these_classes(largest_classes(table, shown.label, shown.classes, 2))


def _ticked(upload: Upload, shown: Choices, name: str) -> dict[str, Any]:
    """Add a class to those in use, or take it away."""
    ticked = _toggled(shown.classes, name)
    names = [other for other in class_counts(_table(upload), shown.label) if other in ticked]
    if len(names) < 2:
        raise DataError("Keep at least two classes.")
    return _these_classes(names)


def _less_feature(choices: dict[str, Any], name: str) -> dict[str, Any]:
    """Return the user's own features without this column. Empty ones are proposed anew."""
    features = [feature for feature in choices.get("features") or () if feature != name]
    pair = choices.get("pair", [])
    return {"features": features if len(features) > 1 else [], "pair": [] if name in pair else pair}


def _toggled(names: tuple[str, ...], name: str) -> list[str]:
    return [other for other in names if other != name] if name in names else [*names, name]


def _without(values: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in names}
