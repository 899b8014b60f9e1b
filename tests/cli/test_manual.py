"""Every preset and command in the manual works, and every link leads somewhere."""
import math
import re
import shutil
import wave
from pathlib import Path

import pytest
import yaml
from conftest import ROOT
from manual import PAGES, blocks, run_block, save_presets

# Tests must not submit jobs to a real cluster, so this runs an array's tasks in turn.
SBATCH = """#!/bin/sh
last=1
for word; do
    case $word in --array=*) last=${word##*-} ;; esac
done
for task in $(seq "$last"); do
    SLURM_CPUS_PER_TASK=2 SLURM_ARRAY_TASK_ID=$task sh -ec "$word" || exit
done
"""


@pytest.fixture
def readers_files(reel):
    with wave.open("voice.wav", "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000))
    rows = (f"{i / 20},{300 + 90 * math.sin(i / 4):.1f},{100 + 2 * i},0\n" for i in range(30))
    Path("take.csv").write_text("time,x,y,down\n" + "".join(rows))
    Path("sbatch").write_text(SBATCH)
    Path("sbatch").chmod(0o755)


# test_window.py runs the commands that open a window.
@pytest.mark.parametrize("page", [page for page in PAGES if page != "docs/window.md"])
def test_examples(reel, readers_files, page):
    for name in save_presets(page):
        reel.run("render", name, "--width", 64, "--fps", 2, "-o", "example.gif")
    for commands in blocks(page, "sh"):
        if shutil.which("parallel") or "parallel" not in commands:
            run_block(commands)


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", (ROOT / page).read_text(encoding="utf-8")):
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_shows_the_shipped_preset_and_lists_every_page():
    (shown,) = blocks("README.md", "yaml")
    assert yaml.safe_load(shown) == yaml.safe_load((ROOT / "presets/throw.yaml").read_text())
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page for page in PAGES[1:] if f"]({page})" not in readme] == []
