"""What the tests of batches share."""
import json
from pathlib import Path

from conftest import pixels

BOX = """
canvas: {size: [32, 16], background: $paper}
duration: 0.1
vars: {x: 8, paper: white, ink: black, night: navy, unused: 1}
sweep:
  x: [8, 16, 24]
  theme: {light: {paper: white}, dark: {paper: $night, ink: yellow}}
bodies:
  box: {rect: [4, 4], at: [$x + 0, 8], color: $ink}
"""
STEMS = [f"box-{x}-{theme}" for x in (8, 16, 24) for theme in ("light", "dark")]


def names(folder="out"):
    return {path.name for path in Path(folder).iterdir()}


def manifest(path="out/manifest.json"):
    return json.loads(Path(path).read_text())


def identities(folder="out"):
    """A file is replaced while the old one still exists, so a new one never has the same inode."""
    return {
        path.name: path.stat().st_ino
        for path in Path(folder).glob("[!.]*")
        if path.suffix not in (".json", ".html")
    }


def rendered(reel, *arguments, folder="out", **options):
    """Runs a batch, and gives the names of the clips' files that it wrote."""
    before = identities(folder)
    reel.run("batch", *arguments, "-o", folder, **options)
    return {name for name, inode in identities(folder).items() if before.get(name) != inode}


def files(stems, *extensions):
    return {f"{stem}.{extension}" for stem in stems for extension in extensions or ["mp4"]}


def color_at(path, x=0, y=0):
    return tuple(pixels(path)[y, x, :3])
