"""From a photo of cards on a table to the program that they spell. docs/reader.md gives the method."""

from vision.reader.drawing import annotate, clean_and_annotated, clean_copy
from vision.reader.reading import FoundCard, Problem, Reading
from vision.reader.search import read_photo

__all__ = ["FoundCard", "Problem", "Reading", "annotate", "clean_and_annotated", "clean_copy", "read_photo"]
