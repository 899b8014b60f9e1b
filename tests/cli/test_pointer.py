"""Scripts and recordings, seen through the states that they cause."""
import io
import json
import math
import random
import re
from datetime import datetime, timedelta

import numpy as np
import pytest
from pytest import approx

EPOCH_MS = 1_700_000_000_000

# It is wherever the pointer is. Its radius counts the presses, and its angle is the button.
PROBE = {
    "circle": 0,
    "at": ["pointer.x", "pointer.y"],
    "motion": [
        {"set": {"x": "pointer.x", "y": "pointer.y", "radius": "radius + pointer.pressed", "angle": "pointer.down"}}
    ],
}
BALL = {"circle": 20, "at": [100, 200], "motion": ["grab"]}


def follow(reel, pointer, seconds, *flags, **keys):
    """The pointer at each tick, as rows of x, y, down and the presses so far."""
    preset = {"duration": seconds, "pointer": pointer, **keys, "bodies": {**keys.get("bodies", {}), "probe": PROBE}}
    rows = reel.trace(preset, *flags, body="probe")
    return np.array([[row["x"], row["y"], row["angle"], row["radius"]] for row in rows])


def script(*verbs, start=(40, 60)):
    return {"start": start, "script": verbs}


def recording(reel, rows, header="time,x,y,down", **keys):
    (reel.folder / "take.csv").write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n")
    return {"file": "take.csv", **keys}


def converted(reel, path, *flags):
    result = reel.run("pointer", path, *flags)
    assert result.stdout.startswith("time,x,y,down\n")
    return np.loadtxt(io.StringIO(result.stdout), delimiter=",", skiprows=1, ndmin=2), result.stderr


def bezier(x1, y1, x2, y2, shares):
    t = np.linspace(0, 1, 20001)
    x, y = (3 * (1 - t) ** 2 * t * a + 3 * (1 - t) * t**2 * b + t**3 for a, b in ((x1, x2), (y1, y2)))
    return np.interp(shares, x, y)


# Scripts


def test_with_no_script_it_rests_at_the_centre(reel):
    assert (follow(reel, {}, 0.1) == [320, 180, 0, 0]).all()


@pytest.mark.parametrize(
    "move, ticks, points",
    [
        ({}, 30, (0.42, 0, 0.58, 1)),
        ({"in": 1, "curve": "linear"}, 60, (0, 0, 1, 1)),
        ({"curve": "cubic-bezier(.2, .8, .2, 1) 400ms"}, 24, (0.2, 0.8, 0.2, 1)),
    ],
)
def test_move_follows_its_curve(reel, move, ticks, points):
    path = follow(reel, script({"move": {"to": [340, 260], **move}}), 1.2)
    share = bezier(*points, np.minimum(np.arange(len(path)) / ticks, 1))
    assert path[:, :2] == approx(np.column_stack([40 + 300 * share, 60 + 200 * share]), abs=0.01)
    assert (path[ticks:, :2] == [340, 260]).all()


def test_move_arrives_on_a_body_that_moves_faster_than_its_own_size(reel):
    bodies = {"ball": {"circle": 3, "at": [20, 300], "velocity": [11, -5], "motion": ["grab"]}}
    preset = {"duration": 1, "pointer": script({"move": {"to": "ball", "in": 0.5}}, "press"), "bodies": bodies}
    rows = reel.trace(preset)
    assert [row["held"] for row in rows] == [0] * 30 + [1] * 31
    assert (rows[-1]["x"], rows[-1]["y"]) == (20 + 11 * 29, 300 - 5 * 29)


def test_press_release_click_and_wait(reel):
    verbs = [{"wait": 0.1}, "press", {"wait": 0.2}, "release", {"wait": 0.2}, "click", {"wait": 0.1}, {"click": 0}]
    path = follow(reel, script(*verbs), 1)
    assert list(np.flatnonzero(path[:, 2])) == [*range(6, 18), *range(30, 36)]
    assert list(np.flatnonzero(np.diff(path[:, 3])) + 1) == [6, 30, 42]


@pytest.mark.parametrize("seed", range(6))
def test_throw_leaves_with_exactly_that_velocity(reel, seed):
    chance = random.Random(seed)
    velocity = [chance.uniform(-40, 40), chance.uniform(-40, 40)]
    ball = {**BALL, "motion": [{"grab": {"smooth": chance.choice([1, 3, 20])}}]}
    pointer = script("press", {"wait": chance.uniform(0.05, 0.3)}, {"throw": {"velocity": velocity}}, start=[105, 195])
    rows = reel.trace({"duration": 1, "tick_rate": chance.choice([30, 60, 144]), "pointer": pointer, "bodies": {"b": ball}})
    assert any(row["held"] for row in rows) and not rows[-2]["held"]
    assert [rows[-1]["vx"], rows[-1]["vy"]] == velocity
    assert [rows[-1][axis] - rows[-2][axis] for axis in "xy"] == approx(velocity)


