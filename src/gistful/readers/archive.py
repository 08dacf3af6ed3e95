"""ZIP archives, which DOCX and EPUB files are. Nothing is unpacked to disk."""

import zipfile
import zlib
from io import BytesIO

from lxml import etree

from gistful.readers.limits import MAX_BYTES, MAX_MARKUP_BYTES, damaged, locked, too_large

_ENCRYPTED = 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError)


class Archive:
    """The parts of one file, up to the size limits. `format_name` reads "an EPUB book"."""

    def __init__(self, data: bytes, format_name: str) -> None:
        self._format_name = format_name
        self._allowance = MAX_MARKUP_BYTES
        try:
            self._zip = zipfile.ZipFile(BytesIO(data))
        except _DAMAGE as error:
            raise damaged(format_name) from error
        members = self._zip.infolist()
        if any(member.flag_bits & _ENCRYPTED for member in members):
            raise locked()
        if sum(member.file_size for member in members) > MAX_BYTES:
            raise too_large(MAX_BYTES, "unpacks to")
        self.names = {member.filename for member in members}

    def read(self, name: str) -> bytes:
        try:
            member = self._zip.getinfo(name)
            self._allowance -= member.file_size
            if self._allowance < 0:
                raise too_large(MAX_MARKUP_BYTES, "unpacks to")
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise damaged(self._format_name)
            with self._zip.open(member) as part:
                # Asking for the stated size stops a part that unpacks to more than it states.
                return part.read(member.file_size + 1)
        except _DAMAGE as error:
            raise damaged(self._format_name) from error

    def xml(self, name: str) -> etree._Element:
        """A part's tree. Entities are not expanded, and nothing that it names is loaded."""
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, huge_tree=True)
        try:
            return etree.fromstring(self.read(name), parser)
        except etree.XMLSyntaxError as error:
            raise damaged(self._format_name) from error
