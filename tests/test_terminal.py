from gistful.terminal import printable


def test_controls_become_spaces_and_the_rest_stays():
    text = "  é\x1b]0;title\x07\r\n\t中\x9b\u200d\udce9."
    assert printable(text) == "  é ]0;title 中 \u200d ."
    assert printable(text, keep_layout=True) == "  é ]0;title \n\t中 \u200d ."
