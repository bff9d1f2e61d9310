"""What we use of orjson, which has no build for the browser. The site installs this in its name."""

import json
import re
from collections.abc import Callable
from json import JSONDecodeError
from typing import Any, NoReturn

OPT_INDENT_2 = 1
_TEXT_OR_NOT_FINITE = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*")|-?Infinity|NaN')


def dumps(value: Any, default: Callable[[Any], Any] | None = None, option: int = 0) -> bytes:
    layout: dict[str, Any] = {"indent": 2} if option == OPT_INDENT_2 else {"separators": (",", ":")}
    text = json.dumps(value, default=default, ensure_ascii=False, check_circular=False, **layout)
    if "Infinity" in text or "NaN" in text:  # JSON has neither, and orjson writes null
        text = _TEXT_OR_NOT_FINITE.sub(lambda found: found[1] or "null", text)
    return text.encode()


def loads(text: str) -> Any:
    def refuse(word: str) -> NoReturn:
        raise JSONDecodeError("This is not JSON", text, text.find(word))

    if text.count("[") + text.count("{") > 100_000:  # more than any scene has, and than the stack
        refuse("")
    return json.loads(text, parse_constant=refuse)
