"""Writes files as the C strings that texts.h declares: embed.py OUTPUT FILE..."""
import sys
from pathlib import Path

output, *texts = map(Path, sys.argv[1:])
output.write_text('#include "pipeline/texts.h"\n\n' + "".join(
    "const char *const reel_text_%s = (const char *)(const unsigned char[]){%s};\n"
    % (path.stem, ",".join(map(str, path.read_bytes() + b"\0")))
    for path in texts
))
