"""Each overlay's pixels against its geometry, and text, fonts and subtitles."""
import html
import math
import re
import shutil
import subprocess

import numpy as np
import pytest

RED, BLUE = (255, 0, 0), (0, 0, 255)


def scene(*show, **keys):
    """On the default canvas, where "u" is one unit."""
    return {"duration": 1, "show": list(show), **keys}


def mover(**keys):
    return {"circle": 5, "at": [100, 100], "velocity": [4, 0], "color": "black", **keys}


def cover(image):
    """How much of each pixel is covered, for black or red on white."""
    return 1 - image[..., 1] / 255


def centre(weights):
    y, x = np.indices(weights.shape) + 0.5
    return (x * weights).sum() / weights.sum(), (y * weights).sum() / weights.sum()


def bounds(mask):
    y, x = np.nonzero(mask)
    return x.min(), y.min(), x.max() + 1, y.max() + 1


def near(image, colour, tolerance=40):
    return abs(image[..., :3] - colour).max(axis=2) <= tolerance


def runs(mask):
    """The middles of the stretches that are true."""
    edges = np.flatnonzero(np.diff(np.concatenate([[0], mask, [0]]).astype(int)))
    return list((edges[::2] + edges[1::2]) / 2)


def distance_from(x, y, shape=(360, 640)):
    rows, columns = np.indices(shape) + 0.5
    return np.hypot(columns - x, rows - y)


# Figures


def test_a_line_joins_a_point_and_a_moving_body(reel):
    line = {"line": {"from": [20, 190], "to": "ball", "width": 4, "color": "black"}}
    ink = cover(reel.still(scene(line, bodies={"ball": mover(opacity=0)}), 10 / 60))
    assert ink.sum() == pytest.approx(math.hypot(120, 90) * 4 + math.pi * 4, rel=0.01)
    assert centre(ink) == pytest.approx((80, 145), abs=0.1)


def test_a_dashed_line_has_even_gaps(reel):
    line = {"line": {"from": [20, 100], "to": [300, 100], "color": "black", "dashed": True}}
    dashes = runs(cover(reel.still(scene(line), 0))[100] > 0.5)[:-1]
    assert len(dashes) > 10 and np.ptp(np.diff(dashes)) <= 1


@pytest.mark.parametrize("turns", [3, 8])
def test_a_coil_winds_between_straight_leads(reel, turns):
    coil = {"from": [100, 100], "to": [500, 100], "turns": turns, "radius": 20, "lead": 30, "color": "black"}
    ink = cover(reel.still(scene({"coil": coil}), 0)) > 0.5
    assert bounds(ink) == pytest.approx((99, 79, 501, 121), abs=1)
    assert bounds(ink[:, :127])[1::2] == bounds(ink[:, 473:])[1::2] == (99, 101)
    assert (len(runs(ink[80])), len(runs(ink[119]))) == (turns + 1, turns)


@pytest.mark.parametrize("scale", [1, 2.5, 6])
def test_the_cursors_tip_is_on_the_point(reel, scale):
    preset = scene({"cursor": {"size": 40}}, canvas={"size": [160, 90]}, pointer={"start": [50, 20], "script": []})
    left, top, _, bottom = bounds(cover(reel.still(preset, 0, "--scale", scale)) > 0.1)
    assert (left, top, bottom) == pytest.approx((50 * scale, 20 * scale, 60 * scale), abs=1)


def test_the_cursor_marks_a_press_where_it_is_drawn(reel):
    cursor = {"cursor": {"at": ["pointer.x / 2", "pointer.y / 2"], "color": "red", "size": 40}}
    preset = scene(cursor, pointer={"start": [400, 200], "script": [{"wait": 0.1}, "press", {"wait": 1}]})

    def marks(at):
        image = reel.still(preset, at)
        return image[..., 0] - image[..., 1] > 10

    assert not marks(0.05).any()
    left, top, right, _ = bounds(marks(0.15))
    assert (left + right) / 2 == pytest.approx(200, abs=0.5) and 200 - left == 100 - top > 22
    assert bounds(marks(0.9))[:3] == pytest.approx((180, 80, 220), abs=1)


