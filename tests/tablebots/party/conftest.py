import pytest

from tests.tablebots.party.table import Table


@pytest.fixture
def table(owner):
    return Table(owner)
