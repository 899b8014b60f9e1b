"""Values that would trouble Cairo are drawn rightly, and values that are not finite stop the run."""
import math
import subprocess

import numpy as np
import pytest
from conftest import pixels
from PIL import Image

SIDE = 64
Y, X = np.mgrid[:SIDE, :SIDE] + 0.5 - SIDE / 2  # From the middle.
MIDDLE = [SIDE / 2, SIDE / 2]
HUGE = [3e4, 1e6, 1e9, 1e12]


@pytest.fixture(params=["png", "svg"])
def ink(request, reel):
    """Draws each case (a body, or a preset's keys) in black on a canvas of its own, and gives how dark it is."""
    Image.new("RGB", (20, 20)).save("black.png")

    def draw(case):
        case = case if "show" in case else {"bodies": {"a": {"color": "black", **case}}}
        # The mark comes last: after an error Cairo draws nothing more.
        mark = {"line": {"from": [0, 0.5], "to": [1, 0.5], "color": "lime", "width": 2}}
        preset = {"canvas": {"size": [SIDE, SIDE]}, "duration": 1, **case, "show": [*case.get("show", []), mark]}
        path = reel.render(preset, f"still.{request.param}", "--at", 0)
        if request.param == "svg":
            subprocess.run(["rsvg-convert", path, "-o", "still.png"], check=True)
        picture = pixels("still.png")
        assert list(picture[0, 0]) == [0, 255, 0, 255]
        return 1 - picture[:, :, 1] / 255

    return draw


def assert_shape(darkness, depth):
    """`depth` is how far each pixel is inside the shape. Edges and the mark are left out."""
    judged = (np.abs(depth) > 1) & (Y > 3 - SIDE / 2)
    assert np.abs(darkness - (depth > 0))[judged].max() < 0.07


def square(half):
    return [[-half, -half], [half, -half], [half, half], [-half, half]]


SHAPES = {
    "circle": {"circle": 10},
    "rect": {"rect": [20, 20]},
    "rounded": {"rect": [20, 20], "corner": 3},
    "polygon": {"polygon": square(10)},
    "text": {"text": "I", "size": 20, "bold": True},
    "image": {"image": "black.png"},
}
STROKE = {"stroke": {"color": "black", "width": 2}}


@pytest.mark.parametrize("name", SHAPES)
def test_nothing_shows_at_no_scale_or_far_away(ink, name):
    for case in {"scale": 0}, {"scale": 1e-200}, {"at": [2**24 + 32, 32]}, {"at": [-1e300, 1e300], "angle": 1e300}:
        assert_shape(ink({**SHAPES[name], **STROKE, **case}), X * 0 - 2)


@pytest.mark.parametrize("name", SHAPES)
def test_a_negative_scale_is_half_a_turn(ink, name):
    turned = ink({**SHAPES[name], **STROKE, "scale": 2, "angle": 180})
    assert np.abs(ink({**SHAPES[name], **STROKE, "scale": -2}) - turned).max() < 0.1 < turned.max()


@pytest.mark.parametrize("name", SHAPES)
def test_a_huge_scale_fills_the_canvas(ink, name):
    for scale in 1e4, 1e9, 1e200:
        assert_shape(ink({**SHAPES[name], "scale": scale, "angle": 30}), X * 0 + 2)


def test_negative_sizes_show_nothing(ink):
    for shape in "circle", "rect", "rounded", "image":
        assert_shape(ink({**SHAPES[shape], **STROKE, "at": {"radius": -9, "w": -9, "h": -9}}), X * 0 - 2)


def slanted(distance):
    """The point that far from the middle, 30 degrees below the x axis."""
    return [SIDE / 2 + distance * math.cos(math.pi / 6), SIDE / 2 + distance / 2]


ALONG, ACROSS = X * math.cos(math.pi / 6) + Y / 2, Y * math.cos(math.pi / 6) - X / 2


