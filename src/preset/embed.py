"""Writes a folder's files as a C table of reel_shipped: embed.py OUTPUT DEPFILE TABLE FOLDER PATTERN."""
import sys
from pathlib import Path

output, depfile, table, folder, pattern = sys.argv[1:]
files = sorted(Path(folder).glob(pattern), key=lambda path: path.stem)

rows = "".join(
    '    {"%s", (const char *)(const unsigned char[]){%s0}},\n'
    % (path.stem, "".join(f"{byte}," for byte in path.read_bytes()))
    for path in files
)
Path(output).write_text('#include "preset/shipped.h"\n\nconst reel_shipped %s[] = {\n%s    {0},\n};\n' % (table, rows))

# The folder is listed too, so that adding a file rebuilds the table.
inputs = " ".join(str(path).replace(" ", "\\ ") for path in [folder, *files])
Path(depfile).write_text(f"{output}: {inputs}\n")
