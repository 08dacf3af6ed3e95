"""E-mail: one message, or a mailbox."""

import codecs
import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart

from gistful.document import Document
from gistful.readers.decode import as_shown, decode
from gistful.readers.furniture.marks import remove_citation_marks
from gistful.readers.furniture.replies import own_words
from gistful.readers.limits import Unreadable, damaged
from gistful.readers.passage import Passage, assemble, tidy
from gistful.text import paragraphs

_NEXT_MESSAGE = re.compile(rb"^From \S+ +\w{3} \w{3} +\d+ [\d:]+ .*\n", re.M)
_FORWARD_SUBJECT = re.compile(r"(?:\[.*?\] *)?(?:fwd?|wg|tr|rv|enc|转发) ?[:：]", re.I)
_WHAT_MAILERS_MEAN = {"iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932"}
_ONE_PIECE = ("alternative", "related", "encrypted")
_QUOTES = "//blockquote[@type='cite' or @class='gmail_quote']|//*[@class='yahoo_quoted']"
_SIGNATURES = "//*[contains(@class, 'signature') or @id='Signature']"
_LINE_BREAK = "\ue000"  # survives the collapsing of white space


def read(data: bytes) -> Document:
    """A message's own words. Those of a mailbox each come under their subject."""
    parts = _NEXT_MESSAGE.split(data) if data.startswith(b"From ") else [data]
    messages = [message_from_bytes(part, policy=policy.default) for part in parts if part.strip()]
    if not any(message.keys() for message in messages):
        raise damaged("an e-mail")
    passages: list[Passage] = []
    subjects = [tidy(str(message["subject"] or "")) for message in messages]
    for message, subject in zip(messages, subjects, strict=True):
        if subject and len(messages) > 1:
            passages.append(Passage(subject, "heading"))
        is_forward = bool(_FORWARD_SUBJECT.match(subject))
        texts = [_body(piece, is_forward) for piece in _pieces(message)]
        own = [passage for text in texts for passage in _split(own_words(text, is_forward))]
        # A message that only quotes is about what it quotes.
        passages += own or _split(re.sub(r"(?m)^[> ]+", "", "\n\n".join(texts)))
    attached = ", ".join(name for message in messages for name in _attachments(message))
    if attached and not passages:
        raise Unreadable(f"has only attachments ({attached}). Save and read those.")
    remove_citation_marks(passages)
    notices = [f"Attachments were not read: {attached}."] if attached else []
    return assemble(passages, subjects[0], notices)


def _attachments(message: EmailMessage) -> list[str]:
    parts = message.walk() if message.is_multipart() else ()
    return [
        tidy(part.get_filename() or part.get_content_type())
        for part in parts
        if part.is_attachment() or part.get_content_maintype() == "application"
        if "signature" not in part.get_content_type()
    ]


def _pieces(part: MIMEPart) -> Iterator[MIMEPart]:
    """What is shown one below another: text to either side of a picture, or a message sent on."""
    if not part.is_multipart() or part.get_content_subtype() in _ONE_PIECE:
        yield part
        return
    for child in part.get_payload():
        if isinstance(child, MIMEPart) and not child.is_attachment():
            yield from _pieces(child)


def _body(message: MIMEPart, is_forward: bool) -> str:
    """The plain text, unless it is missing or only points to the HTML."""
    plain = message.get_body(("plain",))
    text = "" if plain is None else _content(plain)
    if not text.strip() or (len(text) < 200 and "html" in text.lower()):
        if (html := message.get_body(("html",))) is not None:
            return _html_as_text(_content(html), is_forward)
        if re.search("encrypted|pkcs7-mime", message.get_content_type()):
            raise Unreadable("is encrypted. Save a decrypted copy from your mail program.")
    if plain is not None and str(plain.get_param("format")).lower() == "flowed":
        seam = "" if str(plain.get_param("delsp")).lower() == "yes" else " "
        return re.sub(r"(?m)^((?!>|-- $).*) \n(?=[^>\n])", rf"\1{seam}", text)
    return text


def _content(part: MIMEPart) -> str:
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes):
        return ""
    try:
        codec = codecs.lookup(part.get_content_charset("ascii")).name
        text = payload.decode(_WHAT_MAILERS_MEAN.get(codec, codec))
    except (LookupError, ValueError):  # the message names no character set, or a wrong one
        text = decode(payload)
    return as_shown(text)


def _html_as_text(html: str, is_forward: bool) -> str:
    """The message as it would be in plain text, with ">" for each quotation."""
    from gistful.readers import markup

    root = markup.parse(html)
    for signature in root.xpath(_SIGNATURES):
        signature.clear(keep_tail=True)
    if not is_forward and "orwarded message" not in html:
        for quotation in root.xpath(_QUOTES):
            quotation.clear(keep_tail=True)
            quotation.text = ">"
    for line_break in root.iter("br"):
        line_break.text = _LINE_BREAK
    text = "\n\n".join(passage.text for passage in markup.passages_of(root))
    return re.sub(f" ?{_LINE_BREAK} ?", "\n", text) + "\n"


def _split(text: str) -> list[Passage]:
    return [
        Passage(words, block.kind, block.speaker)
        for block in paragraphs(text)
        if any(map(str.isalnum, words := tidy(text[block.start : block.end])))
    ]
