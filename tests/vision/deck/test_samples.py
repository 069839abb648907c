import pytest

from vision.pictures import open_picture
from vision.reader import read_photo
from vision.samples import SAMPLES


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_a_small_picture_that_reads_as_its_program(name):
    sample = SAMPLES[name]
    reading = read_photo(sample.path)
    assert (reading.status, reading.program) == ("ok", sample.program)
    assert open_picture(sample.path).size == (1120, 840)
    assert sample.path.stat().st_size < 120_000
