"""`tablebots serve`"""

import os
from pathlib import Path
from typing import Annotated

import typer


def serve(
    host: Annotated[str, typer.Option(help="Use 0.0.0.0 to let phones on your network in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data_dir: Annotated[
        Path, typer.Option(envvar="TABLEBOTS_DATA_DIR", help="Where the database and the photos are kept.")
    ] = Path("data"),
    workers: Annotated[bool, typer.Option(help="Also run the Celery workers and beat.")] = True,
) -> None:
    """Start the whole site: web, workers and scheduler."""
    from tablebots.site.serving.server import run_site

    os.environ["DJANGO_SETTINGS_MODULE"] = "tablebots.site.settings"
    os.environ["TABLEBOTS_DATA_DIR"] = str(data_dir.expanduser().absolute())
    run_site(host=host, port=port, workers=workers)
