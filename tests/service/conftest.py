import pytest

from tests.service.table import Table


@pytest.fixture
def lay(tmp_path):
    """Makes a Table, given keys of the configuration."""
    tables = []

    def make(**config):
        tables.append(Table(tmp_path, **config))
        return tables[-1]

    yield make
    for table in tables:
        table.office.close()


@pytest.fixture
def table(lay):
    return lay().found()
