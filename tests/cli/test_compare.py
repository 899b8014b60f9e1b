"""`springreel compare`: its figures against closed forms, and its clips against the curves."""
import json
import math
import random
import re

import numpy as np
import pytest

from conftest import decode, pixels, probe

LERP, SPRING = "lerp(0.05)", "spring(k=0.02, friction=0.95)"
EIGHT = [LERP, SPRING, "ease-out 400ms", "react-spring(wobbly)", "easeInOutBack 1.2s", "steps(5) 1s",
         "flutter(SpringDescription.withDurationAndBounce(duration: Duration(milliseconds: 500), bounce: 0.4))",
         "easeOutBounce 1.2s"]
SCENES = ["slide", "scale", "fade", "follow"]
START = 0.4


def figures(reel, *curves):
    return json.loads(reel.run("compare", *curves, "--json").stdout)


def printed(reel, *arguments):
    return reel.run("compare", *arguments, "--print-preset").stdout


def still(reel, *arguments):
    reel.run("compare", *arguments, "-o", "compared.png", "--scale", 1)
    return pixels(reel.folder / "compared.png")


def colours(preset):
    return [tuple(bytes.fromhex(code)) for code in re.findall(r'color\d: "#(\w+)"', preset)]


def box_of(preset, body, copy=0):
    """Left, top, right and bottom of one of the preset's cards."""
    line = re.search(rf"^  {body}: .*", preset, re.M)[0]
    x, y, pitch = re.search(r"at: \[([\d.]+), ([\d.]+)(?: \+ ([\d.]+) \* i)?\]", line).groups("0")
    width, height = map(float, re.search(r"rect: \[([\d.]+), ([\d.]+)\]", line).groups())
    x, y = float(x), float(y) + float(pitch) * copy
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def test_figures_match_closed_forms(reel):
    rows = figures(reel, LERP, "linear 2s", "easeOutBack 1s", "easeOutCubic 1s", "spring(damping=0)", "lerp(0.001)")
    assert [list(row) for row in rows] == [["curve", "overshoot", "settle_time"]] * 6
    assert rows[0] == {"curve": LERP, "overshoot": 0, "settle_time": math.ceil(math.log(0.01, 0.95)) / 60}
    assert rows[1]["settle_time"] == pytest.approx(1.98)
    assert rows[2]["overshoot"] == pytest.approx(4 * 1.70158**3 / (27 * 2.70158**2))
    assert rows[3]["settle_time"] == pytest.approx(1 - 0.01 ** (1 / 3))
    assert (rows[4]["overshoot"], rows[4]["settle_time"]) == (pytest.approx(1), None)
    assert rows[5]["settle_time"] is None
    assert not list(reel.folder.iterdir())


def test_random_springs_match_the_damped_oscillator(reel):
    chance = random.Random(4)
    springs = [(chance.uniform(4, 30), chance.uniform(0.1, 0.95)) for _ in range(8)]
    rows = figures(reel, *(f"spring(stiffness={w * w}, damping={2 * ratio * w})" for w, ratio in springs))
    time = np.arange(0, 15, 1e-4)
    for (w, ratio), row in zip(springs, rows):
        root = math.sqrt(1 - ratio**2)
        left = np.exp(-ratio * w * time) * np.cos(w * root * time - math.asin(ratio)) / root
        assert row["overshoot"] == pytest.approx(math.exp(-math.pi * ratio / root), abs=1e-8)
        assert row["settle_time"] == pytest.approx(time[abs(left) > 0.01][-1], abs=2e-4)


def test_the_default_is_a_1080p_mp4(reel):
    reel.run("compare", "ease-out", "--to", 0.05)
    stream = probe(reel.folder / "out/compare.mp4")["streams"][0]
    assert (stream["width"], stream["height"], stream["avg_frame_rate"]) == (1920, 1080, "60/1")


def test_a_gif_is_720_wide_and_small(reel):
    reel.run("compare", "ease-out 200ms", "-o", "a.gif")
    assert decode(reel.folder / "a.gif").shape[1:3] == (405, 720)
    assert (reel.folder / "a.gif").stat().st_size < 100_000


@pytest.mark.parametrize("scene, theme", zip(SCENES, ["light", "dark", "dark", "light"]))
def test_the_printed_preset_gives_the_same_pixels(reel, scene, theme):
    arguments = [*EIGHT[:3], "--scene", scene, "--theme", theme]
    image = still(reel, *arguments, "--at", 1.0)
    assert np.array_equal(image, reel.still(printed(reel, *arguments), 1.0, "--scale", 1))
    assert (image[0, 0, 0] < 128) == (theme == "dark")