def test_a_marker_is_a_ring_and_a_dot(reel):
    ink = cover(reel.still(scene({"marker": {"at": [200.25, 100], "radius": 30, "color": "black"}}), 0))
    distance = distance_from(200.25, 100)
    assert centre(ink) == pytest.approx((200.25, 100), abs=0.1)
    assert ink[abs(distance - 30) < 2].sum() == pytest.approx(2 * math.pi * 30 * 1.5, rel=0.02)
    assert ink[distance < 4].sum() == pytest.approx(math.pi * 2.2**2, rel=0.05)
    assert not ink[(distance >= 4) & (abs(distance - 30) >= 2)].any()


@pytest.mark.parametrize(
    "keys, axis, span",
    [({}, 0, (140, 164)), ({"vector": [0, 30], "scale": 2}, 1, (100, 160)), ({"to": [40, 100]}, 0, (40, 140))],
)
def test_an_arrow_spans_its_vector(reel, keys, axis, span):
    arrow = {"arrow": {"from": "ball", "color": "black", **keys}}
    ink = cover(reel.still(scene(arrow, bodies={"ball": mover(opacity=0)}), 10 / 60))
    assert bounds(ink > 0.05)[axis::2] == pytest.approx(span, abs=1)
    assert centre(ink)[1 - axis] == pytest.approx((100, 140)[axis], abs=0.05)
    head = span[0] if "to" in keys else span[1]
    assert abs(ink.sum(axis=axis).argmax() - head) == pytest.approx(10, abs=1.5)


def test_an_arrow_shows_real_movement_not_velocity(reel):
    ball = mover(opacity=0, velocity=[0, 0], motion=[{"ease": {"to": [300, 100], "rate": 0.1}}])
    ink = cover(reel.still(scene({"arrow": "ball"}, bodies={"ball": ball}), 1 / 60))
    assert bounds(ink > 0.05)[::2] == pytest.approx((120, 120 + 6 * 20), abs=1)


def test_a_grids_crossings_are_no_darker(reel):
    ink = cover(reel.still(scene({"grid": {"step": 50, "width": 2, "color": "rgb(0 0 0 / 0.4)"}}), 0))
    assert runs(ink[10] > 0) == list(range(50, 640, 50)) and runs(ink[:, 10] > 0) == list(range(50, 360, 50))
    assert ink[50, 50] == ink[10, 50] == pytest.approx(0.4, abs=0.005)


def test_a_strobe_leaves_the_latest_copies_at_even_times(reel):
    strobe = {"strobe": {"of": "ball", "every": 10, "keep": 4, "opacity": 0.4}}
    row = cover(reel.still(scene(strobe, bodies={"ball": mover()}), 55 / 60))[100]
    assert runs(row > 0.2) == [100 + 4 * tick for tick in (20, 30, 40, 50, 55)]
    assert row[[180, 300, 320]] == pytest.approx([0.4, 0.4, 1], abs=0.005)


def test_strobe_dots_do_not_pile_up_at_rest(reel):
    ball = mover(motion=[{"pause": "tick > 12"}], circle=0)
    ink = cover(reel.still(scene({"strobe": {"of": "ball", "dot": 6, "opacity": 0.3}}, bodies={"ball": ball}), 0.9))
    assert runs(ink[100] > 0.1) == [100, 124, 148]
    assert ink.sum() == pytest.approx(3 * math.pi * 36 * 0.3, rel=0.02)


# Modifiers and copies


