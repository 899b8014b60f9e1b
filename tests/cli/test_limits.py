"""Input past a limit is refused, naming the limit, and input at it works."""
import os
import struct

import pytest
from PIL import Image

MB = 1 << 20


def nested(depth):
    return "[" * depth + "]" * depth


def doubling(levels, first, double):
    """Variables v0 to vN, each twice the one before."""
    return {"v0": first, **{f"v{i + 1}": double(f"$v{i}") for i in range(levels)}}


def aliased(nodes):
    """A document of exactly that many nodes."""
    rows, rest = divmod(nodes - 1004, 1000)
    return f"duration: 1\nvars:\n  a: &a [{'0,' * 999}]\n  b: [{'*a,' * rows}{'0,' * rest}]"


def padded(size):
    return "duration: 1\n#".ljust(size, "-")


def script(verbs):
    return {"duration": 0.1, "pointer": {"script": verbs}}


def parents(count):
    return {"duration": 0.1, "bodies": {"b0": {}, **{f"b{i + 1}": {"parent": f"b{i}"} for i in range(count)}}}


def crowd(count):
    return {"duration": 0.01, "bodies": {"a": {"count": count}}}


# (what makes a preset of a size, the largest that works, the next, what the refusal says)
LIMITS = {
    "bytes": (padded, 8 * MB, 8 * MB + 1, "8 MB"),
    "aliased bytes": (lambda n: f"duration: 1\nvars: {{a: &a {'x' * 8000}, b: [{'*a,' * n}]}}", 1047, 1048, "8 MB"),
    "depth": (lambda n: f"duration: 1\nvars: {{a: {nested(n - 2)}}}", 64, 65, "limit of 64"),
    "aliased depth": (lambda n: f"vars: {{a: &a {nested(40)}, b: {'[' * (n - 42)}*a{']' * (n - 42)}}}", 64, 65, "of 64"),
    "nodes": (aliased, 1_000_000, 1_000_001, "1,000,000 nodes"),
    "nodes in panels": (lambda n: aliased(99_000) + f"\npanels: [{'{},' * n}]", 10, 11, "1,000,000 nodes"),
    "nodes from variables": (
        lambda n: {"vars": doubling(n, [0], lambda v: [v, v]), "duration": 1, "panels": [{"vars": {"x": f"$v{n}"}}]},
        18, 19, "1,000,000 nodes"),
    "formulas": (
        lambda n: {"vars": doubling(n, 1, lambda v: f"{v}+{v}"), "duration": 1, "seed": f"$v{n}"}, 18, 19, "1,000,000"),
    "repeats": (lambda n: script([{"repeat": {"times": n, "script": ["press"]}}]), 999_999, 1_000_000, "1,000,000 nodes"),
    "bodies": (crowd, 100_000, 100_001, "100000"),
    "bodies in all": (lambda n: {"duration": 0.01, "bodies": {"a": {"count": n - 1}, "b": {}}}, 100_000, 100_001, "100,000"),
    "bodies in panels": (lambda n: {**crowd(n), "panels": [{}] * 2}, 50_000, 50_001, "100,000 bodies"),
    "bodies in entries": (lambda n: {"sequence": [crowd(n)] * 4}, 25_000, 25_001, "100,000 bodies"),
    "scenes": (lambda n: {"sequence": [{"duration": 0.1}] * (n - 1)}, 10_000, 10_001, "10,000 scenes"),
    "canvas": (lambda n: {"canvas": {"size": [n, 2]}}, 8192, 8193, "8192"),
    "scale": (lambda n: {"canvas": {"size": [2, 1000]}, "output": {"scale": n}}, 8.192, 8.193, "8192 px"),
    "panels side by side": (lambda n: {"canvas": {"size": [n, 2]}, "panels": [{}] * 2}, 4096, 4097, "8192 px"),
    "fps": (lambda n: {"output": {"fps": n}}, 240, 240.5, "240"),
    "tick rate": (lambda n: {"tick_rate": n}, 1000, 1001, "1000"),
    "duration": (lambda n: {"duration": n}, 7200, 7200.1, "7200"),
    "script": (lambda n: script([{"repeat": {"times": n, "script": [{"wait": 60}]}}]), 120, 121, "2 hours"),
    "sequence": (lambda n: {"sequence": [{"duration": 3600}, {"duration": n, "speed": 0.5}]}, 1800, 1801, "2 hours"),
    "sweep": (lambda n: {"sweep": {"k": {"from": 1, "to": n}}}, 100_000, 100_001, "100,000 jobs"),
    "text": (lambda n: {"title": "x" * n}, 20_000, 20_001, "20,000 bytes"),
    "parentheses": (lambda n: {"seed": "(" * n + "1" + ")" * n}, 127, 128, "limit of 128"),
    "parents": (parents, 64, 65, "limit of 64"),
    "state": (lambda n: {"bodies": {"a": {"state": {f"s{i}": 0 for i in range(n)}}}}, 40, 41, "40 state names"),
    "polygon": (lambda n: {"duration": 1, "bodies": {"a": {"polygon": [[0, 0]] * n}}}, 10_000, 10_001, "10,000 points"),
}


