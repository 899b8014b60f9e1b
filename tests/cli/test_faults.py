"""Signals, full disks, rival runs and presets from strangers: nothing is lost, left behind or reached."""
import ctypes
import os
import resource
import signal
import socket
import subprocess
import time
import wave
from pathlib import Path

import pytest
from conftest import PROGRAM, decode, pixels
from PIL import Image

SMALL = {"canvas": {"size": [64, 48]}, "duration": 0.2,
         "bodies": {"a": {"circle": 9, "velocity": [3, 2], "motion": ["walls"]}}, "show": [{"caption": "Hi"}]}
ENDLESS = {**SMALL, "canvas": {"size": [640, 360]}, "duration": 7200}
OUTPUTS = ["a.mp4", "a.gif", "a.webm", "a.mov", "a.webp", "a.apng", "a.png", "a.svg", "a.pdf", "a.srt", "frames/"]
PATIENCE = 120  # Only so that a hang fails the test rather than the suite.


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def flags(outputs):
    return [word for output in outputs for word in ("-o", f"out/{output}")]


@pytest.fixture
def earlier(reel):
    """Something at each output's name. Gives a check that it is all as it was, with nothing added."""
    Path("out/frames").mkdir(parents=True)
    for output in OUTPUTS:
        Path("out", output.replace("/", "/frame-00000.png")).write_text("earlier")
    before = sorted(Path("out").rglob("*")), files("out")
    return lambda: (sorted(Path("out").rglob("*")), files("out")) == before