@pytest.mark.parametrize("name", [name for name in SHAPES if name != "text"])
def test_the_edge_of_a_huge_shape_is_in_its_place(ink, name):
    for size in HUGE:
        case = {**SHAPES[name], "scale": size / 10, "angle": 30, "at": slanted(size)}
        assert_shape(ink(case), ALONG)
        if name != "image":
            outline = {"color": "none", "stroke": {"color": "black", "width": 80 / size}}
            assert_shape(ink({**case, **outline}), 4 - np.abs(ALONG))


@pytest.mark.parametrize("name", ["circle", "rect", "rounded", "polygon"])
def test_the_edge_of_a_huge_stroke_is_in_its_place(ink, name):
    for size in HUGE:
        stroke = {"stroke": {"color": "black", "width": 2 * size}}
        assert_shape(ink({**SHAPES[name], **stroke, "angle": 30, "at": slanted(size + 10)}), ALONG)


@pytest.mark.parametrize("name", SHAPES)
def test_a_huge_stroke_covers_the_canvas(ink, name):
    for width in 1e5, 1e200:
        assert_shape(ink({**SHAPES[name], "stroke": {"color": "black", "width": width}}), X * 0 + 2)


@pytest.mark.parametrize("scale", [1e4, 1e9, 1e15])
def test_a_stroke_that_just_closes_a_huge_ring(reel, scale):
    """Every point of the curve is about as near the canvas as any other, so none is easily passed over."""
    for width, depth in (19.9, -2), (20, 2):
        ring = {"rect": [20, 20], "corner": 10, "scale": scale, "color": "none", "stroke": {"color": "black", "width": width}}
        picture = reel.still({"canvas": {"size": [SIDE, SIDE]}, "duration": 1, "bodies": {"a": ring}}, 0)
        assert_shape(1 - picture[:, :, 1] / 255, X * 0 + depth)


def line(length, **style):
    return {"show": [{"line": {"from": slanted(-length), "to": slanted(length), "color": "black", "width": 6, **style}}]}


def test_a_long_line(ink):
    for length in HUGE:
        assert_shape(ink(line(length)), 3 - np.abs(ACROSS))
        assert_shape(ink(line(length, width=length)), X * 0 + 2)


