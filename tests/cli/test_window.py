"""preview and record, on an X server of their own, with xdotool for a hand."""
import csv
import ctypes
import io
import os
import re
import shlex
import shutil
import signal
import subprocess
import time

import numpy as np
import pytest
from conftest import PROGRAM, pixels, probe
from manual import blocks
from PIL import Image, ImageGrab

HAS_WINDOW = os.environ.get("SPRINGREEL_WINDOW", "true") == "true"
BAR = 44
PINK, TEAL, ERROR_RED = (255, 102, 153), (0, 128, 128), (179, 32, 44)

BALL = """
canvas: {size: [320, 180]}
duration: 1
vars: {bounce: 0.3}
bodies:
  ball:
    circle: 20
    at: [60, 100]
    color: "#ff6699"
    motion: [grab, gravity: 1.5, friction: 0.97, move, walls: {bounce: $bounce}]
"""
STILL = "canvas: {size: [320, 180]}\nbodies: {ball: {circle: 40, color: '#ff6699'}}\n"
GLIDE = "canvas: {size: [320, 180]}\nduration: 600\nbodies: {dot: {circle: 9, at: [0, 90], velocity: [0.01, 0]}}"


def wait_for(condition):
    """The patience is only there to end a test that has failed."""
    give_up = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return result


def count(image, color):
    return int((image == color).all(axis=2).sum())


