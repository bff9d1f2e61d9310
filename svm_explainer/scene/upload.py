"""The user's file, and which guesses about it they have overruled. No link or scene file has it."""

from dataclasses import dataclass, field
from typing import Any

from .fields import Integer, SceneError, Text

LONGEST_FILE_NAME = 200


@dataclass(frozen=True)
class Upload:
    key: str  # under which the browser keeps the file
    name: str
    size: int  # bytes
    reading: dict[str, Any] = field(default_factory=dict)  # fields of data.Reading
    choices: dict[str, Any] = field(default_factory=dict)  # see your_data/overruling.py
    gamma: float | None = None  # for more than two features, where the scene's γ would not suit

    @classmethod
    def from_json(cls, document: Any) -> "Upload":
        try:
            upload = cls(**document)
        except TypeError as error:
            raise SceneError("The description of the uploaded file is not valid.") from error
        Text().parse("key", upload.key)
        Integer(0).parse("size", upload.size)
        return upload
