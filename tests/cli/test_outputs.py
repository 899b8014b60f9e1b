"""Every format, decoded by FFmpeg's program, Pillow, librsvg or Poppler."""
import re
import subprocess

import numpy as np
import pytest
from conftest import decode, pixels, probe
from PIL import Image, ImageSequence
from pytest import approx
from test_drawing import busy_scene, centre_x

COLORS = [(255, 102, 153), (0, 114, 178), (20, 200, 40), (128, 128, 128)]


def swatches(**canvas):
    bodies = {f"b{i}": {"rect": [40, 90], "at": [20 + 40 * i, 45], "color": "rgb(%d, %d, %d)" % c} for i, c in enumerate(COLORS)}
    return {"canvas": {"size": [160, 90], **canvas}, "duration": 0.1, "bodies": bodies}


def ball(duration=1, **canvas):
    body = {"circle": 12, "at": [20, 30], "velocity": [2, 1], "motion": ["walls"]}
    return {"canvas": {"size": [160, 90], **canvas}, "duration": duration, "bodies": {"ball": body}}


def animation(path):
    """Each frame as RGBA, and its length in milliseconds."""
    frames = [(np.asarray(frame.convert("RGBA")).astype(int), frame.info["duration"]) for frame in ImageSequence.Iterator(Image.open(path))]
    return [frame for frame, _ in frames], [delay for _, delay in frames]


def psnr(a, b):
    return 10 * np.log10(255**2 / max(np.mean((np.array(a)[..., :3] - np.array(b)[..., :3]) ** 2.0), 1e-9))


@pytest.mark.parametrize("scale, quality", [(1, "normal"), (1, "draft"), (1, "best"), (12, "normal")])
def test_mp4_colours_tags_and_compatibility(reel, scale, quality):
    path = reel.render(swatches(), "a.mp4", "--scale", scale, "--quality", quality)
    stream, data = probe(path)["streams"][0], path.read_bytes()
    assert (stream["pix_fmt"], stream["color_space"], stream["color_range"]) == ("yuv420p", "bt709", "tv")
    assert stream["profile"] in ("High", "Main", "Constrained Baseline") and data.index(b"moov") < data.index(b"mdat")
    assert np.abs(decode(path)[-1, 45 * scale, 20 * scale :: 40 * scale, :3] - COLORS).max() <= 3


def test_odd_sizes_play_with_round_circles_and_no_dark_edge(reel):
    preset = {"canvas": {"size": [853, 481]}, "duration": 0.05, "bodies": {"it": {"circle": 200, "color": "black"}}}
    reel.run("render", reel.preset(preset), "-o", "a.mp4", "-o", "a.png", "-o", "a.gif", "--scale", 1)
    frame = decode("a.mp4")[0, ..., 1]
    assert min(frame[-1].min(), frame[:, -1].min()) >= 252
    assert ((frame[240] < 128).sum(), (frame[:, 426] < 128).sum()) == approx((400, 400), abs=1)
    assert Image.open("a.png").size == Image.open("a.gif").size == (853, 481)


@pytest.mark.parametrize("count", [1, 2, 3, 13, 60, 61])
def test_no_frame_is_lost(reel, count):
    path = reel.render(ball(count / 60), "a.mp4")
    assert len(decode(path)) == count and float(probe(path)["format"]["duration"]) == approx(count / 60, abs=0.001)


def test_videos_are_faithful_and_leave_no_ghost(reel):
    preset = ball(2, trail=0.3)
    preset["bodies"]["ball"]["motion"].insert(0, {"pause": "time > 1"})
    frames = reel.frames(preset, "--scale", 4)
    video = decode(reel.render(preset, "a.mp4", "--scale", 4))
    assert psnr(video, frames) > 42 and video[-1, :, :440, :3].mean() > 254.9


@pytest.mark.parametrize("fps", [7, 24, 30, 50, 60, 240])
def test_gif_delays_add_up_and_each_frame_shows_its_own_time(reel, fps):
    preset = ball()
    preset["bodies"]["ball"].update(color="black", velocity=[2, 0])
    frames, delays = animation(reel.render(preset, "a.gif", "--fps", fps))
    assert min(delays) >= 20 and sum(delays) == 1000
    assert [centre_x(frame) for frame in frames] == approx(20 + 0.12 * np.cumsum([0, *delays[:-1]]), abs=0.7)


def test_a_gifs_hold_and_still_area_cost_almost_nothing(reel):
    preset = ball()
    preset["bodies"]["ball"]["motion"] = [{"pause": "time > 0.9"}]
    short = reel.render(preset, "short.gif")
    held = reel.render(preset, "held.gif", "--duration", 3)
    wide = reel.render(preset, "wide.gif", "--set", "canvas.size=[320,180]")
    assert sum(animation(held)[1]) == 3000 and held.stat().st_size < 1.03 * short.stat().st_size
    assert wide.stat().st_size < 1.1 * short.stat().st_size


