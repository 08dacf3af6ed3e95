from email.message import EmailMessage

import pytest

from gistful import GistfulError
from gistful.readers import read_bytes
from tests.readers.documents import texts

ANSWER = "The boat leaves at noon."
QUESTION = "When does the boat leave?"


def message(body, subject="Re: Boats", **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "ann@example.org", subject
    mail.set_content(body, **options)
    return mail


def read(mail):
    return read_bytes(mail.as_bytes(), "mail.eml")


@pytest.mark.parametrize(
    "body",
    [
        f"On Mon, 4 May 2020, Bo <bo@example.org> wrote:\n> {QUESTION}\n\n{ANSWER}",
        f"{ANSWER}\n\nOn 4 May 2020 at 10:02, Bo Lind <\nbo@example.org> wrote:\n\n> {QUESTION}",
        f"{ANSWER}\n\nAm 04.05.20 um 10:02 schrieb Bo:\n> {QUESTION}",
        f"{ANSWER}\n\nOn 4 May 2020, Bo wrote:\n{QUESTION}",
        f"{ANSWER}\n\n-----Original Message-----\nFrom: Bo\nSent: Monday\nTo: Ann\n\n{QUESTION}",
        f"{ANSWER}\n\nFrom: Bo\nSent: Monday\nSubject: Boats\n\n{QUESTION}",
        f"{ANSWER}\n-- \nAnn, who says that life is short.",
        f"{ANSWER}\n\nKind regards,\nAnn Moss\nHarbour Office\n+44 20 7946 0000",
        f"{ANSWER}\n\nSent from my phone",
        f"{ANSWER}\n\nThis e-mail and its attachments are confidential.",
    ],
)
def test_only_the_senders_words_are_read(body):
    document = read(message(body))
    assert (texts(document), document.title) == ([ANSWER], "Re: Boats")


def test_thanks_or_dashes_in_the_middle_end_nothing():
    text = read(message(f"Hello Bo,\n\nThanks!\n\nThe pier is shut.\n\n--\n\n{ANSWER}")).text
    assert "The pier is shut." in text
    assert ANSWER in text


def test_an_answer_below_an_html_quotation_stays():
    html = (
        '<div class="gmail_quote"><div>On Mon, 4 May 2020, Bo wrote:<br></div>'
        f'<blockquote class="gmail_quote">{QUESTION}</blockquote><div>{ANSWER}</div></div>'
        '<div class="gmail_signature">Ann is at the harbour.</div>'
    )
    assert texts(read(message(html, subtype="html"))) == [ANSWER]


@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_text_to_either_side_of_a_picture_is_read(subtype):
    mail = message(QUESTION, subtype=subtype)
    mail.add_attachment(b"GIF89a", "image", "gif", disposition="inline")
    mail.add_attachment(ANSWER, disposition="inline")
    mail.add_attachment("The timetable is in here.", filename="times.txt")
    document = read(mail)
    assert texts(document) == [QUESTION, ANSWER]
    assert document.notices == ("Attachments were not read: times.txt.",)


def test_a_message_that_is_sent_on_whole_is_read_past_the_signature():
    mail = message("See below.\n-- \nAnn")
    mail.add_attachment(message(ANSWER), disposition="inline")
    assert texts(read(mail)) == ["See below.", ANSWER]


def test_what_is_forwarded_stays():
    body = f"See below.\n\n--- Forwarded message ---\nFrom: Bo\nDate: Monday\nTo: Ann\n\n{ANSWER}"
    assert texts(read(message(body, "Fwd: Boats"))) == ["See below.", ANSWER]


def test_character_sets_and_flowed_lines():
    mail = message(
        "Łódź \nodpływa.", charset="iso-8859-2", cte="base64", params={"format": "flowed"}
    )
    assert read(mail).text == "Łódź odpływa."


def test_attachments_are_named_and_not_read():
    for body in (ANSWER, ""):
        mail = message(body)
        mail.add_attachment(b"%PDF", "application", "pdf", filename="fares.pdf")
        if body:
            assert read(mail).notices == ("Attachments were not read: fares.pdf.",)
        else:
            with pytest.raises(GistfulError, match=r"only attachments \(fares\.pdf\)"):
                read(mail)


def test_a_mailbox_gives_each_message_under_its_subject():
    separator = b"From ann@example.org Mon May  4 10:02:00 2020\n"
    mails = [message(QUESTION, "Boats"), message(ANSWER)]
    mailbox = b"\n".join(separator + mail.as_bytes() for mail in mails)
    assert texts(read_bytes(mailbox)) == ["Boats", QUESTION, "Re: Boats", ANSWER]
