"""`tablebots read`: the bot in each photo."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tablebots.site.cli.errors import BadInputError

if TYPE_CHECKING:
    from vision.reader import Reading


def read(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...", help="Pictures of cards, in any usual format.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each file.")] = False,
    annotate: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each photo there, with its tree or problems drawn on it.")
    ] = None,
) -> None:
    """Read the bot in each photo. Exits with 1 if any photo is rejected."""
    from vision.reader import read_photo

    if annotate:
        try:
            annotate.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInputError(f"The folder {annotate} can't be made: {error.strerror}.") from error
    taken = {Path(photo).resolve() for photo in photos} if annotate else set()
    failed = False
    for photo in photos:
        reading = read_photo(Path(photo))
        print(json.dumps({"file": photo} | reading.to_json()) if as_json else _in_words(photo, reading), flush=True)
        failed |= reading.status == "rejected"
        if annotate:
            failed |= not _write_drawing(Path(photo), reading, annotate, taken)
    if failed:
        raise typer.Exit(1)


def _in_words(photo: str, reading: "Reading") -> str:
    lines = [f"{typer.format_filename(photo)}: {reading.status}"]
    if reading.program:
        lines += [f"  {line}" for line in reading.program.to_text().splitlines()]
    lines += [f"  {number}. {problem.message}" for number, problem in enumerate(reading.problems, 1)]
    if reading.spares:
        lines.append(f"  {reading.spares_line}")
    return "\n".join(lines)


def _write_drawing(photo: Path, reading: "Reading", folder: Path, taken: set[Path]) -> bool:
    """False if it can't be written. `taken` holds the photos and the drawings so far, which are never overwritten."""
    from vision.pictures import PictureError
    from vision.reader import annotate

    try:
        drawing = annotate(photo, reading)
    except PictureError:
        return True  # The reading has said why there is no picture.
    target, copy = folder / f"{photo.stem}.jpg", 1
    while target.resolve() in taken:
        copy += 1
        target = folder / f"{photo.stem}-{copy}.jpg"
    taken.add(target.resolve())
    try:
        target.write_bytes(drawing)
    except OSError as error:
        typer.echo(f"tablebots: {target} can't be written: {error.strerror}.", err=True)
        return False
    return True
