"""E-mail: what the sender wrote, without quoted replies, signatures or footers."""

import re
from email import message_from_bytes, policy
from email.message import EmailMessage

from gistful.document import Document
from gistful.readers.decode import decode
from gistful.readers.limits import Unreadable, damaged
from gistful.readers.marks import remove_citation_marks
from gistful.readers.passage import Passage, assemble, ends_sentence, tidy
from gistful.text import paragraphs

_NEXT_MESSAGE = re.compile(rb"^From \S+ +\w{3} \w{3} +\d+ [\d:]+ .*\n", re.M)
_FORWARD_SUBJECT = re.compile(r"(?:\[.*?\] *)?(?:fwd?|wg|tr|rv|enc|转发) ?[:：]", re.I)
_FORWARD_RULE = re.compile(r"^[- ]*(?:Begin f|F)orwarded [Mm]essage.{0,80}$", re.M)
_FIELD = r"\*?(?:Sent|Date|To|Cc|Subject|Gesendet|Datum|An|Betreff|Envoyé|À|Objet|Enviado(?: el)?|Para|Asunto|Reply-To)"
_EARLIER_MESSAGE = re.compile(
    r"^(?:-{2,} ?(?:Original [Mm]essage|Ursprüngliche Nachricht|Message d'origine|Mensaje original) ?-{2,}\n+|_{10,}\n+)?"
    rf"\*?(?:From|Von|De) ?:.*\n(?:{_FIELD} ?:.*\n){{2,}}|^-{{2,}} ?Original [Mm]essage ?-{{2,}}$",
    re.M,
)
_WROTE = r"(?:wrote|writes|said|schrieb|écrit|escribió|scritto|escreveu|schreef|skrev|пишет|написал|写道)"
_ATTRIBUTION = re.compile(
    rf"^(?:(?:On|Am|Le|El|Il|Em|Op) .{{0,150}}\d.{{0,150}}\n)?(?:.{{0,200}}{_WROTE}.{{0,80}}"
    r"|.{0,200}(?:@|\d:\d\d).{0,100}|(?:Quoting|Excerpts from) .{1,150}) ?[:：] *\n\s*(?=>)",
    re.M,
)
_UNMARKED_REPLY = re.compile(rf"^On .{{0,150}}\d.{{0,150}}\n?.{{0,150}}wrote: *$", re.M)
_QUOTED = re.compile(r"^ {0,3}>(?!From ).*$|^\[(?:\.\.\.|…|snip)\]$", re.M)
_TRAILER = re.compile(
    r"^(?:-- ?|-----BEGIN PGP SIGNATURE-----|-+ next part -+|diff --git .*|[_-]{20,}\n.*mailing list"
    r"|(?:Sent from|Get Outlook for) .{1,30}(?<![.!?])|Von meinem .{1,20} gesendet|Envoyé de mon .{1,20})$",
    re.M,
)
_PGP_HEADER = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: .*\n)*", re.M)
_FOOTER = re.compile(
    r"\W*(?:CONFIDENTIAL(?:ITY)? NOTICE|DISCLAIMER|To unsubscribe|Unsubscribe|View (?:this email )?in (?:your )?browser"
    r"|You (?:are receiving|received) this (?:e-?mail|message|because)"
    r"|(?:This|The information (?:contained )?in this) (?:e-?mail|message|communication|transmission)"
    r".{0,200}(?:is|are|may be|contains?) .{0,40}(?:confidential|privileged|intended (?:solely|only)))",
    re.I,
)
_SIGN_OFF = re.compile(
    r"^(?:(?:(?:best|kind|warm|warmest|with best) )?(?:regards|wishes)|(?:many )?thanks|thank you|best|all the best|cheers"
    r"|(?:yours )?(?:sincerely|faithfully|truly)|(?:mit freundlichen|viele|beste) grü(?:ß|ss)en?|cordialement"
    r"|saludos|atentamente)[,.!]? *$|^-{1,2} ?\w+ *$",
    re.M | re.I,
)
_LONGEST_SIGNATURE = 12  # lines
_HTML_QUOTES = (
    "//blockquote[@type='cite']|//*[contains(@class, 'gmail_quote') or contains(@class, 'yahoo_quoted')"
    " or contains(@class, 'moz-cite-prefix')]"
)
_HTML_SIGNATURES = "//*[contains(@class, 'signature') or @id='Signature']"


