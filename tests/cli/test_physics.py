"""Steps, through `trace`, against the formulas that define them."""
import math
import random

import pytest
from pytest import approx


def scene(motion, duration=1, size=(640, 360), **body):
    body = {"circle": 10, **body} if not {"rect", "polygon"} & set(body) else body
    return {"canvas": {"size": size}, "duration": duration, "bodies": {"ball": {**body, "motion": motion}}}


def random_step(rng):
    target = [rng.uniform(0, 300), rng.uniform(0, 200)]
    return rng.choice([
        {"gravity": rng.uniform(-1, 2)},
        {"accelerate": [rng.uniform(-1, 1), rng.uniform(-1, 1)]},
        {"friction": rng.uniform(0.8, 1)},
        {"friction": [rng.uniform(0.8, 1), rng.uniform(0.8, 1)]},
        {"ease": {"to": target, "rate": rng.uniform(0, 0.3)}},
        {"spring": {"to": target, "k": rng.uniform(0, 0.1), "length": rng.choice([0, 40])}},
        {"walls": {"bounce": rng.uniform(-1, 1), "mode": rng.choice(["clamp", "look_ahead"])}},
        {"move": None},
    ])


def with_implied_move(steps):
    if any("move" in step for step in steps):
        return steps
    walls = next((i for i, step in enumerate(steps) if "walls" in step), None)
    place = len(steps) if walls is None else walls + (steps[walls]["walls"]["mode"] == "look_ahead")
    return [*steps[:place], {"move": None}, *steps[place:]]


def run_step(name, args, p, v):
    distance = math.dist(p, args["to"]) if name == "spring" else 0
    for axis, size in enumerate((300, 200)):
        if name == "move":
            p[axis] += v[axis]
        elif name == "gravity":
            v[axis] += args * axis
        elif name == "accelerate":
            v[axis] += args[axis]
        elif name == "friction":
            v[axis] *= args[axis] if isinstance(args, list) else args
        elif name == "ease":
            p[axis] += (args["to"][axis] - p[axis]) * args["rate"]
        elif name == "spring":
            goal = args["to"][axis] + (p[axis] - args["to"][axis]) / distance * args["length"]
            v[axis] += (goal - p[axis]) * args["k"]
        elif not 10 <= p[axis] + v[axis] * (args["mode"] == "look_ahead") <= size - 10:
            v[axis] *= -abs(args["bounce"])
            if args["mode"] == "clamp":
                p[axis] = min(max(p[axis], 10), size - 10)


@pytest.mark.parametrize("seed", range(40))
def test_any_order_of_steps(reel, seed):
    rng = random.Random(seed)
    steps = [random_step(rng) for _ in range(rng.randint(1, 5))]
    p, v = [rng.uniform(20, 280), rng.uniform(20, 180)], [rng.uniform(-15, 15), rng.uniform(-15, 15)]
    rows = reel.trace(scene(steps, size=(300, 200), at=p, velocity=v))
    assert len(rows) == 61
    for row in rows:
        assert [row["x"], row["y"], row["vx"], row["vy"]] == approx([*p, *v], abs=1e-6)
        for step in with_implied_move(steps):
            run_step(*next(iter(step.items())), p, v)


def test_set_runs_in_order_and_pause_skips_later_steps(reel):
    motion = [{"set": {"n": "n + 1", "y": "n * 2"}}, {"pause": "n > 3"}, {"gravity": 1, "when": "tick == 2"}]
    rows = reel.trace(scene(motion, state={"n": 0}, at=[0, 0], velocity=[1, 0]))
    assert [(row["x"], row["y"]) for row in rows[1:6]] == [(1, 2), (2, 5), (3, 7), (3, 8), (3, 10)]


def test_copies_follow_the_one_before_and_the_first_the_pointer(reel):
    preset = scene([{"ease": {"to": "previous", "rate": 0.5}}], count=3, at=["100 * (i + 1)", 0])
    rows = reel.trace({**preset, "pointer": {"start": [0, 0]}})
    assert [(row["body"], row["x"]) for row in rows[3:6]] == [("ball.0", 50), ("ball.1", 125), ("ball.2", 212.5)]


