from tests.readers.documents import read_text, texts, where


def vtt(*cues):
    timed = (
        f"00:{2 * n:02}.000 --> 00:{2 * n + 2:02}.000 align:start\n{cue}"
        for n, cue in enumerate(cues)
    )
    return read_text("WEBVTT\n\nNOTE made by hand\n\n" + "\n\n".join(timed), "talk.vtt")


def test_a_sentence_is_rejoined_and_each_cue_keeps_its_time():
    srt = (
        "\ufeff1\r\n00:14:03,500 --> 00:14:05,000\r\n{\\an8}- <i>The boat</i> leaves\r\nin\r\n\r\n"
        "2\r\n00:14:05,100 --> 00:14:07,000\r\n2025 [horn] for R&amp;D.\r\n\r\n"
        "3\r\n01:00:00,000 --> 01:00:02,000\r\n42\r\n"
    )
    document = read_text(srt, None)
    assert texts(document) == ["The boat leaves in 2025 for R&D.", "42"]
    assert [where(document, word) for word in ("The", "2025", "42")] == [
        "00:14:03",
        "00:14:05",
        "01:00:00",
    ]


def test_a_speaker_is_named_once_a_turn():
    named = vtt("Ann Moss: We sail", "Ann Moss: at noon.", "bo (he/him): Good.")
    tagged = vtt("<v Ann Moss>We sail</v>", "at noon.\n<v.loud bo (he/him)>Good.")
    for document in (named, tagged):
        assert texts(document) == ["Ann Moss: We sail at noon.", "bo (he/him): Good."]
        assert [block.speaker for block in document.blocks] == ["Ann Moss", "bo (he/him)"]


def test_a_colon_alone_does_not_make_a_speaker():
    document = vtt("Remember: boats sink.", "Piers rot.", "Remember: pay first.", "Then sail.")
    assert [block.speaker for block in document.blocks] == [None]


def test_rolling_repeats_go():
    scrolling = vtt(
        " \n[Music]",
        "we<00:00:02.5><c> sail</c>",
        "we sail\n ",
        "we sail\nat noon",
        "at noon\ntoday",
    )
    growing = vtt("we", "we sail", "we sail at noon", "we sail at noon\ntoday")
    assert scrolling.text == growing.text == "we sail at noon today"


def test_someone_who_repeats_a_word_is_not_a_rolling_caption():
    assert vtt("Go.", "No.", "No.", "Why?", "It rains.").text == "Go. No. No. Why? It rains."
