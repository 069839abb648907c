"""A scanner's one-page PDF."""

from PIL import Image

from vision.pictures.errors import PictureError

LONGEST_SIDE = 3508
"""In pixels: A4 at 300 dots per inch."""


def render(data: bytes) -> Image.Image:
    import pypdfium2

    with pypdfium2.PdfDocument(data) as document:
        if len(document) != 1:
            raise PictureError("several-pages", f"This PDF has {len(document)} pages. Send one page with one bot.")
        page = document[0]
        image: Image.Image = page.render(scale=LONGEST_SIDE / max(page.get_size())).to_pil().convert("RGB")
        return image