def read(data: bytes) -> Document:
    """One message, or each message of a mailbox under its subject."""
    parts = _NEXT_MESSAGE.split(data) if data.startswith(b"From ") else [data]
    messages = [message_from_bytes(part, policy=policy.default) for part in parts if part.strip()]
    if not any(message.keys() for message in messages):
        raise damaged("an e-mail")
    passages: list[Passage] = []
    subjects = [tidy(str(message["subject"] or "")) for message in messages]
    for message, subject in zip(messages, subjects, strict=True):
        if subject and len(messages) > 1:
            passages.append(Passage(subject, "heading"))
        passages += _passages(message, subject)
    attached = [name for message in messages for name in _attachments(message)]
    notices = [f"Attachments were not read: {', '.join(attached)}."] if attached else []
    if notices and not passages:
        raise Unreadable(f"has only attachments ({', '.join(attached)}). Save and read those.")
    remove_citation_marks(passages)
    return assemble(passages, subjects[0], notices)


def _attachments(message: EmailMessage) -> list[str]:
    if not message.is_multipart():
        return []
    parts = (part for part in message.walk() if "signature" not in part.get_content_type())
    files = (
        part
        for part in parts
        if part.is_attachment() or part.get_content_maintype() == "application"
    )
    return [tidy(part.get_filename() or part.get_content_type()) for part in files]


def _passages(message: EmailMessage, subject: str) -> list[Passage]:
    is_forward = bool(_FORWARD_SUBJECT.match(subject))
    text = _body(message, is_forward)
    if is_forward or _FORWARD_RULE.search(text):
        # What was forwarded is the message, though it is set like a quoted reply.
        text = re.sub(r"(?m)^> ?", "", text)
        pieces = _EARLIER_MESSAGE.split(_FORWARD_RULE.sub("", text))
    else:
        pieces = _EARLIER_MESSAGE.split(text, maxsplit=1)[:1]
    passages = [passage for piece in pieces for passage in _own_words(piece)]
    return passages or _split(re.sub(r"(?m)^[> ]+", "", text))


def _body(message: EmailMessage, is_forward: bool) -> str:
    for kind in ("plain", "html"):
        part = message.get_body((kind,))
        if part is None:
            continue
        text = _content(part).replace("\r\n", "\n")
        if kind == "html":
            return _html_as_text(text, is_forward)
        if str(part.get_param("format")).lower() == "flowed":
            seam = "" if str(part.get_param("delsp")).lower() == "yes" else " "
            text = re.sub(r"(?<!^--) \n(?=[^>\n])", seam, text, flags=re.M)
        is_stub = len(text) < 200 and "html" in text.lower() and message.get_body(("html",))
        if text.strip() and not is_stub:
            return text
    if re.search("encrypted|pkcs7-mime", message.get_content_type()):
        raise Unreadable("is encrypted. Save a decrypted copy from your mail program.")
    return ""


def _content(part: EmailMessage) -> str:
    payload = part.get_payload(decode=True)
    return decode(payload) if isinstance(payload, bytes) else ""


def _html_as_text(html: str, is_forward: bool) -> str:
    from gistful.readers import markup

    root = markup.parse(html)
    markup.remove_hidden(root)
    is_reply = not is_forward and "orwarded message" not in html
    for element in root.xpath(
        f"{_HTML_SIGNATURES}|{_HTML_QUOTES}" if is_reply else _HTML_SIGNATURES
    ):
        element.clear(keep_tail=True)
    for line_break in root.iter("br"):
        line_break.text = "\ue000"
    text = "\n\n".join(passage.text for passage in markup.passages_of(root))
    return re.sub(" *\ue000 *", "\n", text) + "\n"


def _own_words(text: str) -> list[Passage]:
    if ">" in text:
        text = _QUOTED.sub("", _ATTRIBUTION.sub("\n", text))
    text = _UNMARKED_REPLY.split(text, maxsplit=1)[0]
    text = _TRAILER.split(_PGP_HEADER.sub("", text), maxsplit=1)[0]
    parts = [part for part in re.split(r"\n\s*\n", text) if not _FOOTER.match(tidy(part[:400]))]
    return _split(_without_sign_off("\n\n".join(parts)))


def _without_sign_off(text: str) -> str:
    """Cut "Best regards" and the name and address after it, unless sentences follow."""
    for sign_off in _SIGN_OFF.finditer(text, max(1, len(text) - 1000)):
        lines = [line for line in text[sign_off.end() :].splitlines() if line.strip()]
        if len(lines) <= _LONGEST_SIGNATURE and not any(map(_is_sentence, lines)):
            return text[: sign_off.start()]
    return text


def _is_sentence(line: str) -> bool:
    lower_case = sum(word.isalpha() and word.islower() for word in line.split())
    return lower_case >= (2 if ends_sentence(line) else 5)


def _split(text: str) -> list[Passage]:
    return [
        Passage(words, block.kind, block.speaker)
        for block in paragraphs(text)
        if (words := tidy(text[block.start : block.end])) and re.search(r"[^\W_]", words)
    ]