@pytest.fixture
def launch():
    started = []

    def start(*arguments, **options):
        started.append(subprocess.Popen([PROGRAM, *arguments], stderr=subprocess.PIPE, text=True, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def wait_for_draft(process):
    """Until it has a file open in out/, with or without a name."""
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        if any(Path("out").resolve() in Path(os.path.realpath(link)).parents for link in Path(f"/proc/{process.pid}/fd").iterdir()):
            return
        time.sleep(0.01)
    pytest.fail("the render never began")


def status_of(process):
    message = process.communicate(timeout=PATIENCE)[1]
    assert "Sanitizer" not in message, message
    return process.returncode


@pytest.mark.parametrize("outputs", [["a.mp4", "a.webm"], ["a.gif"], ["frames/"], ["a.png", "a.webp"], ["a.svg"]], ids=str)
@pytest.mark.parametrize("number, status", [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)])
def test_a_signal_leaves_the_folder_as_it_was(reel, earlier, launch, outputs, number, status):
    # A still draws only once, so it must take long to get there.
    slow = {**ENDLESS, "tick_rate": 1000 if outputs[0] in ("a.png", "a.svg") else 10}
    process = launch("render", reel.preset(slow), *flags(outputs))
    wait_for_draft(process)
    process.send_signal(number)
    assert status_of(process) == status and earlier()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_a_trace(reel, launch, number):
    process = launch("trace", reel.preset(ENDLESS), stdout=subprocess.PIPE)
    assert process.stdout.readline().startswith("tick,")
    process.send_signal(number)
    assert status_of(process) == 130


def room_for(size):
    """Writing past a limit on a file's size fails just where writing to a full disk does."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("output", OUTPUTS)
def test_a_full_disk(reel, earlier, output):
    reel.render(SMALL, f"trial/{output}")
    size = sum(map(len, files("trial").values()))
    for room in 0, size - 1:
        result = reel.run("render", "preset.json", *flags([output]), status=1, preexec_fn=room_for(room))
        assert f"out/{output}" in result.stderr and "too large" in result.stderr and earlier()


def test_no_output_is_replaced_unless_all_can_be(reel, earlier):
    reel.run("render", reel.preset(SMALL), *flags(["a.srt", "a.mov"]), status=1, preexec_fn=room_for(500))
    assert earlier()


@pytest.mark.parametrize("output", ["a.png", "frames/"])
def test_a_failure_leaves_no_empty_folder(reel, output):
    reel.run("render", reel.preset(SMALL), *flags([f"new/{output}"]), status=1, preexec_fn=room_for(0))
    # This one fails only at the very end, when the folders above it have been made.
    assert "too long" in reel.run("render", "preset.json", *flags([f"new/{'n' * 300}/{output}"]), status=1).stderr
    assert os.listdir() == ["preset.json"]


def obey_permissions():
    """Root does not, unless it gives up CAP_DAC_OVERRIDE (1) through PR_CAPBSET_DROP (24)."""
    ctypes.CDLL(None).prctl(24, 1, 0, 0, 0)


@pytest.mark.parametrize("output", ["a.mp4", "a.gif", "a.svg", "frames/", "new/a.png"])
def test_an_unwritable_folder(reel, earlier, output):
    for folder in "out/frames", "out":
        os.chmod(folder, 0o555)
    if subprocess.run(["test", "-w", "out"], preexec_fn=obey_permissions).returncode == 0:
        pytest.skip("permissions do not hold here")
    result = reel.run("render", reel.preset(SMALL), *flags([output]), status=1, preexec_fn=obey_permissions)
    assert "Permission denied" in result.stderr and earlier()


@pytest.mark.parametrize("preset", [SMALL, ENDLESS], ids=["buffered", "endless"])
def test_a_trace_that_cannot_be_written_fails(reel, launch, preset):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing) as closed, open("trace.csv", "w") as file:
        assert status_of(launch("trace", reel.preset(preset), stdout=closed)) == 1
        process = launch("trace", "preset.json", stdout=file, preexec_fn=room_for(100))
    assert "cannot write" in process.stderr.read() and status_of(process) == 1


def test_a_render_needs_nobody_to_read_its_messages(reel):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing) as closed:
        subprocess.run([PROGRAM, "render", reel.preset(SMALL), "-o", "a.mp4"], stdout=closed, stderr=closed, check=True)
    assert len(decode("a.mp4")) == 12


@pytest.mark.parametrize("output", ["a.gif", "frames/"])
def test_rival_runs_leave_one_whole_output(reel, launch, output):
    reel.preset({"canvas": {"size": [8, 8]}, "duration": 8, "bodies": {"a": {"color": "rgb(tick % 200, 0, 0)"}}})
    rivals = [["--set", f"bodies.a.color={color}", "--fps", fps] for color, fps in [("red", "50"), ("blue", "45"), ("lime", "40")]]
    alone = []
    for index, rival in enumerate(rivals):
        reel.run("render", "preset.json", "-o", f"alone{index}/{output}", *rival)
        alone.append(files(f"alone{index}"))
    for _ in range(3):
        processes = [launch("render", "preset.json", *flags([output]), *rival) for rival in rivals]
        assert [status_of(process) for process in processes] == [0, 0, 0]
        assert files("out") in alone and not list(Path("out").rglob(".*"))


def test_odd_names_make_exactly_those_files(reel):
    names = ["a:b.mp4", "pipe:1.mp4", "100%/x%d.gif", "50%d.png", "弹簧 1.mp4"]
    assert reel.run("render", reel.preset(SMALL), *[word for name in names for word in ("-o", name)]).stdout == ""
    assert sorted(files(".")) == sorted([*names, "preset.json"])
    assert len(decode(names[0])) == 12 and pixels(names[3]).shape == (48, 64, 4)


@pytest.mark.parametrize("name", ["../up", "@/whole", "a/b", "..", "", "a\\b", "a\nb", "{$far}"])
def test_a_preset_cannot_choose_the_folder(reel, name):
    preset = {**SMALL, "vars": {"far": "../up"}, "output": {"name": name.replace("@", str(reel.folder))}}
    assert "never chooses the folder" in reel.refusal(preset, command="render")
    assert os.listdir() == ["preset.json"]


def test_a_link_at_the_output_is_replaced_and_not_followed(reel):
    Path("out").mkdir()
    Path("precious").write_text("kept")
    Path("out/a.mp4").symlink_to("../precious")
    reel.run("render", reel.preset({**SMALL, "output": {"name": "a"}}))
    assert Path("precious").read_text() == "kept" and len(decode("out/a.mp4")) == 12


def test_an_output_never_replaces_a_file_that_is_read(reel):
    Image.new("RGB", (2, 2)).save("art.png")
    reel.run("render", reel.preset({"bodies": {"a": {"image": "art.png"}}}), "-o", "./art.png", status=2)
    assert pixels("art.png").shape == (2, 2, 4)


NAMING = {
    "audio": lambda path: {"audio": path},
    "image": lambda path: {"bodies": {"a": {"image": path}}},
    "font": lambda path: {"canvas": {"font": path}},
    "pointer": lambda path: {"pointer": {"file": path}},
    "extends": lambda path: {"extends": path},
    "sequence": lambda path: {"sequence": [path]},
}


def refuse_naming(reel, key, path):
    return reel.run("render", reel.preset({**SMALL, **NAMING[key](path)}), status=1, timeout=PATIENCE).stderr


@pytest.fixture
def listener():
    """The address of a port of this test's own, to which nothing may connect."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"127.0.0.1:{server.getsockname()[1]}"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("key", NAMING)
def test_a_url_is_only_a_file_name(reel, listener, key):
    for url in f"http://{listener}/a.wav", f"tcp://{listener}", f"cache:http://{listener}/a.wav":
        assert "No such file" in refuse_naming(reel, key, url)


def test_a_playlist_is_not_followed(reel, listener):
    with wave.open("other.wav", "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(1600))
    for source in f"http://{listener}/a.wav", "other.wav":
        playlists = {
            "list.m3u8": f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{source}\n#EXT-X-ENDLIST\n",
            "list.wav": f"ffconcat version 1.0\nfile '{source}'\n",
        }
        for name, text in playlists.items():
            assert "cannot read the audio" in refuse_naming(reel, "audio", reel.preset(text, name))
    reel.render({**SMALL, "audio": "other.wav"}, "heard.mp4")


@pytest.mark.parametrize("key", NAMING)
def test_a_preset_cannot_name_what_might_never_end(reel, key):
    os.mkfifo("pipe")
    os.symlink("pipe", "link.png")
    for path in "./pipe", "./link.png", "/dev/zero", "/proc/self/status":
        assert "not a regular file" in refuse_naming(reel, key, path)


def test_the_command_line_may_name_a_pipe(reel):
    follower = reel.preset({"duration": 0.1, "bodies": {"a": {"at": "pointer"}}})
    assert ",a,7,8," in reel.run("trace", follower, "--pointer", "/dev/stdin", input="time,x,y,down\n0,7,8,0\n").stdout
    assert ",b,320," in reel.run("trace", "/dev/stdin", input="bodies: {b: {}}").stdout
