"""The shipped presets keep the promises that their titles and comments make."""
import math
import random
import re
import subprocess

import numpy as np
import pytest
import yaml
from conftest import PROGRAM, ROOT, pixels, probe

FILES = {path.stem: path for path in sorted((ROOT / "presets").glob("*.yaml"))}
LESSONS = ["lesson", "lesson-zh"]
INTERFACES = {"modal": ("dialog", "scale", 1), "drawer": ("drawer", "x", 40), "toggle": ("knob", "x", 40),
              "list": ("row.0", "scale", 1)}
SCENES = [name for name in FILES if name not in LESSONS]
ENDLESS = {"throw-free", "spring-undamped", "collisions", "trails"}
# These are meant to be out of sight for a time. A child's position is relative to its parent.
OFF_CANVAS = {("throw-free", "ball"), ("drawer", "drawer"), ("pile", "ball")}
TEAL = [0x19, 0xB8, 0xA6]


class Traces(dict):
    """Each preset's trace, made once, as a record array."""

    def __missing__(self, name):
        lines = subprocess.check_output([PROGRAM, "trace", name], text=True).splitlines()
        types = [(key, "U16" if key == "body" else float) for key in lines[0].split(",")]
        self[name] = np.loadtxt(lines[1:], types, delimiter=",").view(np.recarray)
        return self[name]


TRACES = Traces()


def track(name, body, panel=0):
    rows = TRACES[name]
    return rows[(rows.body == body) & (rows.panel == panel)]


def color(row):
    return [row.red, row.green, row.blue]


def peaks(values):
    return values[1:-1][(values[1:-1] > values[:-2]) & (values[1:-1] >= values[2:])]


def document(name):
    return yaml.safe_load(FILES[name].read_text(encoding="utf-8"))


def test_all_pass_check_without_a_note(reel):
    assert len(FILES) >= 30
    result = reel.run("check", *FILES)
    assert (result.stdout + result.stderr).splitlines() == [f"{name}: ok" for name in FILES]


def test_list_shows_titles_and_variables(reel):
    entries = dict(re.findall(r"^(\S+) (.*\n(?: .*\n)*)", reel.run("list").stdout, re.M))
    for name in FILES:
        assert re.fullmatch(r"[a-z]+(-[a-z]+)*", name)
        assert document(name)["title"] in entries[name]
        assert f"{next(iter(document(name)['vars']))}=" in entries[name]


@pytest.mark.parametrize("name", FILES)
def test_renders_and_moves(reel, name):
    frames = reel.frames(name, "--width", 96, "--fps", 0.3 if name in LESSONS else 1.3)
    assert frames[0].shape == (54, 96, 4)
    assert any((frame != frames[0]).any() for frame in frames)


@pytest.mark.parametrize("name", ["throw", "modal", "lesson"])
def test_is_1080p_by_default(reel, name):
    assert reel.still(name, 1).shape == (1080, 1920, 4)


@pytest.mark.parametrize("name", SCENES)
def test_bodies_stay_on_the_canvas(name):
    rows = TRACES[name]
    exempt = [body for body, keys in document(name).get("bodies", {}).items()
              if "parent" in keys or (name, body) in OFF_CANVAS]
    rows = rows[~np.isin(np.char.partition(rows.body, ".")[:, 0], exempt)]
    width = 320 if rows.panel.any() else 640
    assert (abs(rows.x - width / 2) + rows.radius <= width / 2 + 1e-6).all()
    assert (abs(rows.y - 180) + rows.radius <= 180 + 1e-6).all()


@pytest.mark.parametrize("name", [name for name in SCENES if name not in ENDLESS])
def test_ends_at_rest_and_is_short(name):
    rows = TRACES[name]
    last, before = (rows[rows.tick == rows.tick.max() - ago] for ago in (0, 1))
    for key in ("x", "y", "angle", "radius", "red"):
        assert abs(last[key] - before[key]).max() < 0.15, key
    assert rows.time.max() < 8


@pytest.mark.parametrize("name", ["catch-circle", "catch-rect", "catch-polygon"])
def test_the_first_press_misses_and_the_second_catches(name):
    shape = track(name, "shape")
    assert color(shape[120]) == color(shape[0]) and color(shape[-1]) == pytest.approx(TEAL)


@pytest.mark.parametrize("body", ["ball", "box", "kite"])
def test_moving_shapes_are_caught(body):
    shape = track("catch-moving", body)
    assert shape.x[60] != shape.x[59] and color(shape[-1]) == pytest.approx(TEAL)


