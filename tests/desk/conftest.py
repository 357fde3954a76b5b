import pytest

from tests.service.conftest import lay, table

__all__ = ["lay", "table"]


@pytest.fixture
def database(tmp_path):
    """The desk is the same on either database."""
    return f"sqlite:///{tmp_path}/umpire.db"
