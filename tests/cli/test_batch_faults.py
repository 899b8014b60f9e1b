"""Batches that fail, are stopped, or share a folder."""
import fcntl
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from batches import BOX, STEMS, color_at, files, identities, manifest, names, rendered
from conftest import PROGRAM, decode

BOOKKEEPING = {"manifest.json", "index.html"}
# The third clip takes long enough to be stopped in, and can then be made short without changing the others.
SLOW = """
canvas: {size: [320, 180]}
duration: $seconds
vars: {long: 7000}
sweep: {clip: {a: {seconds: 0.1}, b: {seconds: 0.1}, c: {seconds: $long}, d: {seconds: 0.1}}}
"""


@pytest.fixture
def start(reel):
    processes = []

    def started(*arguments):
        processes.append(subprocess.Popen([PROGRAM, "batch", "-q", *arguments]))
        return processes[-1]

    yield started
    for process in processes:
        process.kill()
        process.wait()


def wait_for(path, process):
    while not Path(path).exists():
        assert process.poll() is None
        time.sleep(0.01)


def test_a_failure_does_not_stop_the_others(reel):
    preset = BOX.replace("[8, 16, 24]", "[8, oops, 24]")
    arguments = [reel.preset("bodies: [", "broken.yaml"), reel.preset(preset, "box.yaml")]
    said = reel.run("batch", *arguments, status=1).stderr
    assert "4 rendered, 0 up to date, 2 failed" in said
    assert "failed: box-oops-light, box-oops-dark\nbox.yaml:" in said and "failed: broken.yaml\nbroken.yaml:" in said
    assert [clip["status"] for clip in manifest()["clips"]] == ["done"] * 2 + ["failed"] * 2 + ["done"] * 2
    assert rendered(reel, reel.preset(BOX, "box.yaml")) == {"box-16-light.mp4", "box-16-dark.mp4"}


def test_a_missing_or_broken_asset_is_named_with_its_line(reel):
    Path("broken.png").write_text("no picture")
    said = reel.refusal("sweep: {logo: [missing.png, broken.png]}\nbodies: {a: {image: $logo}}", command="batch")
    assert "preset.yaml:1:16: cannot read the image" in said and "preset.yaml:1:29: 'broken.png' is not" in said


def test_an_asset_that_changes_during_the_batch_gets_no_receipt(reel, start):
    hand = "time,x,y,down\n0,1,1,0\n1,9,9,0\n"
    Path("hand.csv").write_text(hand)
    preset = reel.preset(SLOW.replace("7000", "20") + "pointer: {file: hand.csv}", "slow.yaml")
    process = start(preset, "-j", "1")
    wait_for("out/slow-a.mp4", process)
    Path("hand.csv").write_text(hand + "2,5,5,0\n")
    assert process.wait() == 1
    assert "changed during the batch" in manifest()["clips"][-1]["error"] and "slow-d.mp4" not in names()


def test_a_failure_while_rendering_keeps_the_old_file(reel):
    preset = reel.preset("""
        duration: 0.2
        vars: {pole: 99}
        bodies: {dot: {circle: 5, motion: [set: {x: 1 / (tick - $pole)}]}}
    """)
    reel.run("batch", preset)
    assert rendered(reel, preset, "--set", "pole=5", status=1) == set()
    assert "tick 5" in manifest()["clips"][0]["error"]
    assert rendered(reel, preset) == set()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_batch_resumes(reel, start, number):
    preset = reel.preset(SLOW, "slow.yaml")
    process = start(preset, "-j", "1")
    wait_for("out/slow-b.mp4", process)
    process.send_signal(number)
    assert process.wait() == (-number if number == signal.SIGKILL else 130)
    assert set(identities()) == {"slow-a.mp4", "slow-b.mp4"} and len(decode("out/slow-b.mp4")) == 6
    if number != signal.SIGKILL:
        assert names() == {"slow-a.mp4", "slow-b.mp4", "manifest.json"}
        assert [clip["status"] for clip in manifest()["clips"]] == ["done", "done", "pending", "pending"]
    assert rendered(reel, preset, "--set", "long=0.1") == {"slow-c.mp4", "slow-d.mp4"}
    assert names() == files(f"slow-{clip}" for clip in "abcd") | BOOKKEEPING