def test_the_dragged_card_lands_in_its_slot():
    card, slot = track("drag", "card")[-1], track("drag", "slot")[-1]
    assert (card.x, card.y) == pytest.approx((slot.x, slot.y))


def test_throws():
    free, walled, falling = (track(name, "ball") for name in ("throw-free", "throw-walls", "throw"))
    assert free.held.any() and (free.vx[-1], free.vy[-1]) == (4.5, -1.5)
    assert [walled.x.min(), walled.x.max(), walled.y.min(), walled.y.max()] == [22, 618, 22, 338]
    assert falling.held.any() and len(peaks(-falling.y)) >= 4 and falling.y[-1] == 360 - 24


@pytest.mark.parametrize("name, key, start, goal", [
    ("ease-size", "radius", 24, 100), ("ease-opacity", "opacity", 1, 0), ("ease-color", "red", 255, TEAL[0]),
    ("ease-angle", "angle", 0, 270)])
def test_a_property_eases_there_and_back(name, key, start, goal):
    share = (track(name, "shape")[key] - start) / (goal - start)
    assert share[:120] == pytest.approx(1 - (1 - document(name)["vars"]["rate"]) ** np.arange(120))
    assert share[-1] == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("name, body, goal", [
    ("ease-x", "ball", (570, 125)), ("ease-xy", "ball", (130, 150)), ("ease-follow", "ball", (320, 205)),
    ("ease-chain", "dot.15", (320, 205)), ("spring-damped", "ball", (360, 140)), ("brake", "ball", (570, 125)),
    ("spring-follow", "ball", (130, 250)), ("rope-weightless", "bead.4", (320, 150)),
    ("rope-gravity", "bead.4", (320, 80 + 5 * 3.8 / 0.1)), ("rope", "bead.11", (320, 85 + 12 * 17))])
def test_arrives(name, body, goal):
    last = track(name, body)[-1]
    assert math.dist((last.x, last.y), goal) < 1


def test_a_creep_too_slow_to_see_does_not_lengthen_the_clip():
    ball = track("ease-follow", "ball")
    arrives = ball.time[np.hypot(ball.x - 320, ball.y - 205) > 0.06].max()
    assert arrives < ball.time[-1] < arrives + 1.5


def test_friction_matches_easing_only_with_the_right_push(reel):
    assert track("friction-vs-easing", "slider").x[-1] < track("friction-vs-easing", "easer").x[-1] - 100
    x = [row["x"] for row in reel.trace("friction-vs-easing", "--set", "push=25")]
    assert x[::2] == pytest.approx(x[1::2])


def test_springs():
    assert peaks(-track("spring-undamped", "ball").x) == pytest.approx([-140] * 3, abs=0.5)
    swings = peaks(track("spring-damped", "ball").x) - 360
    assert len(swings) >= 3 and (swings[1:] < swings[:-1] / 2).all()
    last = track("spring-offset", "ball")[-1]
    assert math.dist((last.x, last.y), (200, 190)) == pytest.approx(120, abs=0.1)


def test_braking_is_uniform():
    speed = track("brake", "ball").vx
    assert np.diff(speed[speed > 0]) == pytest.approx(-8 * 8 / (2 * 500))


def test_each_bounce_keeps_the_square_of_its_share():
    heights = peaks(340 - track("bounce", "ball").y)[:5]
    assert heights[1:] / heights[:-1] == pytest.approx([0.76**2] * 4, rel=0.01)


def test_the_disc_runs_twice_and_pauses_between():
    running = np.diff(track("hover-run", "disc").angle) > 0
    assert not running[0] and np.count_nonzero(np.diff(running)) == 4


@pytest.mark.parametrize("click", [(250, 130), (440, 110)])
def test_the_launched_ball_passes_through_each_click(click):
    ball = track("click-launch", "ball")
    assert np.hypot(ball.x - click[0], ball.y - click[1]).min() < 1


@pytest.mark.parametrize("lane, mass", enumerate([1 / 3, 1, 3]))
def test_collisions_are_elastic(lane, mass):
    speeds = [track("collisions", f"{body}.{lane}").vx[-1] for body in ("striker", "struck")]
    assert speeds == pytest.approx([2.2 * (mass - 1) / (mass + 1), 2.2 * 2 * mass / (mass + 1)])


def test_the_pile_settles_on_the_canvas_with_no_ball_inside_another():
    rows = TRACES["pile"]
    balls = rows[(rows.tick == rows.tick.max()) & (rows.body != "wedge")]
    gaps = np.hypot(balls.x[:, None] - balls.x, balls.y[:, None] - balls.y) - balls.radius[:, None] - balls.radius
    assert gaps[np.triu_indices(len(balls), 1)].min() > -1
    assert (abs(balls.x - 320) < 320).all() and (abs(balls.y - 290) < 70).all()


