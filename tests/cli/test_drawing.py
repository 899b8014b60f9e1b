"""Shapes and trails, in frames as they are before encoding."""
import math
import random

import numpy as np
import pytest
from PIL import Image
from pytest import approx


def stepper(fade, background="white", **body):
    """A square that moves its own width each tick, so that every ghost lies alone."""
    ball = {"rect": [4, 8], "at": [2, 4], "velocity": [4, 0], "color": "black", **body}
    return {"canvas": {"size": [3200, 8], "trail": fade, "background": background}, "duration": 13, "bodies": {"ball": ball}}


@pytest.mark.parametrize("fade", [0.01, 0.03, 0.1, 0.3, 0.77, 1])
def test_a_ghost_of_age_k_has_strength_1_minus_a_to_the_k(reel, fade):
    strengths = 255 - reel.still(stepper(fade), 12)[4, 2::4, 0][720::-1]
    assert np.abs(strengths - 255 * (1 - fade) ** np.arange(721)).max() <= 1.5


def test_a_slow_trail_stays_exact_when_it_is_stamped_every_tick(reel):
    preset = stepper(0.01, velocity=[0.25, 0], rect=[40, 8], at=[20, 4])
    row = 255 - reel.still(preset, 12)[4, :179, 0]
    assert np.abs(row - 255 * 0.99 ** (720 - 4 * np.arange(179))).max() <= 7
    assert np.abs(row - 255 * 0.99 ** (720 - 4 * np.arange(179) - 1)).max() <= 3


def test_a_translucent_body_builds_up_as_on_a_canvas(reel):
    strength = 0
    for _ in range(31):
        strength = 0.5 + 0.5 * 0.7 * strength
    preset = stepper(0.3, opacity=0.5, velocity=[0, 0])
    for time in (0.5, 0.505):
        assert 255 - reel.still(preset, time)[4, 2, 0] == approx(255 * strength, abs=2)


@pytest.mark.parametrize("background", ["black", "white", "#3a6ea5", "transparent"])
def test_once_faded_the_frame_equals_one_with_no_trail(reel, background):
    ball = {"circle": 12.3, "at": [20, 30], "stroke": "gold", "motion": [{"animate": {"to": [77.7, 31.2], "curve": "ease 0.3s"}}]}
    preset = {"canvas": {"size": [100, 60], "background": background, "trail": 0.2}, "duration": 1, "bodies": {"ball": ball}}
    plain = reel.still(preset, 59 / 60, "--set", "canvas.trail=0")
    frames = reel.frames(preset)
    assert (frames[-1] == plain).all() and (frames[25] != plain).any()


def busy_scene(seed):
    rng = random.Random(seed)
    bodies = {
        f"b{i}": {
            **shape, "at": [rng.uniform(30, 170), rng.uniform(30, 90)], "color": f"hsl({rng.randrange(360)} 80% 50%)",
            "velocity": {"x": rng.uniform(-5, 5), "y": rng.uniform(-5, 5), "angle": 4}, "opacity": rng.choice([1, 0.6]),
            "trail": rng.choice([0, 0.3, 0.7]), "motion": ["walls"],
        }
        for i, shape in enumerate([
            {"circle": 25, "stroke": "navy"}, {"rect": [70, 50], "corner": 6}, {"polygon": [[0, -20], [20, 20], [0, 5], [-20, 20]]},
            {"text": "t={time:.1f}", "size": 14}, {"circle": 3, "count": 4},
        ])
    }
    show = ["cursor", {"line": {"from": "b0", "to": "pointer"}}, {"strobe": "b2"}, {"plot": "b0.x", "under": True},
            {"caption": "Hello", "when": "time > 1"}]
    return {"canvas": {"size": [200, 120]}, "duration": 2.2, "bodies": bodies, "show": show, "seed": seed,
            "pointer": {"script": ["click", {"wander": 2}]}, "panels": [{"label": "a"}, {}], "output": {"scale": 1.55, "fps": 25}}


@pytest.mark.parametrize("seed", range(3))
def test_stills_and_ranges_equal_the_full_render_at_any_thread_count(reel, seed):
    preset = busy_scene(seed)
    full = reel.frames(preset, "-j", 1)
    assert len(full) == 55
    assert np.array_equal(reel.frames(preset, "-j", 5), full)
    assert np.array_equal(reel.frames(preset, "--from", 1.6, "--to", 2, "-j", 3), full[40:50])
    for index in (0, 1, 15, 16, 45, 46, 54):
        assert (reel.still(preset, index / 25, "-j", 2) == full[index]).all(), index


