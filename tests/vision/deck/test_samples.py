import pytest

from robots import languages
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


@pytest.mark.slow
@pytest.mark.parametrize("code", languages.catalogues())
def test_a_languages_samples_read_as_the_same_programs(code):
    for sample in SAMPLES.values():
        reading = read_photo(sample.path_in(code))
        assert (reading.status, reading.program) == ("ok", sample.program)
        assert sample.path_in(code).stat().st_size < 120_000
