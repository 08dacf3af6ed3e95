import json

from click.testing import CliRunner

from gistful.cli import app
from tests.readers.documents import lines, pdf, picture


def read(*arguments, **options):
    return CliRunner().invoke(
        app, ["read", *map(str, arguments)], catch_exceptions=False, **options
    )


def test_text_goes_to_standard_output_and_notices_to_standard_error():
    result = read(input=pdf([lines("It rained.")], [picture]))
    assert result.stdout == "It rained.\n"
    assert result.stderr.startswith("Page 2 was not read")


def test_a_folder_gives_each_document_under_its_name_or_as_a_line_of_json(tmp_path):
    (tmp_path / "a.md").write_text("# Weather\n\nIt rained.")
    (tmp_path / "b.txt").write_text("It snowed.")
    assert f"==> {tmp_path / 'b.txt'} <==\nIt snowed." in read(tmp_path).stdout
    first, second = map(json.loads, read(tmp_path, "--json").stdout.splitlines())
    assert (first["title"], second["name"]) == ("Weather", "b.txt")
    assert first["blocks"][1] == {
        "start": 9,
        "end": 19,
        "kind": "paragraph",
        "where": "Weather",
        "speaker": None,
    }
