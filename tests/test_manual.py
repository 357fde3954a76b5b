"""What the manual points to is there: pages, headings, commands and options."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from umpire.cli.app import app
from umpire.rules.game import Game
from umpire.scenario.load import load_scenario

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text("utf-8")
    for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("tests/*/cases/README.md"))
}
EVERYTHING = "\n".join(PAGES.values()).replace("\\\n", "")


def anchors(text):
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?s)```.*?```", "", text))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page, text in PAGES.items():
        for name, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^#)"]*)#?([^)"]*)', text):
            target = (page.parent / name).resolve() if name else page
            if not target.exists() or (anchor and anchor not in anchors(target.read_text("utf-8"))):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []


def test_every_command_has_the_options_that_it_is_shown_with():
    shown = {}
    for command, rest in re.findall(r"(?m)(?:^|`|bin/)umpire ([a-z]+)([^`#\n]*)", EVERYTHING):
        shown.setdefault(command, set()).update(re.findall(r"--[a-z-]+", rest))
    assert "--player" in shown["new"]
    for command, options in shown.items():
        result = CliRunner().invoke(app, [command, "--help"])
        assert result.exit_code == 0, command
        assert options <= set(re.findall(r"--[a-z-]+", result.output)), command


@pytest.mark.parametrize("module", sorted(set(re.findall(r"python -m (bench\.\w+)", EVERYTHING))))
def test_a_benchmark_answers_help_rather_than_running(module):
    done = subprocess.run([sys.executable, "-m", module, "--help"], cwd=ROOT, capture_output=True, timeout=60)
    assert (done.returncode, done.stdout[:6]) == (0, b"usage:")


def test_the_sample_advice_can_be_given_in_the_first_round():
    game = Game(load_scenario("last-lanterns"))
    world = game.begin("seed").world
    realms = {force.name: force.realm for force in world.forces.values()}
    for line in re.search(r"(?s)## Advice\n\n```\n(.*?)```", PAGES[ROOT / "docs/wartable.md"])[1].splitlines():
        reading = game.read(world.views[realms[line.partition(":")[0]]], line)
        assert [order.text for order in reading.orders] == [line]