class Desktop:
    def __init__(self):
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1100x700x24", "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
        )
        self.name = ":" + self.server.stdout.readline().strip()
        assert self.name != ":"
        self.env = {**without_display(), "DISPLAY": self.name}

    def do(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout

    def stop(self):
        self.server.terminate()
        self.server.communicate()


class Window:
    """A running command. What it prints goes to files, so that it never waits for a reader."""

    def __init__(self, desktop, folder, arguments):
        self.desktop, self.out, self.err = desktop, folder / "stdout.txt", folder / "stderr.txt"
        desktop.do("mousemove", 0, 0, "mouseup", 1)
        with self.out.open("w") as out, self.err.open("w") as err:
            self.process = subprocess.Popen(
                [PROGRAM, *map(str, arguments), "--trace"], env=desktop.env, stdout=out, stderr=err
            )

    def find(self):
        self.until(self.states)
        self.id = self.desktop.do("search", "--name", "springreel").split()[0]
        self.desktop.do("windowfocus", "--sync", self.id)
        return self

    def until(self, condition):
        def checked():
            result = condition()
            assert result or self.process.poll() is None, self.err.read_text()
            return result

        return wait_for(checked)

    def states(self):
        text = self.out.read_text()
        return list(csv.DictReader(io.StringIO(text[: text.rfind("\n") + 1])))

    def now(self, key):
        return float(self.states()[-1][key])

    def let_run(self, ticks):
        goal = self.now("tick") + ticks
        self.until(lambda: self.now("tick") >= goal)

    def point(self, x, y, *then):
        self.desktop.do("mousemove", "--window", self.id, round(x), round(y), *then)

    def key(self, *keys):
        self.desktop.do("key", *keys)

    def box(self):
        geometry = dict(line.split("=") for line in self.desktop.do("getwindowgeometry", "--shell", self.id).split())
        return [int(geometry[key]) for key in ("X", "Y", "WIDTH", "HEIGHT")]

    def picture(self):
        """What is above the bar."""
        x, y, width, height = self.box()
        shot = ImageGrab.grab((x, y, x + width, y + height - BAR), xdisplay=self.desktop.name)
        return np.asarray(shot.convert("RGB")).astype(int)

    def shows(self, expected):
        self.until(lambda: np.array_equal(self.picture(), expected[..., :3]))

    def resize(self, width, height):
        self.desktop.do("windowmove", self.id, 20, 20, "windowsize", self.id, width, height + BAR)

    def ask_to_close(self):
        """What a window manager sends when the close button is clicked."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(x11.XOpenDisplay(self.desktop.name.encode()))
        protocols, delete = (x11.XInternAtom(display, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        client_message = 33
        event = (ctypes.c_long * 24)(client_message, 0, 0, 0, int(self.id), protocols, 32, delete)
        x11.XSendEvent(display, ctypes.c_ulong(int(self.id)), 0, ctypes.c_long(0), event)
        x11.XCloseDisplay(display)

    def end(self, status=0):
        self.process.wait(timeout=300)
        messages = self.err.read_text()
        assert "Sanitizer" not in messages and "runtime error" not in messages, messages
        assert self.process.returncode == status, messages
        return messages


def without_display():
    return {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")}


@pytest.fixture(scope="module")
def desktop():
    if not (HAS_WINDOW and shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs a build with SDL2, Xvfb and xdotool")
    started = Desktop()
    yield started
    started.stop()


@pytest.fixture
def launch(desktop, reel):
    windows = []

    def start(*arguments):
        windows.append(Window(desktop, reel.folder, arguments))
        return windows[-1].find()

    yield start
    for window in windows:
        window.process.kill()
        window.process.wait()


def take_ball(window, place=lambda x, y: (x, y)):
    """Presses on the ball once it is on the floor. `place` turns canvas units into the window's pixels."""
    window.until(lambda: window.now("tick") > 60)
    window.point(*place(60, 160), "mousedown", 1)
    window.until(lambda: window.now("held"))


def throw_ball(window, place=lambda x, y: (x, y)):
    take_ball(window, place)
    moves = []
    for step in range(1, 11):
        x, y = place(60 + 14 * step, 160 - 10 * step)
        moves += ["sleep", 0.01, "mousemove", "--window", window.id, round(x), round(y)]
    window.desktop.do(*moves, "mouseup", 1)
    window.until(lambda: not window.now("held"))
    window.let_run(5)


def assert_replays(reel, window, preset, take, *flags):
    """Every state that was shown is in the trace of the take, digit for digit."""
    shown = window.out.read_text().splitlines()
    duration = window.now("time") + 0.1
    trace = reel.run("trace", preset, "--pointer", take, "--duration", duration, *flags).stdout.splitlines()
    assert shown[0] == trace[0]
    assert any(row.endswith(",1") for row in shown), "the ball was never held"
    assert not set(shown) - set(trace)


def samples(path):
    assert path.read_text().startswith("time,x,y,down\n")
    return np.loadtxt(path, delimiter=",", skiprows=1)


def press_and_release(path):
    rows = samples(path)
    press, release = np.flatnonzero(np.diff(rows[:, 3])) + 1
    return rows[press], rows[release]


# record


def test_a_throw_replays_exactly_though_the_window_is_resized(reel, launch):
    window = launch("record", reel.preset(BALL), "-o", "take.csv")
    window.point(10, 10)
    window.resize(1000, 540)
    # Three times the size, with 20 pixels to spare on each side.
    window.until(lambda: count(window.picture(), (255, 255, 255)) > 900 * 500)
    throw_ball(window, lambda x, y: (20 + 3 * x, 3 * y))
    window.resize(400, 300)
    window.let_run(10)
    window.key("Return")
    assert "springreel render preset.yaml --pointer take.csv" in window.end()
    assert_replays(reel, window, "preset.yaml", "take.csv")
    press, release = press_and_release(reel.folder / "take.csv")
    assert [*press[1:3], *release[1:3]] == [60, 160, 200, 60]
    assert window.now("x") >= 200


def test_a_drag_stays_in_the_panel_where_it_began(reel, launch):
    preset = reel.preset(BALL + "panels: [{vars: {bounce: 0.1}}, {vars: {bounce: 0.4}}]")
    window = launch("record", preset, "-o", "take.csv")
    take_ball(window, lambda x, y: (320 + x, y))
    window.point(300, 50, "mouseup", 1)
    window.until(lambda: not window.now("held"))
    window.let_run(30)
    window.key("q")
    window.end()
    assert_replays(reel, window, preset, "take.csv")
    press, release = press_and_release(reel.folder / "take.csv")
    assert [*press[1:3], *release[1:3]] == [60, 160, -20, 50]
    assert {row["panel"] for row in window.states()} == {"0", "1"}


def test_a_clip_is_trimmed_plays_out_and_can_be_rendered_again(reel, launch):
    # The preset's own recording is yet to be made, and its speed must not apply to the take.
    preset = reel.preset(BALL + "pointer: {file: later.csv, speed: 2}", "my ball.yaml")
    window = launch("record", preset, "-o", "clips/it.mp4", "--fps", 20, "--set", "bounce=0.2")
    throw_ball(window)
    window.ask_to_close()
    again = shlex.split(re.search("to render it again: springreel (.*)", window.end())[1])
    flags = ["--set", "bounce=0.2", "--set", "pointer=null"]
    assert_replays(reel, window, preset, "clips/it.csv", *flags)

    clip = reel.folder / "clips/it.mp4"
    start, length = float(again[again.index("--from") + 1]), float(probe(clip)["format"]["duration"])
    press, _ = press_and_release(reel.folder / "clips/it.csv")
    assert 0.39 <= press[0] - start <= 0.51
    rows = reel.trace(preset, "--pointer", "clips/it.csv", "--duration", start + length + 5, *flags)
    last_moved = max(row["time"] for row in rows if abs(row["x"] - rows[-1]["x"]) + abs(row["y"] - rows[-1]["y"]) > 0.5)
    assert last_moved < start + length < last_moved + 3

    first = clip.read_bytes()
    clip.unlink()
    reel.run(*again)
    assert clip.read_bytes() == first


def test_the_manuals_commands(reel, launch):
    for line in "".join(blocks("docs/window.md", "sh")).splitlines():
        arguments = shlex.split(line, comments=True)[1:]
        if arguments[0] in ("preview", "record"):
            window = launch(*arguments)
            window.point(100, 100, "click", 1)
            if arguments[0] == "record":
                window.let_run(100)
                window.point(200, 100, "click", 1)
                window.let_run(10)
            window.key("q")
            window.end()
        else:
            reel.run(*arguments)
    assert {"take.csv", "clip.csv", "clip.gif"} <= set(os.listdir())


def test_a_take_survives_an_interrupt(reel, launch):
    window = launch("record", reel.preset(BALL), "-o", "clip.gif")
    throw_ball(window)
    window.process.send_signal(signal.SIGINT)
    assert "--pointer clip.csv" in window.end(status=130)
    assert_replays(reel, window, "preset.yaml", "clip.csv")
    assert not (reel.folder / "clip.gif").exists()


def test_a_take_survives_a_killed_window(reel, launch):
    window = launch("record", reel.preset(BALL), "-o", "take.csv")
    throw_ball(window)
    window.desktop.do("windowkill", window.id)
    window.process.wait(timeout=300)
    assert_replays(reel, window, "preset.yaml", "take.csv")


def test_a_take_survives_a_failed_render(reel, launch):
    (reel.folder / "clip.csv").write_text("old")
    window = launch("record", reel.preset(BALL), "-o", "clip.gif", "--force")
    throw_ball(window)
    (reel.folder / "clip.gif").mkdir()
    window.key("Escape")
    assert "clip.gif: cannot write" in window.end(status=1)
    assert_replays(reel, window, "preset.yaml", "clip.csv")


def test_a_take_survives_a_scene_that_fails(reel, launch):
    preset = "bodies: {ball: {circle: 20, motion: [set: {x: 1 / (1 - pointer.down)}]}}"
    window = launch("record", reel.preset(preset), "-o", "take.csv")
    window.point(30, 40, "mousedown", 1)
    assert "not finite" in window.end(status=1)
    assert list(samples(reel.folder / "take.csv")[-1, 1:]) == [30, 40, 1]


def test_a_file_that_appears_during_the_take_is_kept_and_so_is_the_take(reel, desktop, launch, monkeypatch):
    monkeypatch.setitem(desktop.env, "TMPDIR", str(reel.folder))
    window = launch("record", reel.preset(BALL), "-o", "take.csv")
    throw_ball(window)
    (reel.folder / "take.csv").write_text("another's")
    window.key("Return")
    spare = re.search("the take is in (.*) instead", window.end(status=1))[1]
    assert (reel.folder / "take.csv").read_text() == "another's"
    assert_replays(reel, window, "preset.yaml", spare)


def test_starting_again_discards_the_take_and_an_empty_one_replaces_nothing(reel, launch):
    (reel.folder / "take.csv").write_text("old")
    window = launch("record", reel.preset(BALL), "-o", "take.csv", "--force")
    throw_ball(window)
    window.key("r", "Return")
    assert "no take to save" in window.end(status=1)
    assert (reel.folder / "take.csv").read_text() == "old"


@pytest.mark.parametrize(
    "preset, outputs, status, message",
    [
        (BALL, ["old.csv"], 1, "--force"),
        (BALL, ["old.gif"], 1, "old.csv is already there"),
        (BALL, ["clip.xyz"], 2, "names no format"),
        (BALL, ["old.csv/take.csv"], 1, "cannot write"),
        (BALL, ["take.csv", "old.csv/clip.gif"], 1, "cannot write"),
        (BALL, ["a.csv", "b.csv"], 2, "give one .csv"),
        (BALL, [], 2, "needs an output"),
        ("sequence: [{duration: 1}]", ["take.csv"], 1, "record one entry"),
    ],
    ids=lambda value: "preset" if ":" in str(value) else str(value),
)
def test_record_refuses_before_it_looks_for_a_display(reel, preset, outputs, status, message):
    (reel.folder / "old.csv").write_text("old")
    flags = [word for output in outputs for word in ("-o", output)]
    assert message in reel.run("record", reel.preset(preset), *flags, status=status, env=without_display()).stderr
    assert sorted(path.name for path in reel.folder.iterdir()) == ["old.csv", "preset.yaml"]
    assert (reel.folder / "old.csv").read_text() == "old"


@pytest.mark.parametrize("command", [["preview"], ["record", "-o", "take.csv"]])
def test_without_a_window_the_commands_say_so(reel, command):
    result = reel.run(*command, reel.preset(BALL), status=1, env=without_display(), timeout=300)
    assert ("there is no display" if HAS_WINDOW else "built without SDL2") in result.stderr
    assert not (reel.folder / "take.csv").exists()


# preview


def test_the_window_has_the_renderers_pixels_at_any_size(reel, launch):
    window = launch("preview", reel.preset(STILL))
    window.shows(reel.still(STILL, 0))
    window.resize(800, 450)
    window.shows(reel.still(STILL, 0, "--width", 800))
    window.key("q")
    assert re.search(r"frames at [\d.]+ fps, 800x450", window.end())


def test_a_moving_scene_leaves_nothing_behind(reel, launch):
    preset = reel.preset(BALL.replace("180]}", "180], trail: 0.3}").replace("circle:", "velocity: [9, 0]\n    circle:"))
    window = launch("preview", preset)
    window.until(lambda: len(window.states()) > 10)
    window.key("space", "Right")
    window.until(lambda: np.array_equal(window.picture(), reel.still(preset, window.now("time"))[..., :3]))


def test_transparency_is_a_chequerboard(reel, launch):
    window = launch("preview", reel.preset("canvas: {size: [320, 160], background: transparent}\n" + STILL[27:]))
    window.until(lambda: count(window.picture(), PINK))
    corner = window.picture()[:16:8, :16:8, 0]
    assert corner[0, 0] == corner[1, 1] == 255 > corner[0, 1] == corner[1, 0] > 200


def test_saves_reload_and_a_bad_one_keeps_the_last_good_scene(reel, launch):
    folder = reel.folder
    (folder / "base.yaml").write_text(STILL)
    window = launch("preview", reel.preset("extends: base.yaml\n"), "--scale", 3)
    window.until(lambda: count(window.picture(), PINK))

    (folder / "draft").write_text(STILL.replace("'#ff6699'", "teal"))
    (folder / "draft").rename(folder / "base.yaml")
    good = reel.still("preset.yaml", 0, "--scale", 3)
    assert count(good[..., :3], TEAL)
    window.shows(good)

    # The message quotes the line, with its quotes, braces and a character that no font has.
    (folder / "preset.yaml").write_text('extends: base.yaml\ntitel: "{$x} \\\\ \U0010fffd"\n')
    window.until(lambda: count(window.picture(), ERROR_RED))
    assert "preset.yaml:2:1" in window.err.read_text()
    red, green, blue = window.picture()[380, 480]
    assert green > 4 * red and blue > 4 * red, "the teal ball shows through the dimming"

    # Files that only a failed load has named are watched too.
    (folder / "preset.yaml").write_text("extends: other.yaml\n")
    window.until(lambda: "other.yaml" in window.err.read_text())
    (folder / "other.yaml").write_text("canvas: {size: [320, 180]}\nbodies: {logo: {image: logo.png}}\n")
    window.until(lambda: "logo.png" in window.err.read_text())
    for color in (PINK, TEAL):
        Image.new("RGB", (20, 20), color).save(folder / "logo.png")
        window.shows(reel.still("preset.yaml", 0, "--scale", 3))
        assert count(pixels(folder / "still.png")[..., :3], color)
    window.process.send_signal(signal.SIGINT)
    window.end(status=130)


def test_a_scene_that_fails_later_stops_there_and_says_why(reel, launch):
    preset = "duration: 5\nbodies: {ball: {circle: 9, motion: [set: {y: 300 + 1 / (20 - tick)}]}}"
    window = launch("preview", reel.preset(preset))
    window.until(lambda: count(window.picture(), ERROR_RED))
    window.key("q")
    assert window.end().count("not finite") == 1
    assert window.now("tick") < 20


def test_pause_step_scrub_restart_and_the_list_of_keys(reel, launch):
    window = launch("preview", reel.preset(GLIDE))
    window.let_run(2)
    for keys, tick in [("space r", 0), ("Right Right Right", 3), ("Left", 2), ("shift+Right", 62), ("End", 36000)]:
        window.key(*keys.split())
        window.until(lambda: window.now("tick") == tick)
    # The track runs from 14 to 306.
    window.point(160, 190, "mousedown", 1)
    window.until(lambda: window.now("tick") == 18000)
    window.point(87, 100, "mouseup", 1)
    window.until(lambda: window.now("tick") == 9000)
    scene = reel.still(GLIDE, 150)
    window.shows(scene)

    window.key("h")
    window.until(lambda: not np.array_equal(window.picture(), scene[..., :3]))
    window.key("Escape")
    window.shows(scene)

    # A reload keeps the place while it is paused.
    window.shows(reel.still(GLIDE.replace("circle: 9", "circle: 30"), 150))
    window.key("space")
    window.let_run(2)
    window.ask_to_close()
    window.end()