def test_an_overlay_is_drawn_for_each_copy(reel):
    beads = {"count": 3, "circle": 0, "at": ["100 + 100 * i", "200 - 50 * i"]}
    preset = scene({"line": {"from": "previous", "to": "bead", "color": "black"}}, {"marker": "bead"},
                   bodies={"bead": beads}, pointer={"start": [100, 300], "script": []})
    ink = cover(reel.still(preset, 0))
    assert all(ink[y, x] > 0.7 for x, y in [(100, 250), (150, 174), (250, 124)])
    assert all(ink[200 - 50 * i - 9, 100 + 100 * i] > 0.2 for i in range(3))


@pytest.mark.parametrize("under, on_top", [(False, RED), (True, BLUE)])
def test_under_goes_below_the_bodies(reel, under, on_top):
    line = {"line": {"from": [0, 100], "to": [200, 100], "color": "red"}, "under": under}
    image = reel.still(scene(line, bodies={"ball": mover(color="blue")}), 0)
    assert tuple(image[100, 100, :3]) == on_top and tuple(image[100, 50, :3]) == RED


@pytest.mark.parametrize("fade", [0, 0.1])
def test_when_and_fade(reel, fade):
    line = {"line": {"from": [0, 8], "to": [16, 8], "width": 6, "color": "black"},
            "when": "tick > 5 and tick <= 20", "fade": fade}
    shown = [cover(frame)[8, 8] for frame in reel.frames(scene(line, canvas={"size": [16, 16]}, duration=0.5))]
    ticks, length = np.arange(30), max(fade * 60, 1)
    assert shown == pytest.approx(np.clip((ticks - 5) / length, 0, 1) - np.clip((ticks - 20) / length, 0, 1), abs=0.01)


# Plots


def plot(*series, **keys):
    return {"plot": {"series": list(series), "size": [600, 300], "legend": False, **keys}}


def red(value):
    return {"value": value, "color": "red"}


def redness(image):
    return np.clip(image[..., 0] - image[..., 1], 0, None) / 255


def test_a_plot_traces_its_formula(reel):
    ink = redness(reel.still(scene(plot(red("sin(2 * pi * time)"), min=-1, max=1, until=1), duration=2), 1.5))
    left, top, right, bottom = np.add(bounds(ink > 0.5), (1, 1, -3.5, -1))
    assert right - left > 500 and bottom - top > 230
    for x in range(left.astype(int) + 10, right.astype(int) - 10, 7):
        value = math.sin(2 * math.pi * (x + 0.5 - left) / (right - left))
        assert centre(ink[:, x : x + 1])[1] == pytest.approx((top + bottom - value * (bottom - top)) / 2, abs=2)


def test_a_plots_axes_are_fixed_from_the_first_frame(reel):
    preset = scene(plot(red("1000 * time ^ 2")))
    first, middle, last = (reel.still(preset, at) for at in (0, 0.5, 1))
    left, _, right, bottom = bounds(redness(last) > 0.1)
    assert np.array_equal(first[:, : left - 4], last[:, : left - 4]) and cover(first[:, : left - 4]).max() > 0.5
    assert np.array_equal(first[bottom + 16 :], last[bottom + 16 :]) and cover(first[bottom + 16 :]).max() > 0.5
    # The playhead is the darkest upright line, and the curve ends on it.
    playhead = cover(middle)[60:200, left:right].mean(axis=0).argmax() + left
    assert playhead == pytest.approx((left + right) / 2, abs=2.5)
    assert bounds(redness(middle) > 0.1)[2] == pytest.approx(playhead + 4, abs=1.5)


def test_panels_share_a_plots_axes(reel):
    panels = [{"vars": {"k": 1}}, {"vars": {"k": 4}}]
    image = reel.still(scene(plot(red("$k * time"), preview=True), vars={"k": 1}, panels=panels), 0)
    rises = [np.ptp(bounds(redness(half)[:, 100:600] > 0.1)[1::2]) for half in (image[:, :640], image[:, 640:])]
    assert rises[1] / rises[0] == pytest.approx(4, rel=0.04)


