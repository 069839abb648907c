"""The one fact that we take from EXIF. Libraries parse every field, and raise on the broken ones that cameras write."""

import struct

ORIENTATION_TAG = 0x0112
LONG_TYPES = (4, 9)


def orientation(exif: bytes) -> int:
    """The EXIF orientation, from 1 to 8. It is 1, upright, where the block doesn't say."""
    tiff = exif.removeprefix(b"Exif\0\0")
    order = "<" if tiff[:2] == b"II" else ">"
    try:
        (directory,) = struct.unpack_from(order + "I", tiff, 4)
        (count,) = struct.unpack_from(order + "H", tiff, directory)
        for entry in range(directory + 2, directory + 2 + 12 * count, 12):
            tag, kind = struct.unpack_from(order + "HH", tiff, entry)
            if tag == ORIENTATION_TAG:
                (value,) = struct.unpack_from(order + ("I" if kind in LONG_TYPES else "H"), tiff, entry + 8)
                return int(value) if 1 <= value <= 8 else 1
    except struct.error:
        pass
    return 1
