"""`duration: auto`, panels, sequences, narration and seamless loops."""
import math
import subprocess
import wave

import numpy as np
import pytest
from conftest import probe
from pytest import approx
from test_drawing import centre_x

SMALL = {"size": [200, 40]}


def glider(**more):
    return {"canvas": SMALL, "bodies": {"it": {"circle": 6, "color": "black", "at": [20, 20], **more}}}


def length(reel, preset):
    return reel.trace(preset)[-1]["time"]


def test_auto_ends_with_the_body_on_its_target(reel):
    preset = glider(motion=[{"ease": {"to": [180, 20], "rate": 0.05}}])
    assert centre_x(reel.frames(preset, "--fps", 10)[-1]) == approx(180, abs=0.03)


def test_auto_stops_half_a_second_after_the_last_thing(reel):
    tween = glider(motion=[{"animate": {"to": [180, 20], "curve": "linear 1s"}}])
    assert length(reel, tween) == approx(1.5)
    assert length(reel, {**tween, "canvas": {**SMALL, "trail": 0.3}}) == approx(1.5 + 18 / 60)
    assert length(reel, {**tween, "pointer": {"script": [{"wait": 2}, "click"]}}) == approx(2.6)
    assert length(reel, {**tween, "show": [{"marker": "it", "when": "time < 3"}]}) == approx(3.5)
    assert length(reel, {**tween, "show": [{"caption": "x" * 51, "when": "time >= 2"}]}) > 2 + 3
    assert length(reel, glider(velocity=[10, 0])) < 1


def test_a_scene_that_never_rests_says_so(reel):
    result = reel.run("trace", reel.preset({**glider(velocity=[3, 0], motion=["walls"]), "pointer": {"script": [{"wait": 1}]}}))
    assert "still moving" in result.stderr and result.stdout.splitlines()[-1].startswith("660,")


def test_panels_share_a_script_and_find_its_targets_for_themselves(reel):
    preset = {**glider(at=["$x", 20], motion=["grab"]), "vars": {"x": 0}, "duration": 1, "columns": 2,
              "panels": [{"vars": {"x": x}} for x in (30, 90, 150)], "pointer": {"script": [{"move": "it"}, "press"]}}
    assert [(row["panel"], row["x"], row["held"]) for row in reel.trace(preset)[-3:]] == [(0, 30, 1), (1, 90, 1), (2, 150, 1)]
    frame = reel.still(preset, 0)
    assert frame.shape[:2] == (80, 400)
    assert [frame[y, x, 0] for y, x in ((20, 30), (20, 290), (60, 150), (60, 350))] == [0, 0, 0, 255]


def test_motion_runs_evenly_across_twenty_fractional_entries(reel):
    reel.preset(glider(velocity=[1, 0]), "glide.json")
    cuts = [0.1237 * i for i in range(21)]
    preset = {"sequence": [{"extends": "glide.json", "from": a, "to": b} for a, b in zip(cuts, cuts[1:])]}
    places = [centre_x(frame) for frame in reel.frames(preset, "--fps", 30)]
    assert places == approx([20 + 2 * k for k in range(round(cuts[-1] * 30))], abs=0.02)


def test_slow_motion_is_smooth_and_entries_inherit_canvas_and_vars(reel):
    entry = {"bodies": glider(velocity=["$v", 0])["bodies"], "from": 0.2, "to": 0.25, "speed": 0.1}
    places = [centre_x(frame) for frame in reel.frames({"canvas": SMALL, "vars": {"v": 5}, "sequence": [entry]})]
    assert places == approx([80 + 0.5 * k for k in range(30)], abs=0.02)


def test_fades_chapters_and_the_sequences_own_clock(reel):
    dark = {"canvas": {"background": "black"}, "duration": 1}
    preset = {"canvas": {**SMALL, "background": "white"}, "show": [{"caption": "late", "when": "time >= 1.5"}],
              "sequence": [{**dark, "chapter": "One", "fade": 0.2}, {**dark, "speed": 0.5, "chapter": "第二 <b>"}]}
    assert [reel.still(preset, time)[0, 0, 0] for time in (0, 0.1, 0.5, 0.9, 1)] == approx([255, 128, 0, 128, 0], abs=1)
    chapters = probe(reel.render(preset, "a.mp4"))["chapters"]
    assert [(c["tags"]["title"], float(c["start_time"]), float(c["end_time"])) for c in chapters] == [("One", 0, 1), ("第二 <b>", 1, 3)]
    assert reel.render(preset, "a.srt").read_text() == "1\n00:00:01,500 --> 00:00:03,000\nlate\n\n"


