"""Timing commands, and printing tables."""
import os
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

RUNS = int(os.environ.get("RUNS", 3))


@dataclass
class Cost:
    wall: float
    cpu: float
    megabytes: float
    printed: str


def once(command, keeps_output=False):
    """A text is a shell command. GNU time reads the memory, since a child of ours would start with our own."""
    arguments = ["bash", "-o", "pipefail", "-c", command] if isinstance(command, str) else [str(word) for word in command]
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        result = subprocess.run(["time", "-o", report.name, "-f", "%U %S %M", *arguments], text=True, stderr=subprocess.PIPE,
                                stdout=subprocess.PIPE if keeps_output else subprocess.DEVNULL)
        wall = time.perf_counter() - start
        if result.returncode:
            raise SystemExit(f"{shlex.join(arguments)}\n{result.stderr}")
        user, system, kilobytes = map(float, report.read().split())
    return Cost(wall, user + system, kilobytes / 1024, result.stdout)


def best(*commands, runs=RUNS):
    """The quickest run of each. They take turns, so that a busy spell slows them all."""
    rounds = [[once(command) for command in commands] for _ in range(runs)]
    return [min(costs, key=lambda cost: cost.wall) for costs in zip(*rounds)]


def printed_number(command):
    return float(once(command, keeps_output=True).printed)


def kilobytes(path):
    return Path(path).stat().st_size / 1024


def decoded_frames(path, size, fps):
    if str(path).endswith(".gif"):
        for frame in ImageSequence.Iterator(Image.open(path)):
            yield from [np.asarray(frame.convert("RGB"))] * round(frame.info["duration"] * fps / 1000)
        return
    command = ["ffmpeg", "-v", "error", "-i", path, "-sws_flags", "bicubic+accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as decoder:
        while data := decoder.stdout.read(size[0] * size[1] * 3):
            yield np.frombuffer(data, np.uint8).reshape(size[1], size[0], 3)


def psnr(path, stills, fps, every=7):
    """In RGB, over every seventh frame."""
    paths = sorted(Path(stills).glob("*.png"))
    errors = [
        np.mean(np.square(frame.astype(np.float32) - np.asarray(Image.open(paths[index]).convert("RGB"))))
        for index, frame in enumerate(decoded_frames(path, Image.open(paths[0]).size, fps))
        if index % every == 0
    ]
    return 10 * np.log10(255**2 / np.mean(errors))


def table(title, *columns):
    """Starts a Markdown table, and gives the function that prints a row."""

    def row(*cells):
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)

    print(f"\n### {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))
    return row
