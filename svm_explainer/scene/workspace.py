"""All that a browser tab holds: the scene on the screen, and those that it must not disturb."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any

from .document import from_document, to_document
from .fields import Choice
from .scene import MODEL, PREFERENCES_AND_PANELS, Scene

# Whose points are on the screen: the user's, a step's own, or those that came with a link or file.
MINE, EXAMPLE, RECEIVED = SOURCES = ("mine", "example", "received")


@dataclass(frozen=True)
class Workspace:
    scene: Scene  # on the screen
    own: Scene  # the user's; only their own edits on their own points change it
    received: Scene | None = None
    source: str = MINE

    @classmethod
    def of(cls, own: Scene) -> "Workspace":
        return cls(own, own)

    @property
    def origin(self) -> Scene:
        """The stored scene whose points are on the screen, unless those are a step's own."""
        return self.received if self.received and self.source == RECEIVED else self.own

    def showing(self, scene: Scene, source: str) -> "Workspace":
        """Put another scene on the screen. Present mode, the tool and the like stay as they are."""
        scene = replace(scene, **self.scene.values(*PREFERENCES_AND_PANELS))
        return replace(self, scene=scene, source=source)

    def edited(self, scene: Scene, with_options: bool = True) -> "Workspace":
        """Take the user's edit of the scene on the screen.

        Only what the edit changed reaches the stored scene, so a step's set-up never does.
        """
        if self.source == EXAMPLE:
            return replace(self, scene=scene)
        names = (*MODEL, "window", *(("options",) if with_options else ()))
        stored = replace(self.origin, **differences(self.scene, scene, names))
        if self.source == RECEIVED:
            return replace(self, scene=scene, received=stored)
        return replace(self, scene=scene, own=stored)

    def without_uploads(self, keys: Container[str]) -> "Workspace":
        """Let go of these files. The points that came from them stay."""

        def freed(scene: Scene) -> Scene:
            options = {  # a page may hold a file's key as an option
                page: {k: "" if isinstance(v, str) and v in keys else v for k, v in values.items()}
                for page, values in scene.options.items()
            }
            upload = None if scene.upload and scene.upload.key in keys else scene.upload
            return replace(scene, upload=upload, options=options)

        if not keys:
            return self

        received = self.received and freed(self.received)
        return Workspace(freed(self.scene), freed(self.own), received, self.source)

    def to_json(self) -> dict[str, Any]:
        """Return the scene's document with the other scenes in it. Points are written only once."""
        document = to_document(self.scene) | {"source": self.source}
        for name, scene in (("own", self.own), ("received", self.received)):
            if scene is not None:
                document[name] = to_document(scene, points=scene.points != self.scene.points)
        return document

    @classmethod
    def from_json(cls, document: Any) -> "Workspace":
        scene = from_document(document)
        own, received = (
            from_document(document[name], scene.points) if name in document else None
            for name in ("own", "received")
        )
        source = Choice(SOURCES).parse("source", document.get("source", MINE))
        return cls(scene, own or scene, received, source)


def differences(before: Scene, after: Scene, names: tuple[str, ...]) -> dict[str, Any]:
    """Return the new value of each of these fields that has changed."""
    old = before.values(*names)
    return {name: value for name, value in after.values(*names).items() if value != old[name]}
