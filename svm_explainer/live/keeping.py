"""Elements through which the browser keeps something for Python: a text, or many files."""

from .elements import Action, Element, el


def memory(name: str, value: str, revision: int, recall: Action) -> Element:
    """Keep a text in the browser, beyond this tab. Each change must raise the revision.

    If the browser has a later one, the edit gets it as `value` and `revision`, and as `unanswered`
    any edits on which a tab was closed. The variable "forgetful" is 1 while nothing can be kept.
    """
    spec = {"name": name, "value": value, "revision": revision, "edit": recall["edit"]}
    return el("span", data_key="memory", hidden=True) | {"widget": "memory", "spec": spec}


def bundling(
    element: Element,
    action: Action,
    earlier: str,
    most_bytes: int,
    most_files: int,
    pasted: dict[str, str] | None = None,
) -> Element:
    """Make a file input add its files to the bundle with the key `earlier`. See js/bundle.js.

    With `pasted` the element is a button with a "label", which adds the text of the box "from" as
    a file with a "name".
    """
    limits = {"mostBytes": most_bytes, "mostFiles": most_files}
    spec = {"edit": action["edit"], "earlier": earlier, "pasted": pasted, **limits}
    return element | {"widget": "bundle", "spec": spec}