@pytest.mark.parametrize("name", LIMITS)
def test_limit(reel, name):
    preset, largest, too_large, says = LIMITS[name]
    reel.run("check", reel.preset(preset(largest)))
    [message] = [line for line in reel.refusal(preset(too_large)).splitlines() if not line.startswith("    ")]
    assert says in message


BOMBS = {
    "aliases": "vars:\n  a0: &a0 [x]\n" + "".join(f"  a{i + 1}: &a{i + 1} [*a{i}, *a{i}, *a{i}]\n" for i in range(50)),
    "brackets": "vars: " + "[" * 200_000,
    "spliced steps": {"vars": doubling(60, ["move"], lambda v: [v, v]), "bodies": {"a": {"motion": "$v60"}}},
    "curves": {"vars": doubling(60, "1", lambda v: f"{v} {v}"), "pointer": {"script": {"move": {"to": [0, 0], "curve": "x $v60"}}}},
    "formulas in panels": {"vars": doubling(16, 1, lambda v: f"{v}+{v}"), "seed": "$v16", "panels": [{}] * 5000},
    "repeats": script([{"repeat": {"times": 10**6, "script": [{"repeat": {"times": 10**6, "script": ["press"]}}]}}]),
    "sweeps in entries": {"sequence": [{"sweep": {"k": {"from": 1, "to": 100_000}}}] * 1000},
    "state": {"bodies": {"a": {"count": 100_000, "motion": [{"animate": {"to": [0, 0], "curve": "ease"}}] * 100}}},
}


@pytest.mark.parametrize("name", BOMBS)
def test_what_multiplies_is_refused(reel, name):
    assert "limit of" in reel.refusal(BOMBS[name])


@pytest.mark.parametrize("depth, says", [(63, "limit of 64"), (100_000, "limit of 64")])
def test_deep_json(reel, depth, says):
    assert says in reel.refusal(reel.preset(f'{{"vars": {{"a": {nested(depth)}}}}}', "deep.json"))


def test_json_nodes(reel):
    assert "1,000,000 nodes" in reel.refusal({"vars": {"a": [0] * 999_998}})


def chain(reel, length, text):
    """Files that each name the one before as @."""
    reel.preset("duration: 0.1", "p0.yaml")
    return [reel.preset(text.replace("@", f"p{i}.yaml"), f"p{i + 1}.yaml") for i in range(length)]


def test_extends_counts_towards_the_limits(reel):
    files = chain(reel, 64, "extends: @")
    reel.run("check", files[-2])
    assert "limit of 64" in reel.refusal(files[-1])
    assert "1,000,000 nodes" in reel.refusal(chain(reel, 12, "sequence: [@, @, @, {extends: @}]")[-1])
    assert "8 MB" in reel.refusal(chain(reel, 2, "extends: @\n" + padded(4 * MB))[-1])


@pytest.mark.parametrize(
    "flag, largest, too_large, says",
    [("--fps", 240, 241, "240"), ("--width", 8192, 8193, "8192"), ("--duration", 7200, 7201, "2 hours")],
)
def test_flags(reel, flag, largest, too_large, says):
    reel.run("check", reel.preset("duration: 1"), flag, largest)
    assert says in reel.run("check", "preset.yaml", flag, too_large, status=2).stderr


def test_recordings(reel):
    reel.preset("time,x,y,down\n0,1,1,0\n7201,2,2,0\n", "take.csv")
    assert "2 hours" in reel.refusal("pointer: {file: take.csv}")
    os.truncate("take.csv", 256 * MB + 1)
    assert "256 MB" in reel.refusal("pointer: {file: take.csv}")


def test_images(reel):
    Image.new("1", (8192, 1)).save("wide.png")
    reel.run("check", reel.preset("duration: 1\nbodies: {a: {image: wide.png}}"))
    png = (reel.folder / "wide.png").read_bytes()
    for size, says in [((8193, 1), "8192 px a side"), ((8192, 8192), "add up past the limit")]:
        (reel.folder / "claims.png").write_bytes(png[:16] + struct.pack(">II", *size) + png[24:])
        assert says in reel.refusal("bodies: {a: {image: wide.png}, b: {image: claims.png}}")