def test_a_run_that_is_still_going_keeps_its_journal(reel, start):
    preset = reel.preset(SLOW, "slow.yaml")
    process = start(preset, "-j", "1")
    wait_for("out/slow-b.mp4", process)
    assert rendered(reel, preset, "--set", "long=0.1") == {"slow-c.mp4", "slow-d.mp4"}
    (journal,) = Path("out").glob(".*")
    process.kill()
    process.wait()
    journal.write_bytes(journal.read_bytes()[:-20])
    assert rendered(reel, preset, "--set", "long=0.1") == set() and not journal.exists()


def test_abandoned_drafts_are_removed(reel):
    Path("out").mkdir()
    Path("out/.springreel-dead.tmp").write_text("half a clip")
    with open("out/.springreel-live.tmp", "w") as live:
        print("half a clip", file=live, flush=True)
        fcntl.flock(live, fcntl.LOCK_EX)
        reel.run("batch", reel.preset(BOX, "box.yaml"))
    assert names() == files(STEMS) | BOOKKEEPING | {".springreel-live.tmp"}


def test_runs_that_race_in_one_folder(reel, start):
    for name in "shared", "first", "second":
        reel.preset(BOX.replace("[8, 16, 24]", "{from: 1, to: 20}"), f"{name}.yaml")
    processes = [start("shared.yaml", f"{own}.yaml", "--format", "png", "--set", f"paper={paper}")
                 for own, paper in [("first", "red"), ("second", "blue")]]
    assert [process.wait() for process in processes] == [0, 0]
    assert len(names()) == 3 * 40 + 2
    for own, paper, color in [("first", "red", (255, 0, 0)), ("second", "blue", (0, 0, 255))]:
        written = rendered(reel, "shared.yaml", f"{own}.yaml", "--format", "png", "--set", f"paper={paper}")
        assert all(name.startswith("shared") for name in written)
        assert {color_at(path) for path in Path("out").glob("shared*")} == {color}


def test_a_full_disk(reel):
    preset = reel.preset(BOX, "box.yaml")
    reel.run("batch", preset)
    before = {name: Path("out", name).read_bytes() for name in names()}
    said = reel.run("batch", preset, "--scale", "2", status=1,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))).stderr
    assert "6 failed" in said
    assert {name: Path("out", name).read_bytes() for name in names()} == before


def test_a_folder_that_cannot_be_written(reel):
    Path("out").write_text("a file")
    assert "out: cannot write in this folder" in reel.refusal(BOX, command="batch")


def test_a_closed_pipe(reel):
    reading, writing = os.pipe()
    os.close(reading)
    assert subprocess.run([PROGRAM, "batch", reel.preset(BOX), "--list"], stdout=writing).returncode == 1
    os.close(writing)


def test_a_recording_on_a_pipe_is_refused(reel):
    said = reel.run("batch", reel.preset("duration: 1"), "--pointer", "/dev/stdin", status=1,
                    input="time,x,y,down\n0,1,1,0\n1,9,9,0\n").stderr
    assert "not a regular file" in said


@pytest.mark.parametrize("name, content, words", [
    ("manifest.json", '{"format_version": 2, "clips": {}}', "upgrade springreel"),
    ("manifest.json", '{"format_version": 1, "clips": [', "manifest.json:1:32: this is damaged"),
    ("manifest.json", '{"format_version": 1, "clips": [{"files": [3]}], "other_files": []}', "damaged"),
    ("manifest.json", '{"name": "My web app"}', "not springreel's manifest"),
    ("manifest-1-of-2.json", "", "manifest-1-of-2.json"),
    ("index.html", "<h1>My site</h1>", "not springreel's gallery"),
])
def test_what_we_do_not_understand_is_left_alone(reel, name, content, words):
    Path("out").mkdir()
    Path("out", name).write_text(content)
    assert words in reel.refusal(BOX, "--force", command="batch")
    assert names() == {name} and Path("out", name).read_text() == content
