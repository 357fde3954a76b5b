"""Installs the example rule system as a package of its own, and plays it by mail."""

import json
import os
import subprocess
import sys
from pathlib import Path

from umpire import toolkit

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples" / "race"


def test_a_rule_system_from_another_package(tmp_path):
    def umpire(*arguments, installed=True):
        environment = os.environ | ({"PYTHONPATH": str(tmp_path / "site")} if installed else {})
        command = [sys.executable, "-m", "umpire", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=180)

    scenario = EXAMPLE / "grail.toml"
    assert 'no rules called "race"' in umpire("check", scenario, installed=False).stderr
    install = ["install", "--quiet", "--no-index", "--no-build-isolation", "--target", tmp_path / "site", EXAMPLE]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    played = umpire("demo", "--scenario", scenario, "--dir", "war")
    assert played.returncode == 0, played.stderr
    world = json.loads(umpire("world", "--json", "--config", "war/config.toml").stdout)
    assert world["ending"].startswith("The prize goes to") and "Chapel" in [force["at"] for force in world["forces"]]
    assert "It is 2 places away." in (tmp_path / "war" / "index.html").read_text("utf-8")


def test_the_manual_names_the_whole_public_interface():
    manual = (ROOT / "docs" / "own-rules.md").read_text("utf-8")
    assert [name for name in toolkit.__all__ if f"`{name}`" not in manual] == []