def test_the_crowd_makes_way_and_returns():
    rows = TRACES["crowd"]
    first, parted, last = (rows[rows.tick == tick] for tick in (0, 114, rows.tick.max()))
    assert np.hypot(parted.x - 520, parted.y - 220).min() > 30
    assert np.hypot(last.x - first.x, last.y - first.y).max() < 0.5


def test_the_rope_holds_together_under_a_wild_recording(reel):
    dice = random.Random(1)
    rows = [f"{i / 20},{dice.uniform(0, 2560)},{dice.uniform(0, 1440)},0\n" for i in range(100)]
    (reel.folder / "take.csv").write_text("time,x,y,down\n" + "".join(rows))
    beads = np.array([(row["x"], row["y"]) for row in reel.trace("rope", "--pointer", "take.csv", "--fit")])
    beads = beads.reshape(-1, 12, 2)[1:]
    assert np.linalg.norm(np.diff(beads, axis=1), axis=2).max() <= 17 + 1e-6
    assert (abs(beads - (320, 180)) <= (320, 180)).all() and abs(beads[-1] - beads[-2]).max() < 0.01


@pytest.mark.parametrize("flags", [(), ("--duration", 4)])
def test_the_rope_loops_seamlessly(reel, flags):
    frames = reel.frames("rope", "--loop", "seamless", "--width", 160, "--fps", 10, *flags)
    steps = [abs(frame - before).sum() for frame, before in zip(frames, frames[-1:] + frames)]
    assert len(frames) >= 40 and steps[0] < 1.2 * max(steps[1], steps[-1])


@pytest.mark.parametrize("name", INTERFACES)
def test_only_the_spring_overshoots_and_both_close_again(name):
    body, key, opened = INTERFACES[name]
    eased, sprung = (track(name, body, panel)[key] for panel in (0, 1))
    assert eased.max() == pytest.approx(opened) and sprung.max() > opened + 0.03 * (opened - sprung[0])
    assert [eased[-1], sprung[-1]] == pytest.approx([eased[0]] * 2, abs=0.05)


def test_the_rows_of_the_list_set_off_evenly():
    starts = [np.argmax(track("list", f"row.{i}").opacity > 0) for i in range(5)]
    assert np.diff(starts) == pytest.approx([0.08 * 60] * 4, abs=1)


@pytest.mark.parametrize("name", INTERFACES)
def test_an_interface_takes_other_curves_and_colours(reel, name):
    dark = {"extends": name, "vars": {"easing": "linear 1s", "spring": "linear 1s", "background": "#14161f",
                                      "surface": "#232736", "muted": "#3a4055"}}
    frame = reel.still(dark, 0.9, "--scale", 1)[80:, :, :3]
    assert np.median(frame) < 80 and abs(frame[:, 4:320] - frame[:, 324:]).max() <= 2


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_its_chapters_and_captions(reel, name):
    texts = document(name)["vars"]
    reel.run("render", name, "--width", 64, "--fps", 2, "-o", "lesson.mp4", "-o", "lesson.srt")
    video = probe("lesson.mp4")
    assert float(video["format"]["duration"]) == pytest.approx(45, abs=0.1)
    assert [chapter["tags"]["title"] for chapter in video["chapters"]] == [
        texts[key] for key in ("heading", "easing", "spring", "damped", "replay", "summary")]
    cues = re.findall(r"--> .*\n(.*)", (reel.folder / "lesson.srt").read_text(encoding="utf-8"))
    assert cues == [texts[f"say_{i}"] for i in range(1, 11)]


@pytest.mark.parametrize("size", ["[640,360]", "[360,640]"])
@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_keeps_clear_of_the_edges(reel, name, size):
    for frame in reel.frames(name, "--set", f"canvas.size={size}", "--scale", 0.5, "--fps", 0.4):
        frame[4:-4, 4:-4] = frame[0, 0]
        assert (frame == frame[0, 0]).all()


def test_the_gallery_shows_every_preset():
    page = (ROOT / "docs/gallery.md").read_text(encoding="utf-8")
    gifs = list((ROOT / "docs/media/gallery").iterdir())
    assert sorted(re.findall(r"media/gallery/(.*?)\.gif", page)) == sorted(gif.stem for gif in gifs) == sorted(FILES)
    assert all(document(name)["title"] in page for name in FILES)
    assert sum(gif.stat().st_size for gif in gifs) < 4_000_000
    assert all(pixels(gif).shape[1] >= 240 for gif in gifs)