def test_a_gifs_flat_colours_are_exact_even_when_late_or_brief(reel):
    preset = {**swatches(trail=0.2), "duration": 6}
    preset["bodies"]["b0"]["motion"] = [{"set": {"color": "#123456"}, "when": "tick == 151"}, {"set": {"color": "#fedcba"}, "when": "tick == 155"},
                                        {"set": {"color": "#804020"}, "when": "time > 5.8"}]
    frames, _ = animation(reel.render(preset, "a.gif"))
    assert all((frame[:, 40 * i : 40 * i + 40, :3] == COLORS[i]).all() for frame in frames for i in (1, 2, 3))
    assert [tuple(frame[45, 20, :3]) for frame in frames] == [COLORS[0], (0x12, 0x34, 0x56), (0xFE, 0xDC, 0xBA), (0x80, 0x40, 0x20)]


def test_a_transparent_gif_does_not_smear(reel):
    preset = ball(background="transparent")
    for frame, exact in zip(animation(reel.render(preset, "a.gif"))[0], reel.frames(preset, "--fps", 50), strict=True):
        assert not frame[exact[..., 3] == 0, 3].any() and (frame[exact[..., 3] == 255] == (255, 102, 153, 255)).all()


def test_half_white_has_no_dark_fringe_in_any_format(reel):
    preset = ball(0.1, background="transparent")
    preset["bodies"]["ball"].update(color="white", opacity=0.5)
    outputs = [flag for name in ("png", "apng", "webp", "webm", "mov", "mp4") for flag in ("-o", f"a.{name}")]
    assert "a.mp4 has no transparency" in reel.run("render", reel.preset(preset), *outputs, "--at", 0).stderr
    for frame in (pixels("a.png"), pixels("a.apng"), pixels("a.webp")):
        assert tuple(frame[30, 20]) == (255, 255, 255, 128) and frame[80, 150, 3] == 0
    for frame in (decode("a.webm", "-c:v", "libvpx-vp9")[0], decode("a.mov")[0]):
        assert frame[30, 20] == approx((255, 255, 255, 128), abs=3) and frame[80, 150, 3] <= 1
    assert decode("a.mp4").min() >= 253


def test_previews_are_capped_unless_a_size_is_asked_for(reel):
    preset = {**ball(0.1), "output": {"scale": 8}}
    assert Image.open(reel.render(preset, "a.gif")).size == (720, 405)
    assert Image.open(reel.render(preset, "a.webp", "--width", 800)).size == (800, 450)
    assert Image.open(reel.render(preset, "a.apng")).n_frames == 5


def test_loop_once_and_forever(reel):
    assert Image.open(reel.render(ball(0.1), "a.gif")).info["loop"] == 0
    assert "loop" not in Image.open(reel.render(ball(0.1), "b.gif", "--loop", "once")).info


@pytest.mark.parametrize("extension", ["gif", "webp", "mp4", "webm"])
def test_max_size_gives_up_quality_first_and_names_the_least_that_fits(reel, extension):
    preset, name = {**ball(0.6, trail=0.1), "output": {"scale": 1.5}}, f"a.{extension}"
    full = reel.render(preset, name).stat().st_size
    said = reel.run("render", "preset.json", "-o", name, "--max-size", full - 1).stderr
    assert (reel.folder / name).stat().st_size < full and "gave up" in said and "frame rate" not in said

    kept = (reel.folder / name).read_bytes()
    least = re.search(r"--max-size (\d+)k", reel.refusal(preset, "-o", name, "--max-size", 100, command="render"))[1]
    assert (reel.folder / name).read_bytes() == kept
    assert reel.render(preset, name, "--max-size", f"{least}k").stat().st_size <= int(least) * 1024


@pytest.mark.parametrize("extension, converter", [
    ("svg", ["rsvg-convert", "a.svg", "-o", "v.png"]), ("pdf", ["pdftocairo", "-png", "-r", "72", "-singlefile", "a.pdf", "v"]),
])
def test_vector_stills_look_like_the_png_and_hold_no_bitmap(reel, monkeypatch, extension, converter):
    monkeypatch.setenv("ASAN_OPTIONS", "fast_unwind_on_malloc=0")  # For leaks.supp.
    data = reel.render(busy_scene(1), f"a.{extension}", "--at", 1.5, "--scale", 3).read_bytes()
    subprocess.run(converter, check=True)
    assert psnr(pixels("v.png"), reel.still(busy_scene(1), 1.5, "--scale", 3)) > 32
    assert b"<image" not in data and b"/Subtype /Image" not in data


@pytest.mark.parametrize("fade", [0.02, 0.3])
def test_a_vector_trail_has_the_right_strengths_on_transparency(reel, fade):
    preset = ball(3, trail=fade, background="transparent")
    reel.render(preset, "a.svg")
    subprocess.run(["rsvg-convert", "a.svg", "-o", "v.png"], check=True)
    assert np.percentile(np.abs(pixels("v.png") - pixels(reel.render(preset, "a.png")))[..., 3], 95) <= 8


def test_an_unknown_extension_is_refused_before_any_work(reel):
    said = reel.run("render", reel.preset(ball()), "-o", "a.mp4", "-o", "b.avi", status=2).stderr
    assert all(name in said for name in (".mp4", ".gif", ".webm", ".svg")) and not (reel.folder / "a.mp4").exists()


def test_the_default_output_is_named_for_the_preset(reel):
    result = reel.run("render", reel.preset(ball(0.1), "my ball.json"))
    assert len(decode("out/my ball.mp4")) == 6 and "out/my ball.mp4" in result.stderr and result.stdout == ""
    assert reel.run("render", "my ball.json", "-q", "--at", 0).stderr == "" and pixels("out/my ball.png").shape == (90, 160, 4)
