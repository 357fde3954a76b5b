import shlex

import pytest
from typer.testing import CliRunner

from tests.service.table import SCENARIO, without_pictures
from umpire.cli.app import app


@pytest.fixture
def umpire(tmp_path, monkeypatch):
    """Types a command in a fresh folder, checks its exit status and gives its output."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fords.toml").write_text(without_pictures(SCENARIO.read_text("utf-8")), "utf-8")

    def run(line, status=0):
        result = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run
