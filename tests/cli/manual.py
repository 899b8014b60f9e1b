"""Reads the manual's examples. A `yaml` block is a whole preset, named in its first line, and an `sh` block is run."""
import os
import re
import subprocess
from pathlib import Path

from conftest import PROGRAM, ROOT

PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", (ROOT / page).read_text(encoding="utf-8"), re.S | re.M)


def save_presets(page):
    names = []
    for text in blocks(page, "yaml"):
        names.append(re.match(r"# (\S+\.yaml)\n", text)[1])
        Path(names[-1]).write_text(text, encoding="utf-8")
    return names


def run_block(commands):
    """Programs in the working folder come first on the path. Gives the messages."""
    path = f"{Path.cwd()}:{Path(PROGRAM).parent}:{os.environ['PATH']}"
    result = subprocess.run(["sh", "-ec", commands], capture_output=True, text=True,
                            env={**os.environ, "PATH": path, "PARALLEL_HOME": str(Path.cwd())})
    assert result.returncode == 0, commands + result.stderr
    return result.stderr
