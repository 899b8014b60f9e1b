"""What a batch renders, what it calls the files, and what it skips."""
import hashlib
import os
import random
import re
import shutil
import subprocess
import wave
from pathlib import Path

import pytest
from batches import BOX, STEMS, color_at, files, manifest, names, rendered
from conftest import decode
from manual import blocks, run_block, save_presets
from PIL import Image

DARK = [stem for stem in STEMS if "dark" in stem]


@pytest.fixture
def box(reel):
    return reel.preset(BOX, "box.yaml")


def listed(reel, preset, *flags):
    return reel.run("batch", reel.preset(preset), "--list", *flags).stdout.splitlines()


def test_every_combination_is_rendered_and_described(reel, box):
    result = reel.run("batch", box, "--format", "mp4,GIF,gif")
    assert "6 rendered, 0 up to date, 0 failed" in result.stderr and not result.stdout
    assert names() == files(STEMS, "mp4", "gif") | {"manifest.json", "index.html"}
    assert manifest()["format_version"] == 1
    assert [clip["name"] for clip in manifest()["clips"]] == STEMS
    for clip in manifest()["clips"]:
        x, is_dark = int(clip["values"]["x"]), clip["values"]["theme"] == "dark"
        assert color_at(f"out/{clip['name']}.gif", x, 8) == ((255, 255, 0) if is_dark else (0, 0, 0))
        assert color_at(f"out/{clip['name']}.gif") == ((0, 0, 128) if is_dark else (255, 255, 255))
        for file in clip["files"]:
            content = Path("out", file["file"]).read_bytes()
            assert (file["bytes"], file["sha256"]) == (len(content), hashlib.sha256(content).hexdigest())
        video = clip["files"][0]
        assert decode(f"out/{video['file']}").shape[:3] == (video["frames"], video["height"], video["width"])


def test_a_clip_is_what_render_makes(reel, box):
    reel.run("batch", box, "-j", 3)
    alone = reel.render(Path(box), "alone.mp4", "--set", "x=16", "--set", "theme=dark", "-j", 1)
    assert alone.read_bytes() == Path("out/box-16-dark.mp4").read_bytes()


@pytest.mark.parametrize("old, new, stems", [
    ("24]", "25]", ["box-25-light", "box-25-dark"]),
    ("ink: yellow", "ink: red", DARK),
    ("night: navy", "night: teal", DARK),
    ("[4, 4]", "[4, 5]", STEMS),
    ("[8, 16, 24]", "[24,\n    8, 16]  # reordered", []),
    ("unused: 1", "unused: 2", []),
    ("x: 8,", "x: 9,", []),
    ("duration: 0.1", "\n# A comment.\nduration: '0.1'", []),
])
def test_an_edit_renders_only_what_it_affects(reel, box, old, new, stems):
    reel.run("batch", box)
    assert rendered(reel, reel.preset(BOX.replace(old, new), box)) == files(stems)


def test_flags_that_change_a_file(reel):
    Path("hand.csv").write_text("time,x,y,down\n0,1,1,0\n1,9,9,0\n")
    flags = [reel.preset("{canvas: {size: [32, 16]}, duration: 0.2}"), "--format", "mp4,gif,png"]
    everything = {"mp4", "gif", "png"}
    for more, extensions in [
        ("", everything), ("-j 1 -q", set()), ("--loop once", {"gif"}), ("--max-size 1M", {"mp4", "gif"}),
        ("--at 0", {"png"}), ("--format mp4,gif,png,svg", {"svg"}), ("--format mp4,gif,png", set()),
        ("--fps 30", everything), ("--scale 2", everything), ("--quality draft", everything),
        ("--duration 0.3", everything), ("--from 0.1", everything), ("--to 0.2", everything),
        ("--pointer hand.csv", everything), ("--fit", everything), ("--set canvas.background=red", everything),
        ("--force", everything),
    ]:
        flags += more.split()
        assert {name.split(".")[1] for name in rendered(reel, *flags)} == extensions, more


def test_assets_count_by_content_wherever_the_project_is(reel):
    reel.preset("{duration: 0.1, pointer: {file: hand.csv}, bodies: {logo: {image: $logo}}}", "old/base.yaml")
    reel.preset("{extends: base.yaml, sweep: {logo: [a.png, b.png]}}", "old/logos.yaml")
    Path("old/hand.csv").write_text("time,x,y,down\n0,1,1,0\n1,9,9,0\n")
    for name in "ab":
        Image.new("RGB", (8, 8), "red").save(f"old/{name}.png")
    both = rendered(reel, "old/logos.yaml", folder="old/out")
    shutil.copytree("old", "new", copy_function=shutil.copy)
    shutil.rmtree("old")
    assert rendered(reel, reel.folder / "new/logos.yaml", folder="new/out") == set()

    Image.new("RGB", (8, 8), "blue").save("new/b.png")
    os.utime("new/b.png", (0, 0))
    assert rendered(reel, "new/logos.yaml", folder="new/out") == {"logos-b.png.mp4"}
    Path("new/hand.csv").write_text("time,x,y,down\n0,1,1,0\n1,9,8,0\n")
    assert rendered(reel, "new/logos.yaml", folder="new/out") == both


