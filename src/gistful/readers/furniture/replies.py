"""What an e-mail holds besides its sender's words: quoted replies, signatures and footers."""

import re

from gistful.readers.passage import ends_sentence, tidy

_FORWARD_RULE = re.compile(r"^[- ]*(?:Begin f|F)orwarded [Mm]essage.{0,80}$", re.M)
_RULE = r"-{2,} ?(?:Original [Mm]essage|Ursprüngliche Nachricht|Message d'origine) ?-{2,}"
_FIELD = "Sent|Date|To|Cc|Subject|Gesendet|Datum|An|Betreff|Envoyé|À|Objet|Enviado|Para|Asunto"
_EARLIER_MESSAGE = re.compile(
    rf"^(?:(?:{_RULE}|_{{10,}})\n+)?\*?(?:From|Von|De) ?:.*\n(?:\*?(?:{_FIELD})[ el]*:.*\n){{2,}}"
    rf"|^{_RULE}$",
    re.M,
)
_QUOTED = re.compile(r" {0,3}>(?!From )")
_SNIP = re.compile(r"\[(?:\.\.\.|…|snip)\]$")
_ATTRIBUTION = re.compile(
    r"wrote|writes|said|schrieb|écrit|escribió|scritto|escreveu|schreef|skrev|пишет|написал|写道"
    r"|@|\d:\d\d|^Quoting |^Excerpts from "
)
_DATE_LINE = re.compile(r"(?:On|Am|Le|El|Il|Em|Op) .*\d.*[^.!?]$")
_UNMARKED_REPLY = re.compile(r"^On (?=.{0,150}\d).{0,200}(?:\n.{0,150})?wrote: *$", re.M)
_TRAILER = re.compile(
    r"^(?:-- |-----BEGIN PGP SIGNATURE-----|-+ next part -+|diff --git .*"
    r"|[_-]{20,}\n.*mailing list)$",
    re.M,
)
_PGP_HEADER = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: .*\n)*", re.M)
_FOOTER = re.compile(
    r"\W*(?:Confidential(?:ity)? notice|Disclaimer:|To unsubscribe|Unsubscribe"
    r"|View (?:this email )?in (?:your )?browser|(?:Sent from my|Get Outlook for) [\w ]{1,30}$"
    r"|You (?:are receiving|received) this (?:e-?mail|message|because)"
    r"|(?:This|The information (?:contained )?in this) (?:e-?mail|message|communication)"
    r".{0,200}(?:confidential|privileged|intended (?:solely|only)))",
    re.I,
)
_SIGN_OFF = re.compile(
    r"^(?:(?:(?:best|kind|warm|warmest|with best) )?(?:regards|wishes)|(?:many )?thanks|thank you"
    r"|(?:all the )?best|cheers|(?:yours )?(?:sincerely|faithfully|truly)|cordialement|saludos"
    r"|(?:mit freundlichen|viele|beste) grü(?:ß|ss)en?|atentamente|--(?: ?\w+)?|-\w+)[,.!]? *$",
    re.M | re.I,
)
_LONGEST_SIGNATURE = 12  # lines


def own_words(text: str, is_forward: bool) -> str:
    """What the sender wrote, or sent on."""
    if is_forward or _FORWARD_RULE.search(text):
        # What was forwarded is the message, though it is set like a quoted reply.
        text = _FORWARD_RULE.sub("", re.sub(r"(?m)^> ?", "", text))
        return "\n\n".join(map(_of_one_message, _EARLIER_MESSAGE.split(text)))
    return _of_one_message(_EARLIER_MESSAGE.split(text, maxsplit=1)[0])


def _of_one_message(text: str) -> str:
    text = _UNMARKED_REPLY.split(_without_quotes(text), maxsplit=1)[0]
    text = _TRAILER.split(_PGP_HEADER.sub("", text), maxsplit=1)[0]
    parts = [part for part in re.split(r"\n\s*\n", text) if not _FOOTER.match(tidy(part[:300]))]
    return _without_sign_off("\n\n".join(parts))


def _without_quotes(text: str) -> str:
    lines: list[str] = []
    for line in text.split("\n"):
        if not _QUOTED.match(line) and not _SNIP.match(line):
            lines.append(line)
            continue
        while lines and not lines[-1].strip():
            lines.pop()
        if lines and lines[-1].rstrip().endswith((":", "：")) and _ATTRIBUTION.search(lines[-1]):
            last = lines.pop()
            if lines and not _DATE_LINE.match(last) and _DATE_LINE.match(lines[-1][:200]):
                lines.pop()  # "On Monday, Ann wrote:" was wrapped
        lines.append("")
    return "\n".join(lines)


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
