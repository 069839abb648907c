"""`tablebots serve`"""

import os
from pathlib import Path
from typing import Annotated

import typer


def serve(
    host: Annotated[
        str | None,
        typer.Option(help="Use 0.0.0.0 to let phones on your network in. Without it, the host's page has a switch."),
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="0 takes any free port.", show_default="8000")
    ] = None,
    data_dir: Annotated[
        Path, typer.Option(envvar="TABLEBOTS_DATA_DIR", help="Where the database and the photos are kept.")
    ] = Path("data"),
    workers: Annotated[bool, typer.Option(help="Also run the Celery workers and beat.")] = True,
    open_browser: Annotated[
        bool,
        typer.Option(
            "--open/--no-open",
            help="Open the browser, also if the site is running already. If 8000 is taken, a laptop tries 8001.",
        ),
    ] = False,
) -> None:
    """Start the whole site: web, workers and scheduler."""
    from tablebots.site.serving.server import run_site

    os.environ["DJANGO_SETTINGS_MODULE"] = "tablebots.site.settings"
    os.environ["TABLEBOTS_DATA_DIR"] = str(data_dir.expanduser().absolute())
    run_site(host=host, port=port, workers=workers, open_browser=open_browser)
