from gistful.metrics.grid import Estimate, Grid

GRID = Grid(
    ["System", "F"], [["a_b|<i>\x1b\n50%", Estimate("1.0", "0.5–1.5")], ["模型", "2"]], ["Note"]
)


def test_text_lines_up_and_sends_the_terminal_no_commands():
    assert GRID.text().splitlines() == [
        "System                   F",
        "a_b|<i> 50%  1.0 (0.5–1.5)",
        "模型                     2",
        "",
        "Note",
    ]


def test_markdown_keeps_names_as_text():
    assert GRID.markdown().splitlines()[1:3] == [
        "|---|--:|",
        r"| a\_b\|\<i\> 50% | 1.0 (0.5–1.5) |",
    ]


def test_latex_keeps_names_as_text():
    assert r"a\_b\textbar{}\textless{}i\textgreater{} 50\% & 1.0 (0.5--1.5) \\" in GRID.latex()
