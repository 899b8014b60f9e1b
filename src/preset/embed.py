"""Writes the presets in a folder as the C table that shipped.h declares: embed.py FOLDER OUTPUT DEPFILE."""
import sys
from pathlib import Path

folder, output, depfile = map(Path, sys.argv[1:])
presets = sorted(folder.glob("*.yaml"), key=lambda path: path.stem)

rows = "".join(
    '    {"%s", (const char *)(const unsigned char[]){%s0}},\n'
    % (path.stem, "".join(f"{byte}," for byte in path.read_bytes()))
    for path in presets
)
output.write_text('#include "preset/shipped.h"\n\nconst reel_shipped reel_shipped_presets[] = {\n%s    {0},\n};\n' % rows)

# The folder is listed too, so that adding a preset rebuilds the table.
inputs = " ".join(str(path).replace(" ", "\\ ") for path in [folder, *presets])
depfile.write_text(f"{output}: {inputs}\n")