def test_long_dashes_keep_their_places(ink):
    period = 36  # A dash and a gap, each three times the width.
    near = ink(line(3 * period, dashed=True))
    assert 0.3 < near[np.abs(ACROSS) < 2].mean() < 0.9
    for length in HUGE:
        assert np.abs(ink(line(length // period * period, dashed=True)) - near).max() < 0.3


def test_a_huge_image_keeps_its_detail(reel, ink):
    halves = Image.new("RGB", (20, 20), "white")
    halves.paste("black", (10, 0, 20, 20))
    halves.save("halves.png")
    for scale in 1e3, 1e5, 1e9:
        for offset, darkness in (-2, 1), (0, 0.5), (2, 0):
            seen = ink({"image": "halves.png", "scale": scale, "at": [32 + offset * scale, 32]})
            assert seen[32, 32] == pytest.approx(darkness, abs=0.05) or darkness == 0.5 and seen[32, 32] in (0, 1)


def test_a_trail_survives_them(reel):
    motion = [{"set": {"scale": "if(tick < 3, 10 ^ (9 * tick), 0)", "x": "32 + tick * 1e7"}}]
    bodies = {name: {**shape, **STROKE, "motion": motion} for name, shape in SHAPES.items()}
    Image.new("RGB", (20, 20)).save("black.png")
    frames = reel.frames({"canvas": {"size": [SIDE, SIDE], "trail": 0.5}, "duration": 0.4, "bodies": bodies})
    assert [frames[3][9, 9, 0], frames[4][9, 9, 0]] == pytest.approx([128, 191], abs=2) and (frames[-1] == 255).all()


# These are 1 until tick 3.
NAN, INFINITE = "if(tick < 3, 1, sqrt(2 - tick))", "if(tick < 3, 1, 1 / (tick - tick))"

STEPS = [
    {"gravity": "@"}, {"accelerate": [0, "@"]}, {"friction": "@"}, {"set": {"angle": "@"}}, {"set": {"n": "@"}},
    {"set": {"color": "hsl(@, 1, 1)"}}, {"ease": {"to": ["@", 0], "rate": 0.1}}, {"ease": {"to": [0, 0], "rate": "@"}},
    {"spring": {"to": [0, 0], "k": "@"}}, {"spring": {"to": [0, 0], "k": 0.1, "length": "@"}},
    {"animate": {"to": ["@", 0], "curve": "ease"}}, {"animate": {"to": ["@", 0], "curve": "ease", "delay": 1}},
    {"brake": {"to": ["@", 0]}}, {"walls": {"bounce": "@"}}, {"walls": {"bounce": "@", "mode": "exact"}},
    {"collide": {"bounce": "@"}}, {"pause": "@ - 1"}, {"move": None, "when": "@"},
]
OVERLAYS = [
    {"line": {"from": [0, 0], "to": ["@", 9]}}, {"line": {"from": [0, 0], "to": [9, 9], "width": "@"}},
    {"line": {"from": [0, 0], "to": [9, 9], "color": "rgba(0, 0, 0, @)"}}, {"coil": {"from": [0, 0], "to": ["@", 9]}},
    {"marker": ["@", 9]}, {"arrow": {"from": [9, 9], "vector": ["@", 9]}}, {"text": "{@}"},
    {"text": {"text": "a", "at": ["@", 9]}}, {"caption": "{@}"}, {"plot": "@"},
    {"code": {"text": "a", "light": [{"line": 1, "when": "@"}]}}, {"cursor": None, "when": "@"},
]


def failure(reel, keys, value, *flags, command="render"):
    preset = reel.folder / reel.preset({"canvas": {"size": [SIDE, SIDE]}, "duration": 0.1, **keys})
    preset.write_text(preset.read_text().replace("@", value))
    message = reel.refusal(preset, *flags, command=command)
    assert message.startswith(f"{preset}:1:") and "not finite" in message and "tick 3" in message, message
    assert not list(reel.folder.glob("out/*"))
    return message


@pytest.mark.parametrize("value", [NAN, INFINITE])
class TestNotFinite:
    @pytest.mark.parametrize("step", STEPS, ids=str)
    def test_in_a_step(self, reel, step, value):
        bodies = {"other": {"at": [-99, 0]}, "bead": {"count": 1, "circle": 2, "state": {"n": 0}, "motion": [step]}}
        message = failure(reel, {"bodies": bodies}, value, command="trace")
        assert "'bead.0'" in message and f"step '{next(iter(step))}'" in message

    @pytest.mark.parametrize("overlay", OVERLAYS, ids=str)
    def test_in_an_overlay(self, reel, overlay, value):
        assert f"overlay '{next(iter(overlay))}'" in failure(reel, {"show": [overlay]}, value, "-o", "out/a.png", "--at", 0.05)

    @pytest.mark.parametrize("keys", [{"text": "{@}"}, {"rect": [9, 9], "corner": "@"}, {"stroke": {"color": "red", "width": "@"}}], ids=str)
    def test_in_what_a_body_draws(self, reel, keys, value):
        assert "body 'a'" in failure(reel, {"bodies": {"a": keys}}, value)

    def test_in_a_label(self, reel, value):
        assert "label" in failure(reel, {"panels": [{"label": "{@}"}]}, value)

    @pytest.mark.parametrize("verb", [{"path": {"x": "@", "y": 0, "for": 1}}, {"move": {"to": [0, "@"]}}], ids=str)
    def test_in_a_script(self, reel, verb, value):
        # A script sees the state before its tick.
        message = failure(reel, {"pointer": {"script": [verb]}}, value.replace("tick", "(tick + 1)"), command="trace")
        assert f"'{next(iter(verb))}'" in message


def test_a_spring_that_blows_up(reel):
    message = reel.refusal("bodies: {a: {motion: [{spring: {to: [0, 0], k: 1e6}}]}}")
    assert "body 'a' is not finite after step 'spring', at tick 51" in message


def test_a_starting_value(reel):
    assert "x of body 'a.1' is not finite after its starting values" in reel.refusal("bodies: {a: {count: 2, at: [1 / (i - 1), 0]}}")