@pytest.mark.parametrize(
    "curves, progress",
    [
        ([LERP, "ease"], lambda t: 1 - 0.95 ** (60 * t)),
        (["lerp(0.9)"], lambda t: 1 - 0.1 ** (60 * t)),
        (["easeInQuad 1s", "react-spring(wobbly)"], lambda t: min(t, 1) ** 2),
        (["spring(stiffness=100, damping=20)"], lambda t: 1 - (1 + 10 * t) * math.exp(-10 * t)),
    ],
)
def test_each_scene_shows_the_curve_in_real_time(reel, curves, progress):
    for scene, shown in [("slide", "x"), ("scale", "scale"), ("fade", "opacity")]:
        preset = printed(reel, *curves, "--scene", scene)
        rows = reel.trace(preset, body="lane1")
        first = rows[0][shown]
        last = float(re.search(r"goal: .*?at: \[([\d.]+)", preset)[1]) if scene == "slide" else 1
        for row in rows:
            share = (row[shown] - first) / (last - first)
            assert share == pytest.approx(progress(max(row["time"] - START, 0)), abs=1e-3)


def test_a_film_keeps_the_opacity_of_each_moment(reel):
    preset = printed(reel, "linear 1s", "--scene", "fade")
    interval = int(re.search(r"A copy every (\d+) ms", preset)[1]) / 1000
    last = {row["body"]: row["opacity"] for row in reel.trace(preset) if row["body"].startswith("film1.")}
    assert len(last) > 15
    assert list(last.values()) == pytest.approx([min(i * interval, 1) for i in range(len(last))])


@pytest.mark.parametrize("curve, seconds", [("linear 50ms", 0.05), (SPRING, 2.78), ("lerp(0.001)", 6), ("linear 40s", 10)])
def test_the_clip_lasts_as_long_as_there_is_something_to_see(reel, curve, seconds):
    duration = float(re.search(r"^duration: (.*)", printed(reel, curve), re.M)[1])
    assert START + seconds <= duration + 1e-9 < START + seconds + 1.3
    assert "\nduration: 31.234\n" in printed(reel, curve, "--duration", 31.234)


@pytest.mark.parametrize("count", range(1, 9))
def test_bodies_keep_to_their_lanes_and_off_the_text(reel, count):
    curves = ["cubic-bezier(.3, -20, .6, 40) 1s", *EIGHT[count - 2 :: -1]][:count]
    preset = printed(reel, *curves, *["--label", "gjpqy (|) " * 30] * count)
    rows = reel.trace(preset, "--set", "tick_rate=60")
    ink = reel.still(preset, 0, "--scale", 1, "--set", "ink=red")
    is_text = (ink[..., 0] > 230) & (ink[..., 1] < 128)
    for lane in range(count):
        path = [row for row in rows if row["body"] == f"lane{lane + 1}"]
        radius, y = path[0]["radius"], path[0]["y"]
        low, high = min(row["x"] for row in path) - radius, max(row["x"] for row in path) + radius
        left, top, right, bottom = box_of(preset, "card", lane)
        assert left < low and high < right and top < y - radius and y + radius < bottom
        assert is_text[int(top) : int(bottom), int(left) : int(right)].sum() > 200
        assert not is_text[int(top) : int(bottom), int(right) - 4 : int(right) + 6].any()
        assert not is_text[int(y - radius) : int(y + radius) + 1, int(low) : int(high) + 1].any()


def test_a_growing_tile_stays_in_its_lane(reel):
    preset = printed(reel, "spring(velocity=9000)", SPRING, "--scene", "scale")
    side = float(re.search(r"lane1:\n    rect: \[([\d.]+)", preset)[1])
    _, top, _, bottom = box_of(preset, "card")
    scales = [row["scale"] for row in reel.trace(preset, body="lane1")]
    assert min(scales) >= 0 and max(scales) > 4
    assert 0.6 < max(scales) * side / (bottom - top) < 1