@pytest.mark.parametrize("extension", ["mp4", "webm", "mov"])
def test_narration_is_in_sync_and_never_cut_off(reel, extension):
    times = np.arange(2 * 22050) / 22050
    with wave.open("voice.wav", "wb") as voice:
        voice.setparams((1, 2, 22050, 0, "NONE", ""))
        voice.writeframes((20000 * np.sin(2 * math.pi * 440 * times) * (times >= 1)).astype("<i2").tobytes())
    path = reel.render({**glider(), "audio": "voice.wav"}, f"a.{extension}", "--fps", 10)
    sound = subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, "-ac", "1", "-ar", "8000", "-f", "s16le", "-"])
    loud = np.flatnonzero(np.abs(np.frombuffer(sound, "<i2").astype(int)) > 5000) / 8000
    assert (loud[0], loud[-1]) == approx((1, 2), abs=0.012)


def assert_no_jump_at_the_seam(frames):
    steps = [np.abs(b - a).sum() for a, b in zip(frames, frames[1:] + frames[:1])]
    assert max(steps) > 0 and steps[-1] <= 1.3 * max(steps[-2], steps[0]) + 300


def test_a_seamless_lap_closes_the_pointer_and_carries_its_trail_round(reel):
    preset = {**glider(motion=[{"spring": {"to": "pointer", "k": 0.03}}, {"friction": 0.9}], trail=0.1), "duration": 1.6,
              "pointer": {"start": [40, 20], "script": [{"move": {"to": [160, 20], "in": 1}}]}}
    frames = reel.frames(preset, "--loop", "seamless", "--fps", 50)
    assert len(frames) == 80 and (frames[0][20, 70:100, 0] < 250).all()
    assert_no_jump_at_the_seam(frames)


def test_with_no_pointer_the_lap_is_the_motions_period(reel):
    frames = reel.frames(glider(motion=[{"set": {"x": "100 + 60 * sin(time * 2 * pi / 1.5)"}}]), "--loop", "seamless")
    assert len(frames) == 90
    assert_no_jump_at_the_seam(frames)


@pytest.mark.parametrize("preset", [
    {**glider(velocity=[1.2345, 0], motion=[{"walls": {"mode": "exact"}}]), "duration": 1},
    {**glider(motion=[{"set": {"x": "20 + 100 * time"}}]), "duration": 1},
    glider(motion=[{"ease": [100, 20]}]),
])
def test_motion_that_never_repeats_is_refused(reel, preset):
    assert "never repeats" in reel.refusal(preset, "--loop", "seamless", "-o", "a.gif", command="render")
    assert not (reel.folder / "a.gif").exists()


@pytest.mark.parametrize("flag", ["--from", "--to"])
def test_a_seamless_loop_is_never_cut(reel, flag):
    assert "pointer.from" in reel.run("render", "rope", "--loop", "seamless", flag, 1, status=2).stderr


def test_a_long_label_does_not_hold_the_clip_but_a_title_card_does(reel):
    show = [{"text": "A label that takes a good while to read, because it goes on and on for well over a line"}]
    assert length(reel, {"bodies": {"a": {}}, "show": show}) < 3
    assert float(probe(reel.render({"show": show}, "card.mp4", "--fps", 2))["format"]["duration"]) > 5


def test_slow_motion_shows_no_speed_from_neither_side_of_a_bounce(reel):
    ball = {"circle": 10, "at": [320, 325], "velocity": [0, 10], "motion": [{"walls": 0.5}]}
    scene = {"bodies": {"ball": ball}, "show": [{"caption": "{ball.vy:.1f} {ball.dy:.1f}"}]}
    cues = reel.render({"sequence": [{**scene, "to": 5 / 60, "speed": 1 / 60}]}, "a.srt", "--fps", 2).read_text()
    shown = [line for line in cues.splitlines() if " " in line and "-->" not in line]
    assert shown[-4:] == ["10.0 10.0", "10.0 5.0", "-5.0 5.0", "-5.0 -5.0"]