def test_starting_values_name_each_other_in_any_order(reel):
    bodies = {"a": {"at": ["b.x + radius", 5], "circle": "size", "state": {"size": 7}}, "b": {"at": [30, 0]}}
    assert reel.trace({"duration": 0.1, "bodies": bodies})[0]["x"] == 37
    assert "cycle" in reel.refusal({"bodies": {"a": {"at": ["x + 1", 0]}}})


CONCAVE = [[-20, -20], [20, -20], [20, 20], [0, 0], [-20, 20]]


@pytest.mark.parametrize("shape, offset, is_hit", [
    ({"circle": 20}, (19.9, 0), True), ({"circle": 20}, (20, 0), False), ({"circle": 20}, (15, 15), False),
    ({"circle": 20, "scale": 2}, (30, 0), True), ({"circle": 20, "scale": 0}, (0, 0), False),
    ({"rect": [40, 20]}, (19, 9), True), ({"rect": [40, 20]}, (20, 0), False),
    ({"rect": [40, 20], "corner": 10}, (19, 9), False), ({"rect": [40, 20], "angle": 90}, (0, 19), True),
    ({"rect": [40, 20], "angle": 90}, (19, 0), False), ({"polygon": CONCAVE}, (0, -5), True),
    ({"polygon": CONCAVE}, (0, 10), False), ({"polygon": CONCAVE}, (0, -20), False),
])
def test_a_press_hits_strictly_inside(reel, shape, offset, is_hit):
    preset = scene([{"set": {"opacity": 0.5}, "when": "hit"}], 0.1, at=[100, 100], **shape)
    preset["pointer"] = {"start": [100 + offset[0], 100 + offset[1]], "script": ["click"]}
    assert reel.trace(preset)[-1]["opacity"] == (0.5 if is_hit else 1)


def test_the_topmost_body_that_listens_takes_the_press(reel):
    bodies = {"low": {"motion": ["grab"]}, "high": {"motion": ["grab"]}, "deaf": {"circle": 50}}
    rows = reel.trace({"duration": 0.1, "pointer": {"script": ["press"]}, "bodies": bodies})
    assert [row["held"] for row in rows[-3:]] == [0, 1, 0]


def test_a_child_is_hit_and_followed_where_its_parent_carries_it(reel):
    bodies = {
        "arm": {"at": [100, 100], "angle": 90, "scale": 2},
        "hand": {"parent": "arm", "circle": 5, "at": [30, 0], "motion": [{"set": {"opacity": 0}, "when": "hit"}]},
        "dog": {"motion": [{"ease": {"to": "hand", "rate": 1}}]},
    }
    _, hand, dog = reel.trace({"duration": 0.1, "pointer": {"start": [108, 160], "script": ["click"]}, "bodies": bodies})[-3:]
    assert (hand["opacity"], dog["x"], dog["y"]) == approx((0, 100, 160))


@pytest.mark.parametrize("mode", ["clamp", "exact"])
def test_a_bouncing_ball_comes_to_rest_and_a_slow_one_rebounds(reel, mode):
    walls = {"walls": {"bounce": 0.8, "mode": mode}}
    assert {row["y"] for row in reel.trace(scene([{"gravity": 0.5}, walls], 12, at=[50, 33.3]))[-100:]} == {350}
    assert reel.trace(scene([walls], at=[629.9, 50], velocity=[0.01, 0]))[-1]["vx"] == approx(-0.008)


@pytest.mark.parametrize("order", [("gravity", "move", "walls"), ("move", "gravity", "walls"), ("move", "walls", "gravity")])
def test_exact_walls_keep_their_height_for_100_bounces(reel, order):
    steps = {"gravity": {"gravity": 1.5}, "move": "move", "walls": {"walls": {"mode": "exact"}}}
    ys = [row["y"] for row in reel.trace(scene([steps[name] for name in order], 75, at=[50, 47.3]))]
    heights = [350 - b for a, b, c in zip(ys, ys[1:], ys[2:]) if a > b <= c]
    assert len(heights) >= 100 and max(ys) <= 350
    assert heights == approx([350 - 47.3] * len(heights), rel=0.005)


@pytest.mark.parametrize("mode", ["clamp", "exact"])
def test_a_fast_ball_stays_inside_the_walls(reel, mode):
    rows = reel.trace(scene([{"walls": {"mode": mode}}], size=(200, 120), circle=2, velocity=[300, -277]))
    assert all(2 <= row["x"] <= 198 and 2 <= row["y"] <= 118 and abs(row["vx"]) == 300 for row in rows)


