"""Open whatever picture file people bring, or refuse it with a reason. Nothing here imports OpenCV up front."""

from vision.pictures.errors import PictureError
from vision.pictures.header import check_header
from vision.pictures.limits import MAX_BYTES, MAX_JPEG_PIXELS, MAX_PIXELS
from vision.pictures.picture import Picture, open_picture

__all__ = ["MAX_BYTES", "MAX_JPEG_PIXELS", "MAX_PIXELS", "Picture", "PictureError", "check_header", "open_picture"]
