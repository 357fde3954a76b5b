import pytest

from tests.reports.world import frame, small_board, small_view
from umpire.reports.press import Press


@pytest.fixture(scope="module")
def press():
    return Press(frame)


@pytest.fixture
def board():
    return small_board()


@pytest.fixture
def view():
    return small_view()