def test_only_the_named_edges_are_walls(reel):
    last = reel.trace(scene([{"walls": {"edges": ["bottom"]}}], velocity=[20, 20]))[-1]
    assert last["x"] == 1520 and last["vy"] == -20


def test_brake_slows_uniformly_and_stops_on_the_point(reel):
    rows = reel.trace(scene([{"brake": {"to": [320, 50]}}], 2, at=[20, 50], velocity=[9, 0]))
    for row in rows:
        tick = min(row["tick"], 600 / 9)
        assert row["x"] == approx(20 + 9 * tick - 81 / 600 * tick**2 / 2)
    assert (rows[-1]["x"], rows[-1]["vx"]) == (320, 0)


def animated(curve, to=100, **more):
    return scene([{"animate": {"to": {"x": to}, "curve": curve, **more}}], 2, at=[0, 0])


@pytest.mark.parametrize("delay", [0, 0.25, 0.04, "100ms"])
def test_animate_runs_from_its_delay(reel, delay):
    seconds = 0.1 if delay == "100ms" else delay
    for row in reel.trace(animated("linear 1s", delay=delay)):
        assert row["x"] == approx(100 * min(max(row["time"] - seconds, 0), 1), abs=1e-6)
    for row in reel.trace(animated("spring(stiffness=100, damping=20)", delay=delay)):
        t = max(row["time"] - seconds, 0)
        assert row["x"] == approx(100 * (1 - (1 + 10 * t) * math.exp(-10 * t)), abs=1e-6)


def test_a_new_target_restarts_a_tween_and_keeps_a_springs_velocity(reel):
    target = "if(tick > 30, 0, 100)"
    assert reel.trace(animated("linear 1s", target))[60]["x"] == approx(25)

    def response(t):
        return 100 * (1 - (1 + 4 * t) * math.exp(-4 * t)) if t > 0 else 0

    for row in reel.trace(animated("spring(stiffness=16, damping=8)", target)):
        assert row["x"] == approx(response(row["time"]) - response(row["time"] - 0.5), abs=1e-6)


def test_springs_ignore_the_rates_and_stay_finite(reel):
    for tick_rate in (24, 60, 1000):
        rows = reel.trace({**animated("spring(stiffness=100, damping=200)", 1), "tick_rate": tick_rate}, "--fps", 13)
        assert rows[tick_rate]["x"] == approx(0.393, abs=5e-4)
    assert reel.trace(animated("spring(stiffness=1e6, damping=10, mass=0.01)"))[-1]["x"] == approx(100)


def test_a_thrown_body_springs_back_and_a_dropped_animation_stops(reel):
    preset = scene(["grab", {"animate": {"to": [320, 180], "curve": "spring(stiffness=100, damping=20)"}}], 3)
    rows = reel.trace({**preset, "pointer": {"script": ["press", {"throw": [20, 0]}]}})
    assert max(row["x"] for row in rows) > 420 and rows[-1]["x"] == approx(320)
    rows = reel.trace(scene([{"animate": {"to": {"x": 60}, "curve": "linear 1s"}, "when": "tick <= 30"}], at=[0, 0]))
    assert rows[-1]["x"] == approx(30)


def test_a_spring_that_blows_up_names_the_body_step_and_tick(reel):
    message = reel.refusal(scene([{"spring": {"to": [0, 0], "k": 1e6}}], 5), command="trace")
    assert "'ball'" in message and "'spring'" in message and "tick 5" in message


