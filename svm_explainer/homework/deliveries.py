"""Find the codes in whatever a course system delivers: text, HTML, documents, folders and zips."""

import html
import io
import json
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..data.limits import MAX_BYTES
from ..scene import SceneError
from .hand_in import PREFIX

MOST_FILES = 5000
MOST_CODES = 2000
DEEPEST_ZIP = 3
ENTRIES_PER_FILE = 20  # in a zip, at the very most: its folder, and the parts of a document
LONGEST_SOURCE = 200  # characters; a longer path keeps its end
TOO_LARGE = (
    f"The files hold more than the limit of {MAX_BYTES // 2**20} MB, with their zips unpacked. "
    "Mark them in smaller piles."
)
TOO_MANY = "There are more than the limit of {:,} {}. Mark them in smaller piles."
BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
# Where Word, Excel and LibreOffice, whose files are zips, keep a document's text.
DOCUMENT_TEXT = re.compile(r"(word/document|xl/sharedStrings|xl/worksheets/[^/]+|content)\.xml")
CLUTTER = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini")
TAG = re.compile(r"</?[A-Za-z][\w:-]{0,40}(\s[^<>]{0,2000})?/?>")
JSON_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|[nrt])")
RTF_COMMAND = re.compile(r"\\(?:[a-z]+-?\d*|'[0-9a-f]{2})")
MAIL_LINE_END = re.compile(r"=(20|0D|0A|C2=A0)")
EXCEL_ESCAPE = re.compile(r"_x00[01][0-9A-Fa-f]_")  # a control character, as at the end of a line
CODE = re.compile(rf"{PREFIX}\d+\.(?:(?!{PREFIX}\d+\.)[A-Z0-9]){{0,20000}}")
NOT_OF_A_CODE = bytes(b for b in range(256) if not bytes([b]).isalnum() and b != ord("."))


class Found(NamedTuple):
    """A code, or else why there is none."""

    source: str
    code: str = ""
    fault: str = ""


def check_amount(files: int, size: int) -> None:
    if files > MOST_FILES:
        raise SceneError(TOO_MANY.format(MOST_FILES, "files"))
    if size > MAX_BYTES:
        raise SceneError(TOO_LARGE)


def codes_in(content: bytes) -> list[str]:
    """Return the codes in a text, however it is encoded, wrapped, quoted or marked up."""
    # A code is ASCII, which UTF-16 and UTF-32 only pad with zeros.
    text = content.replace(b"\0", b"").decode("latin-1")
    if text.startswith(r"{\rtf"):
        text = RTF_COMMAND.sub("", text)
    text = JSON_ESCAPE.sub(lambda escape: chr(int(escape[1] or "20", 16)), text)
    text = EXCEL_ESCAPE.sub("", MAIL_LINE_END.sub("", text))
    for _ in range(2):  # an export may hold HTML that has been escaped once more
        text = TAG.sub(lambda tag: tag[0] if PREFIX in tag[0] else "", text)
        # Python refuses to read the number of a character if it has thousands of digits.
        text = html.unescape(re.sub(r"&#\d{9,}", "", text))
    letters = text.encode("ascii", "ignore").translate(None, NOT_OF_A_CODE)
    return [code[0] for code in islice(CODE.finditer(letters.decode().upper()), MOST_CODES + 1)]


def _is_clutter(path: str) -> bool:
    return any(CLUTTER.fullmatch(part) for part in PurePosixPath(path).parts if part != "..")


class Search:
    """Collects the codes of many files, and stops as soon as they pass a limit together."""

    def __init__(self) -> None:
        self.found: list[Found] = []
        self._files = self._bytes = self._codes = 0

    def _count(self, files: int, size: int) -> None:
        self._files, self._bytes = self._files + files, self._bytes + size
        check_amount(self._files, self._bytes)

    def _note(self, source: str, code: str = "", fault: str = "") -> None:
        shown = "".join(c if c.isprintable() else "?" for c in source[-LONGEST_SOURCE:])
        self.found.append(Found(shown, code, fault))

    def _read(self, source: str, content: bytes, depth: int = 0) -> None:
        if content.startswith(b"PK\x03\x04"):
            self._read_zip(source, content, depth)
            return
        codes = codes_in(content)
        self._codes += len(codes)
        if self._codes > MOST_CODES:
            raise SceneError(TOO_MANY.format(MOST_CODES, "hand-ins"))
        for number, code in enumerate(codes, start=1):
            self._note(f"{source}, code {number}" if len(codes) > 1 else source, code)
        if not codes and content.startswith(b"%PDF"):
            self._note(source, fault="A PDF cannot be read. Open it, and paste its code.")
        elif not codes:
            self._note(source, fault=f"It holds no code that starts with {PREFIX}.")

    def _read_zip(self, source: str, content: bytes, depth: int) -> None:
        if depth >= DEEPEST_ZIP:
            self._note(source, fault="This zip lies inside too many others. Unpack it.")
            return
        # Listing a zip's files is slow, so they are first counted by the mark before each.
        check_amount(content.count(b"PK\x01\x02") // ENTRIES_PER_FILE, 0)
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except BROKEN_ZIP:
            self._note(source, fault="This zip is damaged or cut short.")
            return
        members = [m for m in archive.infolist() if not (m.is_dir() or _is_clutter(m.filename))]
        members.sort(key=lambda member: member.filename)
        # The parts of a document are read as one text, since most of them may hold no code.
        if parts := [member for member in members if DOCUMENT_TEXT.fullmatch(member.filename)]:
            files = [(source, parts)]
        else:
            files = [(f"{source}/{member.filename}", [member]) for member in members]
        self._count(len(files), sum(part.file_size for _, parts in files for part in parts))
        for name, parts in files:
            try:
                unpacked = b"".join(_unpacked(archive, part) for part in parts)
            except BROKEN_ZIP:
                self._note(name, fault="It cannot be unpacked: it is damaged, or has a password.")
            else:
                self._read(name, unpacked, depth + 1)

    def read_contents(self, files: Iterable[tuple[str, bytes]]) -> None:
        wanted = []
        for name, content in files:
            self._count(1, len(content))
            if not _is_clutter(name):
                wanted.append((name, content))
        for name, content in wanted:
            self._read(name, content)

    def read_paths(self, paths: Iterable[Path]) -> None:
        """Take files and folders. All are measured before the first is read."""
        files = []
        for file in (file for path in paths for file in _files_under(path)):
            self._count(1, file.stat().st_size if os.path.isfile(file) else 0)
            files.append(file)
        for file in files:
            try:
                with file.open("rb") as stream:
                    content = stream.read(MAX_BYTES + 1)
                if not os.path.isfile(file):  # a pipe's size is known only now
                    self._count(0, len(content))
            except OSError as error:
                self._note(str(file), fault=f"It cannot be opened: {error.strerror}.")
            else:
                self._read(str(file), content)


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Unpack no more than the size that the zip states, and that was counted."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("The other methods unpack without a limit.")
    with archive.open(member) as stream:
        return stream.read(member.file_size)


def _files_under(path: Path) -> Iterator[Path]:
    if not os.path.isdir(path):
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        files = (Path(folder, name) for name in sorted(names) if not _is_clutter(name))
        yield from filter(os.path.isfile, files)


def unbundled(bundle: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield the files that live/js/bundle.js has joined: each after a line with name and size."""
    stream = io.BytesIO(bundle)
    while line := stream.readline():
        name, size = json.loads(line)
        yield name, stream.read(size)
