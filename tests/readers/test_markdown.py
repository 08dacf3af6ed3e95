from tests.readers.documents import blocks, read_text

MARKDOWN = """---
title: "Ferry guide"
---
- [Booking](#booking)

# Booking {#booking}

Call `book()` for a **cheap** [ticket][shop] and
wait.[^1] ![badge](b.svg) It is ~~slow~~ quick.

```python
book(boat)
```

- [x] Bring a coat

| Route | Hours |
|-------|-------|
| North | 2     |

<!-- to do -->
<p align="center">Boats <b>sail</b> daily.</p>

[^1]: Sometimes.

[shop]: https://example.org/shop
"""


def test_markup_and_code_go_and_structure_stays():
    document = read_text(MARKDOWN, "guide.md")
    assert document.title == "Ferry guide"
    assert blocks(document) == [
        ("heading", "Booking"),
        ("paragraph", "Call book() for a cheap ticket and wait. It is quick."),
        ("item", "Bring a coat"),
        ("row", "Route; Hours"),
        ("row", "North; 2"),
        ("paragraph", "Boats sail daily."),
        ("note", "Sometimes."),
    ]


def test_wrapped_chinese_gains_no_space():
    assert read_text("新码头今天\n正式启用。", "a.md").text == "新码头今天正式启用。"