def test_from_moves_a_plots_start(reel):
    late = scene(plot(red("(time - 0.5) ^ 2"), until=1.5, **{"from": 0.5}), duration=2)
    plain = scene(plot(red("time ^ 2"), until=1))
    assert abs(reel.still(late, 1.25) - reel.still(plain, 0.75)).max() <= 2


def test_a_long_plot_keeps_its_whole_past(reel):
    ink = redness(reel.still(scene(plot(red("abs(time - 25)"), min=0), duration=100), 100))
    left, _, right, bottom = bounds(ink > 0.5)
    assert centre(ink[bottom - 3 :])[0] == pytest.approx(left + (right - left) / 4, abs=3)


def test_series_get_colours_and_a_legend(reel):
    image = reel.still(scene({"plot": ["time", "1 - time"]}), 0)
    for colour in [(0x00, 0x72, 0xB2), (0xD5, 0x5E, 0x00)]:
        assert near(image, colour)[205:222].sum() > 15


@pytest.mark.parametrize("keys, words", [({"min": 2, "max": 1}, "'down'"), ({"from": 2, "until": 1}, "'until'")])
def test_a_plot_with_no_range_is_refused(reel, keys, words):
    assert words in reel.refusal(scene(plot("time", **keys)))


# Text


def text(words, **keys):
    return {"text": {"text": words, "color": "black", **keys}}


def test_anchors_place_text_by_its_box(reel):
    def place(anchor):
        return np.array(centre(cover(reel.still(scene(text("Hello", at=[300, 200], anchor=anchor)), 0))))

    middle = place("center")
    assert middle == pytest.approx((300, 200), abs=3)
    assert place("top-left") - middle == pytest.approx(middle - place("bottom-right"), abs=0.1)
    assert all(place("top-left") - middle > 10)


def test_live_text_shows_its_value(reel):
    live = scene(text("x = {ball.x:.1f} {{{$name}}}"), bodies={"ball": mover()}, vars={"name": "n"})
    fixed = scene(text("x = {220 + 0 * time:.1f} {{n}}"), bodies={"ball": mover()})
    assert np.array_equal(reel.still(live, 0.5), reel.still(fixed, 0.5))
    assert not np.array_equal(reel.still(live, 0.6), reel.still(fixed, 0.6))


def test_text_wraps_and_shrinks(reel):
    def size(**keys):
        left, top, right, bottom = bounds(cover(reel.still(scene(text("word " * 20, wrap=200, **keys)), 0)) > 0)
        return right - left, bottom - top

    assert size()[0] <= 200 and size()[1] > 120
    assert size(max_height=60)[0] <= 200 and 30 < size(max_height=60)[1] <= 60


def test_moving_text_does_not_wobble(reel):
    label = text("Label", at=["40 + tick / 10", "20 + tick / 10"], size=14)
    frames = reel.frames(scene(label, canvas={"size": [96, 48]}, duration=0.25))
    assert np.diff([centre(cover(frame)) for frame in frames], axis=0) == pytest.approx(np.full((14, 2), 0.1), abs=0.03)


def font_file(pattern):
    paths = subprocess.check_output(["fc-list", "-f", "%{file}\n", pattern], text=True).splitlines()
    return min(paths) if paths else pytest.skip(f"no font matches {pattern}")


def test_mixed_scripts_have_their_own_glyphs(reel):
    font_file(":charset=4e00 4e09")

    def strokes(words):
        ink = cover(reel.still(scene(text(words, size=80, at=[100, 180], anchor="left")), 0))
        return len(runs(ink[:, 140] > 0.5))

    assert (strokes("一 one"), strokes("三 three")) == (1, 3)


def test_a_character_that_no_font_has_is_named(reel):
    message = reel.refusal("show:\n  - cursor\n  - text: a \U0010fffd b\n")
    assert message.startswith("preset.yaml:3:") and "U+10FFFD" in message