@pytest.mark.parametrize(
    "start, end", [((30, 180), (-40, 180)), ((600, 100), (680, 100)), ((300, 20), (300, -40)), ((300, 300), (300, 400))]
)
def test_leave_takes_the_nearest_edge_and_the_cursor_with_it(reel, start, end):
    pointer = script("leave", start=start)
    assert (follow(reel, pointer, 0.6)[30:, :2] == end).all()
    assert (reel.still({"duration": 1, "pointer": pointer, "show": ["cursor"]}, 0.5) == 255).all()


def test_path_counts_t_from_its_own_start(reel):
    circle = {"path": {"x": "320 + 100 * cos(2 * pi * t)", "y": "180 + 100 * sin(2 * pi * t)", "for": 0.75}}
    path = follow(reel, script({"wait": 0.5}, circle, {"path": {"y": "80 + 60 * t", "for": 1}}), 2.5)
    angle = 2 * math.pi * np.arange(45) / 60
    assert (path[:30, :2] == [40, 60]).all()
    assert path[30:75, :2] == approx(np.column_stack([320 + 100 * np.cos(angle), 180 + 100 * np.sin(angle)]))
    assert path[75:, 0] == approx(320)
    assert path[75:, 1] == approx(np.minimum(80 + np.arange(len(path) - 75), 140))


def test_wander_is_seeded_smooth_and_on_the_canvas(reel):
    def wander(seed, rate=60):
        return follow(reel, script({"wander": {"for": 5}}), 5, seed=seed, tick_rate=rate)[:, :2]

    paths = [wander(seed) for seed in range(3)]
    assert wander(0, rate=120)[::2] == approx(paths[0])
    assert abs(paths[0] - paths[1]).max() > 50
    for path in paths:
        assert list(path[0]) == [40, 60]
        assert (path >= 0).all() and (path <= [640, 360]).all() and (np.ptp(path, axis=0) > [200, 100]).all()
        speeds = np.linalg.norm(np.diff(path, axis=0), axis=1)
        assert speeds[0] < 0.1 and speeds[-1] < 0.1 and abs(np.diff(path, 2, axis=0)).max() < 2


def test_nested_repeats_are_their_verbs_written_out(reel):
    inner = ["click", {"wait": 0.033}]
    there, back = {"move": {"to": [200, 100], "in": 0.11}}, {"move": {"to": [40, 60], "in": 0.07}}
    never = {"repeat": {"times": 0, "script": ["leave"]}}
    nested = {"repeat": {"times": 3, "script": [there, {"repeat": {"times": 4, "script": inner}}, never, back]}}
    path = follow(reel, script(nested), 2.5)
    assert (path == follow(reel, script(*[there, *inner * 4, back] * 3), 2.5)).all()
    assert path[-1, 3] == 12


# Replay


def test_it_rests_at_the_first_sample_with_the_button_up(reel):
    path = follow(reel, recording(reel, [(0.5, 200, 100, 1), (0.6, 260, 100, 1)]), 1)
    assert (path[:30] == [200, 100, 0, 0]).all()
    assert list(path[30]) == [200, 100, 1, 1]


@pytest.mark.parametrize("gap, glides", [(0.1, True), (0.15, True), (0.151, False), (0.7, False)])
def test_short_gaps_glide_and_long_ones_hold(reel, gap, glides):
    path = follow(reel, recording(reel, [(0, 100, 50, 0), (0.2, 100, 50, 0), (0.2 + gap, 400, 50, 0)]), 1)
    share = np.clip((np.arange(61) / 60 - 0.2) / gap, 0, 1)
    assert path[:, 0] == approx(100 + 300 * (share if glides else np.floor(share + 1e-9)))


@pytest.mark.parametrize("length", [0, 0.001, 0.01])
def test_no_press_is_lost_however_short_and_it_lands_where_it_was_made(reel, length):
    # Each click is over, and the pointer far away, before the next tick.
    rows = [(0, 500, 50, 0)]
    for time in (0.102, 0.202, 0.302):
        rows += [(time, 100, 200, 1), (time + length, 100, 200, 0), (time + length + 0.001, 500, 50, 0)]
    ball = {**BALL, "motion": [{"set": {"angle": "angle + hit"}}]}
    assert reel.trace({"duration": 0.5, "pointer": recording(reel, rows), "bodies": {"b": ball}})[-1]["angle"] == 3