def test_many_bodies_are_the_same_at_any_thread_count(reel):
    dots = {"count": 600, "at": ["random(0, width)", "random(0, height)"], "velocity": ["random(-3, 3)", 2], "color": "hsl(i 80% 50%)"}
    preset = {"canvas": {"size": [320, 200], "trail": 0.5}, "duration": 0.1, "bodies": {"a": {"circle": 5, **dots}, "b": {"rect": [7, 4], **dots}}}
    assert np.array_equal(reel.frames(preset, "-j", 1), reel.frames(preset, "-j", 4))


def test_the_frame_rate_changes_neither_motion_nor_trails(reel):
    preset = {**busy_scene(7), "duration": 1}
    fast = reel.frames(preset, "--fps", 120)
    assert np.array_equal(reel.frames(preset, "--fps", 24), fast[::5])
    assert np.array_equal(reel.frames(preset, "--fps", 10), fast[::12])


def ink(frame):
    return (255 - frame[..., 0]) / 255


def centre_x(frame):
    return (ink(frame).sum(0) * (np.arange(frame.shape[1]) + 0.5)).sum() / ink(frame).sum()


def lone(**body):
    return {"canvas": {"size": [100, 100]}, "duration": 1, "bodies": {"it": {"color": "black", **body}}}


@pytest.mark.parametrize("scale", [0.5, 1, 3.7])
@pytest.mark.parametrize("body, area", [
    ({"circle": 20}, 400 * math.pi),
    ({"circle": 20, "color": "none", "stroke": {"color": "black", "width": 4}}, 160 * math.pi),
    ({"rect": [40, 30], "angle": 20}, 1200),
    ({"rect": [40, 30], "corner": 10, "opacity": 0.4}, 0.4 * (1200 - 400 + 100 * math.pi)),
    ({"rect": [40, 30], "stroke": {"color": "black", "width": 6}}, 46 * 36),
    ({"polygon": [[-20, -20], [20, -20], [20, 20], [0, 0], [-20, 20]], "scale": 1.5}, 1200 * 2.25),
])
def test_a_shapes_ink_is_its_area(reel, body, area, scale):
    frame = reel.still(lone(at=[50.3, 49.6], **body), 0, "--scale", scale)
    assert ink(frame).sum() == approx(area * scale**2, rel=0.01)
    assert centre_x(frame) == approx(50.3 * scale, abs=0.05)


def test_frames_between_ticks_are_interpolated_but_jumps_are_not(reel):
    moving, jumping = lone(circle=5, at=[20, 50], velocity=[40, 0]), lone(circle=5, at=[20, 50], motion=[{"set": {"x": 60}}])
    assert centre_x(reel.still(moving, 1 / 240)) == approx(30, abs=0.02)
    assert centre_x(reel.still(jumping, 1 / 240)) == approx(20, abs=0.02)


def test_a_child_moves_turns_scales_and_fades_with_its_parent(reel):
    preset = lone(circle=0, at=[50, 20], angle=90, scale=2, opacity=0.5)
    preset["bodies"]["child"] = {"parent": "it", "rect": [10, 4], "at": [20, 5], "color": "black"}
    frame = reel.still(preset, 0)
    assert ink(frame)[50:70, 36:44] == approx(0.5, abs=0.01) and ink(frame).sum() == approx(80, rel=0.01)


def test_an_image_keeps_its_pixels_and_is_never_overwritten(reel):
    from PIL import Image

    picture = np.random.default_rng(1).integers(0, 256, (20, 30, 3), np.uint8)
    Image.fromarray(picture).save("logo.png")
    preset = lone(image="logo.png")
    assert (reel.still(preset, 0)[40:60, 35:65, :3] == picture).all()
    assert "reads" in reel.run("render", reel.preset(preset), "-o", "logo.png", status=2).stderr


@pytest.mark.parametrize("size", [190, 121, 119, 70, 23])
def test_a_shrunken_image_keeps_its_place_and_averages_its_detail(reel, size):
    ys, xs = np.mgrid[:200, :200]
    Image.fromarray(np.dstack([xs, ys, (xs + ys) % 2 * 255]).astype(np.uint8)).save("fine.png")
    picture = reel.still({"canvas": {"size": [200, 200]}, "bodies": {"a": {"image": "fine.png", "size": size}}}, 0)
    inside = slice(101 - size // 2 + 1, 98 + size // 2)
    expected = np.dstack([(axis + 0.5 - 100) * 200 / size + 99.5 for axis in (xs, ys)])
    assert np.abs(picture[inside, inside, :2] - expected[inside, inside]).max() < 2
    if size < 100:
        assert np.abs(picture[inside, inside, 2] - 127.5).max() < 20
