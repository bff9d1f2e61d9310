"""The names and values in a link's query, however it was copied, quoted or typed."""

import re
from urllib.parse import parse_qsl

from .document import check_version
from .fields import SceneError
from .view import CLASS_TOOLS

LINK_VERSION = 2  # version 1 has no closing name, and gives a lesson's step by number
LAST_NAME = "end"  # closes each link that we write, so that one cut short is noticed
MAX_LINK_LENGTH = 16_000  # holds 500 points at full precision, and about 1,700 clicked ones
FOREIGN = re.compile(r"embed(_options)?|utm_\w+|\w+clid")  # names that hosts and mailers add
FREE_TEXT = ("x1", "x2", *CLASS_TOOLS, "typed", "student")  # may really end in . or )
CUT_SHORT = "It has been cut short. Ask for the whole link, which ends in end=1."


def parse_query(link: str) -> dict[str, str]:
    """Return the query's values by name. Names are in lower case, but for C, which is not c."""
    if len(link) > 2 * MAX_LINK_LENGTH:  # leaves room for &amp; and for foreign names
        raise SceneError(f"It is longer than {MAX_LINK_LENGTH:,} characters.")
    link = re.sub(r"&(amp;|amp%3B|#0*38;)+", "&", link.strip().removeprefix("?"), flags=re.I)
    pairs = parse_qsl(link, keep_blank_values=True)
    if pairs and pairs[-1][0] not in FREE_TEXT:  # the punctuation of the sentence around the link
        pairs[-1] = (pairs[-1][0], pairs[-1][1].rstrip(").,;:!?]>'\" "))
    query = {name if name == "C" else name.strip().lower(): value for name, value in pairs}
    query = {name: value for name, value in query.items() if not FOREIGN.fullmatch(name)}
    version = query.get("v", "1")
    if version == "" or (version == str(LINK_VERSION) and LAST_NAME not in query):
        raise SceneError(CUT_SHORT)
    check_version(version, LINK_VERSION)
    query.pop(LAST_NAME, None)
    return query