def test_follow_chases_a_recording_inside_the_arena(reel):
    # Shaken at the spring's own frequency, so that it swings much further than the pointer.
    rows = [f"{t / 60},{2000 + 300 * math.sin(t / 6)},{900 + t},0" for t in range(180)]
    (reel.folder / "hand {1}.csv").write_text("\n".join(["time,x,y,down", *rows]))
    arguments = ["lerp(1)", "spring(stiffness=100, damping=1)", "--scene", "follow", "--pointer", "hand {1}.csv"]
    assert "--fit" in reel.run("compare", *arguments, status=1).stderr
    preset = printed(reel, *arguments, "--fit")
    moved = reel.preset(preset, "elsewhere/moved.yaml")
    assert np.array_equal(still(reel, *arguments, "--fit", "--at", 2), reel.still(moved, 2, "--scale", 1))

    left, top, right, bottom = box_of(preset, "arena")
    swings = reel.trace(moved, body="lane2")
    assert all(left < r["x"] - r["radius"] and r["x"] + r["radius"] < right and top < r["y"] < bottom for r in swings)
    assert np.ptp([row["x"] for row in swings]) > 0.7 * (right - left)
    exact = [row["x"] for row in reel.trace(moved, body="lane1")][:180]
    assert np.corrcoef(exact, np.sin(np.arange(180) / 6))[0, 1] > 0.9999


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_eight_lanes_have_eight_colours_that_the_plot_shares(reel, theme):
    palette = colours(printed(reel, *EIGHT, "--theme", theme))
    assert len(set(palette)) == 8
    plot = still(reel, *EIGHT, "--theme", theme)[:, 400:, :3]
    assert all((abs(plot - colour).max(axis=2) < 12).sum() > 10 for colour in palette)


@pytest.mark.parametrize(
    "label", ['say "hi" \\n', "{time} {{x}} }{", "a #b: [c], 'd'", "$paper", "{$ink}", "null", "(a, b", "弹簧 <b>&"]
)
def test_a_label_stays_text(reel, label):
    # The same words, given through JSON, are the reference.
    preset = printed(reel, "ease", "--label", label)
    at, size = re.search(r"at: (\[[^]]*\]), anchor: left, size: ([\d.]+), color: \$ink, bold", preset).groups()
    words = label.replace("{", "{{").replace("}", "}}") + " "
    text = {"text": words, "at": json.loads(at), "anchor": "left", "size": size, "bold": True, "color": "#1f2430"}
    row = np.s_[32:58, 22:400]
    drawn = still(reel, "ease", "--label", label, "--set", "tint=transparent", "--at", 0)[row]
    assert drawn.min() < 100 and np.array_equal(drawn, reel.still({"show": [{"text": text}]}, 0)[row])


def test_pasted_source_code_is_one_curve(reel):
    curve = 'motion({\r\n\ttype: "spring", // costs $5 {#1} \\ \x7f\u2028\n  stiffness: 300,\n  damping: 20,\n})'
    plain = "motion(stiffness: 300, damping: 20)"
    assert figures(reel, curve) == [{**figures(reel, plain)[0], "curve": curve}]
    assert '\\ stiffness: 300, damping: 20, }})"' in printed(reel, curve)
    assert np.array_equal(*(still(reel, text, "--label", "a\nb", "--at", 0.5) for text in (curve, plain)))


def test_an_empty_label_keeps_the_curve(reel):
    assert 'title: "Before vs ease-in"' in printed(reel, "ease", "ease-in", "--label", "Before", "--label", "")


def test_a_bad_curve_is_pointed_into(reel):
    message = reel.run("compare", "eas", "ease", "spring(k=0.1, fricton=0.9)", status=1).stderr
    assert "curve 1:1:1: " in message and "compare.yaml" not in message
    assert re.search(r"curve 3:1:15: .*'friction'.*\n    spring\(k=0.1, fricton=0.9\)\n {18}\^", message)
    assert "overshoots" in reel.run("compare", "spring(velocity=1e11)", status=1).stderr
    assert re.match(r"label 1:.*U\+10FFFD", reel.run("compare", "ease", "--label", "\U0010fffd", status=1).stderr)
    assert not (reel.folder / "out").exists()


@pytest.mark.parametrize(
    "arguments, words",
    [
        ([], "too few"),
        (["ease"] * 9, "1 to 8 curves"),
        (["ease", "ease-in", "--label", "one"], "one --label for each"),
        (["ease", "--scene", "spin"], "slide|scale|fade|follow"),
        (["ease", "--pointer", "hand.csv"], "--scene follow"),
        (["ease", "--loop", "seamless"], "--scene follow"),
        (["ease", "--json", "-o", "a.gif"], "exclude each other"),
        (["ease", "--print-preset", "--set", "ink=red"], "--set does not change"),
    ],
)
def test_bad_usage(reel, arguments, words):
    result = reel.run("compare", *arguments, status=2)
    assert words in result.stderr and not result.stdout