def drag(rate, pause=0, repeats=False):
    """Takes the ball at 0.103 s, and carries it for 0.4 s at (10, -4) a tick."""
    rows = [(0.103 + i / rate, 100 + 600 * i / rate, 200 - 240 * i / rate, 1) for i in range(round(0.4 * rate) + 1)]
    time, x, y, _ = rows[-1]
    return [*(rows if repeats or pause else rows[:-1]), (time + pause, x, y, 0)]


@pytest.mark.parametrize("repeats", [False, True])
@pytest.mark.parametrize("rate", [30, 125, 1000])
def test_a_steady_drag_is_thrown_at_its_speed(reel, rate, repeats):
    last = reel.trace({"duration": 1, "pointer": recording(reel, drag(rate, 0, repeats)), "bodies": {"b": BALL}})[-1]
    assert (last["held"], last["vx"], last["vy"]) == approx((0, 10, -4), rel=0.05)


@pytest.mark.parametrize("rate", [30, 125, 1000])
def test_after_a_pause_it_drops(reel, rate):
    last = reel.trace({"duration": 1, "pointer": recording(reel, drag(rate, pause=0.12)), "bodies": {"b": BALL}})[-1]
    assert [last[key] for key in ("held", "vx", "vy", "x", "y")] == approx([0, 0, 0, 340, 104])


@pytest.mark.parametrize("scale", [1, 2.5, 4])
@pytest.mark.parametrize("epoch", [False, True])
def test_the_cursors_tip_is_on_the_grab_point(reel, scale, epoch):
    rows = [(0, 110, 195, 0), (0.2, 110, 195, 1), (0.3, 250, 95, 1)]
    if epoch:
        rows = [(EPOCH_MS + round(time * 1000), *rest) for time, *rest in rows]
    preset = {
        "canvas": {"size": [320, 240]},
        "duration": 1,
        "pointer": recording(reel, rows, "timestamp,x,y,down" if epoch else "time,x,y,down"),
        "bodies": {"ball": {**BALL, "color": "yellow"}},
        "show": [{"cursor": {"marks": False}}],
    }
    last = reel.trace(preset)[-1]
    assert (last["x"], last["y"]) == (240, 100)
    for time, (x, y) in [(0, (110, 195)), (0.5, (250, 95))]:
        down, across = np.nonzero(reel.still(preset, time, "--scale", scale)[..., 0] < 200)
        assert (across.min(), down.min()) == approx((x * scale, y * scale), abs=1.01)


# Framing

SWEEP = [(i / 10, 100 + 10 * i, 50, int(5 <= i < 25)) for i in range(41)]


@pytest.mark.parametrize(
    "keys", [{"from": 1.25}, {"until": 2.05}, {"speed": 2}, {"speed": 0.25}, {"from": 0.35, "until": 3, "speed": 1.5}]
)
def test_from_until_and_speed(reel, keys):
    path = follow(reel, recording(reel, SWEEP, **keys), 4)
    moment = np.minimum(keys.get("from", 0) + np.arange(len(path)) / 60 * keys.get("speed", 1), keys.get("until", 4))
    assert path[:, 0] == approx(100 + 100 * moment)
    assert list(path[1:, 2]) == [0.5 <= time + 1e-9 < 2.5 for time in moment[1:]]


def test_max_idle_cuts_only_the_long_rests(reel):
    rows = [(0, 100, 50, 0), (0.3, 200, 50, 0), (30, 300, 50, 1), (90, 300, 50, 0)]
    path = follow(reel, recording(reel, rows, max_idle=0.5), 2)
    assert list(np.flatnonzero(np.diff(path[:, :3], axis=0).any(axis=1)) + 1) == [18, 48, 78]


@pytest.mark.parametrize("keys, flags", [({"fit": True}, []), ({}, ["--fit"])])
def test_fit_centres_the_bounding_box_inside_a_margin(reel, keys, flags):
    pointer = recording(reel, [(0, 2000, 1000, 0), (0.5, 2400, 1200, 0), (1, 3000, 2000, 0)], **keys)
    assert follow(reel, pointer, 1, *flags)[::30, :2] == approx(np.array([[158, 18], [287.6, 82.8], [482, 342]]))