def random_collider(rng, index):
    size = rng.uniform(8, 20)
    sides = rng.randint(3, 7)
    turn = rng.choice([1, -1]) * 2 * math.pi / sides
    shape = rng.choice([
        {"circle": size}, {"rect": [2 * size, size], "corner": rng.choice([0, 3])},
        {"polygon": [[size * math.cos(turn * i), size * math.sin(turn * i)] for i in range(sides)]},
    ])
    at = [60 * (index % 4) - 90 + rng.uniform(-5, 5), 60 * (index // 4) - 60 + rng.uniform(-5, 5)]
    speed = rng.uniform(0.02, 0.3)
    return {**shape, "at": at, "velocity": [-at[0] * speed, -at[1] * speed], "angle": rng.uniform(0, 360), "mass": rng.uniform(0.2, 5)}


@pytest.mark.parametrize("seed", range(12))
def test_collisions_keep_momentum_and_at_bounce_1_energy(reel, seed):
    rng = random.Random(seed)
    bounce = 1 if seed % 2 else rng.random()
    bodies = {f"b{i}": {**random_collider(rng, i), "motion": [{"collide": {"bounce": bounce}}]} for i in range(12)}
    rows = reel.trace({"duration": 1.5, "bodies": bodies})

    def total(state, measure):
        return sum(bodies[row["body"]]["mass"] * measure(row) for row in state)

    first, last = rows[:12], rows[-12:]
    assert sum(a["vx"] != b["vx"] for a, b in zip(first, last)) >= 6
    for axis in ("vx", "vy"):
        assert total(last, lambda row: row[axis]) == approx(total(first, lambda row: row[axis]), abs=1e-9)
    before, after = (total(state, lambda row: row["vx"] ** 2 + row["vy"] ** 2) for state in (first, last))
    assert after == approx(before) if bounce == 1 else after < before


def test_a_head_on_collision_follows_the_textbook(reel):
    bodies = {"a": {"at": [0, 0], "velocity": [6, 0], "mass": 3, "motion": ["collide"]}, "b": {"at": [100, 0], "velocity": [-2, 0]}}
    a, b = reel.trace({"duration": 0.5, "bodies": bodies})[-2:]
    assert (a["vx"], b["vx"]) == approx((2, 10))


def test_an_overlap_is_undone_along_the_minimum_translation(reel):
    bodies = {"a": {"rect": [40, 40], "at": [35, 10], "motion": ["collide"]}, "wall": {"rect": [40, 40], "at": [0, 0], "fixed": True}}
    a, wall = reel.trace({"duration": 0.1, "bodies": bodies})[-2:]
    assert (a["x"], a["y"], a["vx"], wall["x"]) == approx((40, 10, 0, 0))


def test_bodies_in_convoy_do_not_touch(reel):
    rows = reel.trace(scene(["collide"], count=5, at=["21 * i", 0], velocity=[15, 0]))
    assert [row["x"] for row in rows[-5:]] == [900 + 21 * i for i in range(5)]


BAR = {"rect": [1, 400], "at": [320, 180], "fixed": True}


@pytest.mark.parametrize("motion", [["collide", "walls"], ["walls", "collide"]])
def test_a_fast_ball_stays_on_its_side_of_a_thin_bar(reel, motion):
    preset = scene(motion, 3, circle=2, at=[50, 100], velocity=[300, 41])
    preset["bodies"]["bar"] = BAR
    assert all(2 <= row["x"] <= 317.51 for row in reel.trace(preset, body="ball"))


def test_a_dragged_body_pushes_a_free_one_and_is_stopped_by_a_fixed_one(reel):
    preset = scene(["grab", "collide"], at=[50, 180])
    preset["pointer"] = {"start": [50, 180], "script": ["press", {"move": {"to": [600, 180], "in": 0.05}}]}
    preset["bodies"]["other"] = BAR
    assert reel.trace(preset, body="ball")[-1]["x"] == approx(309.5)
    preset["bodies"]["other"] = {"circle": 3, "at": [200, 180]}
    rows = reel.trace(preset)
    assert all(other["x"] >= ball["x"] + 12.99 for ball, other in zip(rows[::2], rows[1::2]))


def test_a_pile_settles_inside_the_walls_without_sinking_into_itself(reel):
    motion = [{"gravity": 0.5}, {"friction": 0.99}, {"collide": {"bounce": 0.3}}, {"walls": {"bounce": 0.3}}]
    rows = reel.trace(scene(motion, 10, size=(125, 400), count=40, at=["15 + 23 * (i % 5) + random(0, 2)", "15 + 23 * floor(i / 5)"]))
    pile, earlier = rows[-40:], rows[-80:-40]
    assert min(math.hypot(a["x"] - b["x"], a["y"] - b["y"]) for a in pile for b in pile if a is not b) > 19
    assert all(10 <= row["x"] <= 115 and row["y"] <= 390 for row in pile)
    assert max(math.hypot(a["x"] - b["x"], a["y"] - b["y"]) for a, b in zip(pile, earlier)) < 0.1


def test_a_concave_collider_is_refused(reel):
    assert "'ball' is concave" in reel.refusal(scene(["collide"], polygon=CONCAVE))
