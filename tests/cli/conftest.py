"""Runs the program in a scratch folder, and decodes what it writes with other people's decoders."""
import csv
import io
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("SPRINGREEL", str(ROOT / "build/src/cli/springreel"))


class Reel:
    """A preset may be given as a dict or as YAML text, and is then written to a file first."""

    def __init__(self, folder):
        self.folder = folder

    def preset(self, preset, name=None):
        if isinstance(preset, dict):
            preset, name = json.dumps(preset), name or "preset.json"
        elif isinstance(preset, Path) or not (name or ":" in preset):
            return str(preset)
        path = self.folder / (name or "preset.yaml")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(preset)
        return name or "preset.yaml"

    def run(self, *arguments, status=0, **options):
        result = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, **options)
        assert "Sanitizer" not in result.stderr and "runtime error" not in result.stderr, result.stderr
        assert result.returncode == status, result.stderr
        return result

    def refusal(self, preset, *flags, command="check"):
        return self.run(command, self.preset(preset), *flags, status=1).stderr

    def trace(self, preset, *flags, body=None):
        rows = csv.DictReader(io.StringIO(self.run("trace", self.preset(preset), *flags).stdout))
        return [
            {key: value if key == "body" else float(value) for key, value in row.items()}
            for row in rows
            if body in (None, row["body"])
        ]

    def render(self, preset, output, *flags):
        self.run("render", self.preset(preset), "-o", output, *flags)
        return self.folder / output

    def still(self, preset, at, *flags):
        return pixels(self.render(preset, "still.png", "--at", repr(at), *flags))

    def frames(self, preset, *flags):
        """Every frame, as it is before encoding."""
        return [pixels(path) for path in sorted(self.render(preset, "frames/", *flags).glob("*.png"))]


def pixels(path):
    """RGBA, indexed [y, x]."""
    return np.asarray(Image.open(path).convert("RGBA")).astype(int)


def probe(path):
    command = ["ffprobe", "-v", "error", "-of", "json", "-show_streams", "-show_format", "-show_chapters"]
    return json.loads(subprocess.check_output([*command, f"file:{path}"]))


def decode(path, *decoder):
    """A video's frames as RGBA, indexed [frame, y, x]."""
    stream = probe(path)["streams"][0]
    raw = subprocess.check_output(
        ["ffmpeg", "-v", "error", *decoder, "-i", f"file:{path}", "-vsync", "passthrough", "-sws_flags",
         "bicubic+accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", "rgba", "-"]
    )
    return np.frombuffer(raw, np.uint8).reshape(-1, stream["height"], stream["width"], 4).astype(np.int16)


@pytest.fixture
def reel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Reel(tmp_path)