def test_fit_prefers_the_viewport(reel):
    moves = [{"x": 640, "y": 180, "id": 1, "timeOffset": 0}]
    events = [
        {"type": 4, "timestamp": EPOCH_MS, "data": {"href": "about:blank", "width": 2560, "height": 720}},
        {"type": 3, "timestamp": EPOCH_MS + 100, "data": {"source": 1, "positions": moves}},
    ]
    (reel.folder / "session.json").write_text(json.dumps(events))
    assert list(follow(reel, {"file": "session.json", "fit": True}, 1)[-1, :2]) == [160, 135]


def test_one_that_misses_the_canvas_is_refused_by_name(reel):
    pointer = recording(reel, [(16 * i, 1500 + i, 900) for i in range(30)], "time_ms,x,y")
    assert re.search("take.csv.*misses.*fit", reel.refusal({"pointer": pointer}))


def test_the_flag_replaces_a_script_in_every_panel(reel):
    recording(reel, [(0, 11, 22, 0)])
    path = follow(reel, script("leave"), 0.2, "--pointer", "take.csv", panels=[{"label": "a"}, {"label": "b"}])
    assert len(path) == 26 and (path[:, :2] == [11, 22]).all()


# springreel pointer


def test_pointer_prints_native_csv_says_what_it_chose_and_replays_the_same(reel):
    rows = [("move", 20, EPOCH_MS, 10), ("press", 25.5, EPOCH_MS + 40, 30), ("release", 60, EPOCH_MS + 130, 90)]
    pointer = recording(reel, rows, "Event,clientY,Timestamp,clientX")
    samples, summary = converted(reel, "take.csv")
    assert samples == approx(np.array([[0, 10, 20, 0], [0.04, 30, 25.5, 1], [0.13, 90, 60, 0]]))
    assert "Timestamp" in summary and "clientX" in summary and "milliseconds" in summary
    (reel.folder / "native.csv").write_text(reel.run("pointer", "take.csv").stdout)
    assert (follow(reel, {"file": "native.csv"}, 0.3) == follow(reel, pointer, 0.3)).all()
    assert (converted(reel, "native.csv")[0] == samples).all()


def test_pointer_takes_overrides_and_names_a_broken_line(reel):
    recording(reel, [(7, 1, 2), (9, 3, 4)], "a,b,c")
    assert "--columns" in reel.run("pointer", "take.csv", status=1).stderr
    samples, _ = converted(reel, "take.csv", "--columns", "time=a,x=3,y=b", "--time-unit", "ms")
    assert samples == approx(np.array([[0, 2, 1, 0], [0.002, 4, 3, 0]]))
    recording(reel, [(0, 1, 2, 0), (0.1, "abc", 2, 0)])
    result = reel.run("pointer", "take.csv", status=1)
    assert "take.csv:3:" in result.stderr and not result.stdout


def spelt(reel, spell):
    """Thirty rows, 40 ms apart, across a midnight."""
    start = datetime(2027, 1, 4, 23, 59, 59, 500000)
    rows = (f"{spell(start + timedelta(milliseconds=40 * i))};{i};7\n" for i in range(30))
    return reel.preset("Time;X;Y\n" + "".join(rows), "sheet.csv")


@pytest.mark.parametrize("spell", [
    lambda t: t.strftime("%m/%d/%Y %I:%M:%S.%f %p"),
    lambda t: t.strftime("%d/%m/%Y %H:%M:%S.%f"),
    lambda t: t.strftime("%d.%m.%Y %H:%M:%S,%f"),
    lambda t: t.strftime("%b %d, %Y %H:%M:%S.%f"),
    lambda t: t.strftime("%d-%b-%Y %H:%M:%S.%f"),
    lambda t: f"{(t - datetime(1899, 12, 30)) / timedelta(days=1):.10f}",
])
def test_a_spreadsheets_dates(reel, spell):
    samples, _ = converted(reel, spelt(reel, spell))
    assert samples[:, 0] == approx(np.arange(30) * 0.04, abs=2e-5)


@pytest.mark.parametrize("spell", [lambda t: f"{t.timestamp() * 1000:.5E}", lambda t: t.strftime("%Y-%m-%d %H:%M:%S")])
def test_times_that_a_spreadsheet_rounded_away_are_refused(reel, spell):
    assert "lost their last digits" in reel.run("pointer", spelt(reel, spell), status=1).stderr


def test_dates_in_an_unknown_order_may_not_cross_a_month(reel):
    recording(reel, [("31/01/2027 23:59:59.9", 1, 1, 0), ("01/02/2027 00:00:00.0", 2, 2, 0)])
    assert "day first or month first" in reel.run("pointer", "take.csv", status=1).stderr
