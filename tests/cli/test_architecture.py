"""Each folder includes only those below it."""
import re

import pytest
from conftest import ROOT

MAY_INCLUDE = {
    "core": set(),
    "preset": {"core"},
    "encode": {"core"},
    "scene": {"core"},
    "timeline": {"core", "scene"},
    "physics": {"core", "scene"},
    "render": {"core", "scene"},
    "pipeline": {"core", "preset", "encode", "scene", "timeline", "physics", "render"},
    "cli": set(),
}
LIBRARY_OWNERS = {"cairo": {"render"}, "libav": {"encode"}, "libsw": {"encode"}, "yaml": {"preset"}, "SDL": {"cli"}}


def test_every_folder_has_a_rule():
    assert {path.name for path in (ROOT / "src").iterdir() if path.is_dir()} == set(MAY_INCLUDE)


@pytest.mark.parametrize("folder", MAY_INCLUDE)
def test_includes(folder):
    sources = list((ROOT / "src" / folder).rglob("*.[ch]"))
    assert sources
    for source in sources:
        for bracket, header in re.findall(r'#\s*include\s*([<"])([^>"]+)', source.read_text()):
            first = header.split("/")[0]
            assert ".." not in header, source
            assert first not in MAY_INCLUDE or first in MAY_INCLUDE[folder] | {folder}, (source, header)
            for prefix, owners in LIBRARY_OWNERS.items():
                assert not (bracket == "<" and header.startswith(prefix)) or folder in owners, (source, header)
