"""`gistful serve`: the page, the HTTP service and reader studies."""

from typing import Any

import click

from gistful.cli.console import notify, progress_bar
from gistful.errors import needs_extra
from gistful.web.settings import MEGABYTE, Settings

_POSITIVE = click.IntRange(min=1)


@click.command(context_settings={"show_default": True})
@click.option(
    "--host",
    default=Settings.host,
    metavar="ADDRESS",
    help="Where to listen. Anything but loopback needs a token.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=Settings.port,
    metavar="N",
    help="0 picks a free one.",
)
@click.option(
    "--token",
    envvar="GISTFUL_TOKEN",
    metavar="TOKEN",
    help="What clients must send. Set GISTFUL_TOKEN instead to keep it out of the process list.",
)
@click.option(
    "--allow-host",
    "allowed_hosts",
    multiple=True,
    metavar="NAME",
    help="Another name that clients reach the server by. Repeatable; needs a token.",
)
@click.option(
    "--method",
    "methods",
    multiple=True,
    metavar="NAME",
    help="Offer only these methods, the default first. Repeatable.",
)
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="NAME",
    help="Load these models for requests to choose from, the default first. Repeatable.",
)
@click.option("--endpoint", metavar="URL", help="Run --model on an OpenAI-compatible server.")
@click.option("--audio", is_flag=True, help="Accept recordings, and load Whisper to read them.")
@click.option("--threads", type=int, metavar="N", help="Threads for the model. Default: all cores.")
@click.option("--device", metavar="NAME", help="cpu (the default) or cuda.")
@click.option(
    "--queue",
    type=_POSITIVE,
    default=Settings.queue,
    metavar="N",
    help="Requests accepted at once. More are told to try again.",
)
@click.option(
    "--max-megabytes",
    type=_POSITIVE,
    default=Settings.max_body // MEGABYTE,
    metavar="N",
    help="The largest request.",
)
@click.option("--store", metavar="URL", help="The store that holds the reader studies.")
def command(max_megabytes: int, **options: Any) -> None:
    """Start the page, the HTTP service and reader studies, and print their address."""
    settings = Settings(max_body=max_megabytes * MEGABYTE, **options)
    with needs_extra("serve", "gistful serve"):
        import python_multipart  # noqa: F401 (or the first upload would find it missing)

        from gistful.web.server import serve
    if settings.audio:
        import gistful.readers.speech  # noqa: F401 (likewise)

    def announce(url: str) -> None:
        click.echo(f"gistful is at {url}")
        notify(
            "Ctrl-C stops it once the accepted requests are answered; a second stops it at once."
        )

    with progress_bar() as progress:
        serve(settings, announce, progress)