def test_the_font_is_a_family_or_a_file(reel):
    shutil.copy(font_file("DejaVu Sans Mono:style=Book"), "mono.ttf")

    def drawn(**canvas):
        return reel.still(scene(text("iiiiiiiiii", size=40), canvas=canvas), 0)

    family = drawn(font="DejaVu Sans Mono")
    stems = runs(cover(family).max(axis=0) > 0.5)
    assert (stems[-1] - stems[0]) / 9 == pytest.approx(40 * 1233 / 2048, abs=0.15)
    assert np.array_equal(family, drawn(font="mono.ttf")) and not np.array_equal(family, drawn())
    for font in ["No Such Family", "missing.ttf"]:
        assert font in reel.refusal(scene(canvas={"font": font}))


def test_a_long_panel_label_keeps_to_the_top(reel):
    image = reel.still(scene(panels=[{"label": "Short"}, {"label": "a long label " * 20}]), 0)
    for half in (image[:, 4:640], image[:, 644:]):
        left, top, right, bottom = bounds(cover(half) > 0.3)
        assert (left + right) / 2 + 4 == pytest.approx(320, abs=4) and 14 <= top and bottom <= 54


def test_a_caption_is_wrapped_on_a_plate_at_the_bottom(reel):
    image = reel.still(scene({"caption": {"text": "many words " * 14, "background": "blue", "color": "red"}}), 0)
    left, top, right, bottom = bounds(near(image, BLUE))
    assert (left + right, bottom) == pytest.approx((640, 360 - 18), abs=1) and left >= 18 and bottom - top > 45
    words = bounds(near(image, RED, 100))
    assert left + 8 < words[0] and top + 4 < words[1] and words[2] < right - 8 and words[3] < bottom - 4


def test_code_lights_its_lines(reel):
    lights = [{"line": 1, "when": "tick == 6"}, {"line": 3, "when": "time >= 0.7"}]
    code = {"text": "a = {b};\n$c\nd();", "size": 20, "glow": "red", "light": lights}

    def lit(at):
        return runs(redness(reel.still(scene({"code": code}), at))[:, 33] > 0.5)

    def middle(line):
        return 18 + 20 * (0.7 + 1.5 * (line - 0.5))

    assert [lit(at) for at in (0.05, 0.15, 0.6, 0.9)] == [[], [middle(1)], [], [middle(3)]]
    assert "has 3" in reel.refusal(scene({"code": {**code, "light": [{"line": 4}]}}))


# Subtitles

MARKUP = "<i>a</i> & {{\\an8}} 1 --> 2 \\N\n\nend"
CAPTIONS = scene({"caption": "First", "when": "time < 0.5"}, {"caption": MARKUP, "when": "time >= 1"}, duration=2)


@pytest.mark.parametrize("extension, mark", [("srt", ","), ("vtt", ".")])
def test_subtitles_follow_the_captions(reel, extension, mark):
    written = reel.render(CAPTIONS, f"a.{extension}").read_text()
    assert written.startswith("WEBVTT\n\n") == (extension == "vtt")
    cues = [cue.split("\n") for cue in written.removeprefix("WEBVTT").strip().split("\n\n")]
    assert [cue[:2] for cue in cues] == [["1", f"00:00:00{mark}000 --> 00:00:00{mark}500"],
                                         ["2", f"00:00:01{mark}000 --> 00:00:02{mark}000"]]
    words = "\n".join(cues[1][2:])
    assert not re.search(r"</?i>|-->", words)
    assert html.unescape(words).replace("\u2060", "") == "<i>a</i> & {\\an8} 1 --> 2 \\N\nend"


@pytest.mark.parametrize("extension", ["srt", "vtt"])
def test_a_player_finds_no_markup_in_subtitles(reel, extension):
    path = reel.render(CAPTIONS, f"a.{extension}")
    styled = subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, "-f", "ass", "-"], text=True)
    lines = re.findall(r"^Dialogue:.*", styled, re.M)
    assert len(lines) == 2 and "<i>a</i>" in lines[1].replace("\u2060", "")
    assert not re.search(r"(?<!\\)\{\\(i1|an8)", lines[1])