def test_fonts_and_sound_count_too(reel):
    def font(family):
        shutil.copy(subprocess.check_output(["fc-match", "-f", "%{file}", family]).decode(), "face.ttf")

    def sound(sample):
        with wave.open("voice.wav", "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes(bytes([sample]) * 1600)

    preset = reel.preset("{duration: 0.1, canvas: {font: face.ttf}, audio: voice.wav, bodies: {a: {text: Hi}}}")
    for family, sample, count in [("DejaVu Sans", 0, 1), ("DejaVu Sans", 0, 0), ("DejaVu Sans", 1, 1),
                                  ("DejaVu Serif", 1, 1)]:
        font(family)
        sound(sample)
        assert len(rendered(reel, preset)) == count


def test_variables_in_panels_and_sequences(reel):
    preset = """
        canvas: {size: [64, 64]}
        vars: {size: $base * 2, base: 2}
        sweep: {kind: {a: {extra: 1}, b: {extra: 2}}}
        sequence:
          - {duration: 0.1, panels: [{vars: {r: $size}}, {vars: {r: $extra}}], bodies: {dot: {circle: $r}}}
    """
    assert len(rendered(reel, reel.preset(preset))) == 2
    assert rendered(reel, reel.preset(preset.replace("extra: 2", "extra: 3"))) == {"preset-b.mp4"}
    assert rendered(reel, reel.preset(preset)) == {"preset-b.mp4"}
    assert len(rendered(reel, reel.preset(preset.replace("base: 2", "base: 3")))) == 2


def test_a_file_that_is_not_ours_is_rendered_again(reel, box):
    reel.run("batch", box)
    missing, cut, altered, swapped, touched, kept = (Path(f"out/{stem}.mp4") for stem in STEMS)
    missing.unlink()
    cut.write_bytes(cut.read_bytes()[:-1])
    altered.write_bytes(altered.read_bytes()[::-1])
    swapped.write_bytes(kept.read_bytes())
    os.utime(touched, (0, 0))
    assert rendered(reel, box) == files(STEMS[:4])


def test_an_old_manifest_does_not_vouch_for_a_newer_file(reel, box):
    reel.run("batch", box, "--format", "png", "--shard", "1/1")
    reel.run("batch", box, "--format", "png", "--set", "night=teal")
    assert rendered(reel, box, "--format", "png") == files(DARK, "png")
    assert color_at("out/box-8-dark.png") == (0, 0, 128)


def test_batches_in_one_folder_keep_each_others_work(reel, box):
    assert rendered(reel, box, "--set", "theme=dark") == files(DARK)
    assert rendered(reel, reel.preset(BOX, "other.yaml"), "--set", "x=3") == {"other-3-light.mp4", "other-3-dark.mp4"}
    assert rendered(reel, box) == files(STEMS) - files(DARK)
    Path("out/other-3-dark.mp4").unlink()
    assert rendered(reel, box) == set()
    assert [file["file"] for file in manifest()["other_files"]] == ["other-3-light.mp4"]


def test_names(reel):
    values = ["spring(k=0.02, friction=0.95)", "#ff6699", "弹簧 快", "../../up", -1, [1, 2], "a\nb\u202e"]
    assert listed(reel, {"sweep": {"v": values}}) == [
        f"out/preset-{label}.mp4"
        for label in ["spring_k_0.02_friction_0.95", "ff6699", "弹簧_快", ".._.._up", "-1", "1_2", "a_b"]
    ]
    named = {"output": {"name": "{$theme} {$k * 10}"}, "sweep": {"k": [0.1, 0.2], "theme": {"深": {}}}}
    assert listed(reel, named, "-o", "x/", "--format", "gif") == ["x/深 1.gif", "x/深 2.gif"]
    assert names(".") == {"preset.json"}


def test_any_value_gives_a_usable_name(reel):
    chance = random.Random(1)
    values = ["".join(chance.choices("aB./\\ :*?<|\t弹é😀", k=chance.randrange(400))) + f"x{i}" for i in range(40)]
    written = rendered(reel, reel.preset({"canvas": {"size": [2, 2]}, "duration": 0.1, "sweep": {"v": values}}),
                       "--format", "png")
    assert len(written) == len(values) and names(".") == {"preset.json", "out"}
    assert all(re.fullmatch(r"preset-[\w.😀-]+", name) and len(name.encode()) <= 204 for name in written)


@pytest.mark.parametrize("preset, words", [
    ({"sweep": {"v": ["a", "Red", "red"]}}, "ignoring case: preset.json with v=Red, and preset.json with v=red"),
    ({"sweep": {"v": ["É", "e\u0301"]}}, "two clips"),
    ({"sweep": {"v": ["a b", "a/b"]}}, "'preset-a_b'"),
    ({"sweep": {"v": [1, 2]}, "output": {"name": "same"}}, "two clips would be named 'same'"),
    ({"sweep": {"v": ["fine", "../up"]}, "output": {"name": "{$v}"}}, "not a plain file name"),
    ({"sweep": {"v": ["fine", "a/b"]}, "output": {"name": "$v"}}, "not a plain file name"),
    ({"sweep": {name: {"from": 1, "to": 1000} for name in "abcdefgh"}}, "limit of 100,000 jobs"),
])
def test_refusals_come_before_any_work(reel, preset, words):
    assert words in reel.refusal(preset, "--shard", "1/2", command="batch")
    assert names(".") == {"preset.json"}


def test_the_limit_counts_all_presets(reel, box):
    full = {"sweep": {"a": {"from": 1, "to": 1000}, "b": {"from": 1, "to": 100}}}
    assert len(set(listed(reel, full))) == 100000
    assert "100,000" in reel.refusal(full, box, command="batch")


@pytest.mark.parametrize("flags", ["--shard 0/2", "--shard 3/2", "--shard 1", "--format mp5", "--format /",
                                   "--format mp4,", "-o a -o b", "--at 1", "--format png --max-size 1M", "--set x"])
def test_bad_usage(reel, box, flags):
    assert reel.run("batch", box, *flags.split(), status=2).stderr
    assert names(".") == {box}


def test_a_note_is_said_once(reel, box):
    said = reel.run("batch", box, "--set", "paper=transparent").stderr
    assert said.count("note:") == 1 and "no transparency" in said and "6 clips" in said


@pytest.mark.parametrize("count", [1, 4, 7])
def test_shards_are_even_and_cover_the_batch(reel, box, count):
    shares = [listed(reel, Path(box), "--shard", f"{k + 1}/{count}") for k in range(count)]
    assert sorted(sum(shares, [])) == sorted(listed(reel, Path(box)))
    assert max(map(len, shares)) - min(map(len, shares)) <= 1


def test_shards_from_separate_folders(reel, box):
    for k in 1, 2:
        written = rendered(reel, box, "--shard", f"{k}/2", folder=f"part{k}")
        assert names(f"part{k}") == written | {f"manifest-{k}-of-2.json"}
        shutil.copytree(f"part{k}", "out", dirs_exist_ok=True)
    assert rendered(reel, box) == set()
    assert len(manifest()["clips"]) == 6 and "index.html" in names()


def run_from_manual(words):
    """Runs the block of commands that has those words, on the page's preset."""
    save_presets("docs/batches.md")
    (commands,) = [block for block in blocks("docs/batches.md", "sh") if words in block]
    return run_block(commands)


def test_the_manuals_examples(reel):
    assert "6 rendered" in run_from_manual("--format")
    assert len(names()) == 14 and "drop-0.5-light.mp4" in names()
    assert "3 up to date" in run_from_manual("--set theme")


@pytest.mark.skipif(not shutil.which("parallel"), reason="GNU parallel is not installed")
def test_the_manuals_recipe_for_gnu_parallel(reel):
    assert "0 rendered, 6 up to date" in run_from_manual("parallel").splitlines()[-1]
    assert [len(manifest(f"clips/manifest-{k}-of-4.json")["clips"]) for k in (1, 2, 3, 4)] == [2, 2, 1, 1]
    assert len(names("clips")) == 6 + 4 + 2


@pytest.mark.parametrize("keys", [
    "sweep: {theme: {light: {background: white}, dark: {backgroud: black}}}",
    "sweep: {backgroud: [white, black]}",
    "panels: [{vars: {curve: ease}}, {vars: {curve: ease, backgroud: black}}]",
])
@pytest.mark.parametrize("command", ["check", "batch"])
def test_a_misspelt_variable_is_not_swept_in_vain(reel, keys, command):
    said = reel.refusal(f"extends: toggle\n{keys}", command=command)
    assert f"preset.yaml:2:{keys.index('backgroud') + 1}: " in said and "did you mean 'background'?" in said


def test_check_tries_every_swept_value(reel):
    said = reel.refusal("extends: toggle\nsweep: {spring: [ease, ease-in, react-spring(wobly)], accent: [red, blu]}")
    assert "wobbly" in said and "blue" in said
