"""The benchmarks, as Markdown: bench.py BUILD [SECTION...]. RUNS sets how many runs the best is taken of."""
import json
import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True

import numpy as np
from measure import RUNS, best, kilobytes, once, printed_number, psnr, table
from PIL import Image

HERE = Path(__file__).resolve().parent
BUILD = Path(sys.argv[1]).resolve()
PROGRAM, TOOLS = BUILD / "src/cli/springreel", BUILD / "tests/bench"
X264 = "-pix_fmt yuv420p -preset veryfast -crf 18"
PALETTE = "-lavfi 'split[a][b];[a]palettegen=stats_mode=diff[p];[b][p]paletteuse=dither=none:diff_mode=rectangle'"


def scene(name):
    return HERE / "scenes" / f"{name}.yaml" if (HERE / "scenes" / f"{name}.yaml").exists() else name


def render(name, output, *flags):
    return [PROGRAM, "render", scene(name), "-q", "-o", output, *flags]


def baseline(arguments, size, fps, settings, output):
    program = shlex.quote(str(TOOLS / "baseline"))
    return f"{program} {arguments} | ffmpeg -v error -y -f rawvideo -pix_fmt bgr0 -s {size} -r {fps} -i - {settings} {output}"


def quality(name, output, fps, settings, rival):
    """Our PSNR, then that of a file `rival` that ffmpeg makes from our own stills with these settings."""
    once(render(name, "stills/"))
    once(f"ffmpeg -v error -y -framerate {fps} -i stills/frame-%05d.png {settings} {rival}")
    return [f"{psnr(path, 'stills', fps):.1f} dB" for path in (output, rival)]


def headline():
    row = table("Against the baseline", "Scene", "Baseline", "springreel", "Speed", "Size", "Against the baseline's", "PSNR", "With its settings", "Memory", "CPU / wall")
    for name, size, fps, settings, extension in [
        ("ball", "1920x1080", 60, X264, "mp4"), ("crowd", "1920x1080", 60, X264, "mp4"), ("preview", "640x360", 50, PALETTE, "gif"),
    ]:
        mine, other = f"ours.{extension}", f"theirs.{extension}"
        ours, theirs = best(render(name, mine), baseline(name, size, fps, settings, other))
        if extension == "gif":
            once(["gifsicle", "-O3", "--batch", other])
        row(f"{name}, {extension.upper()}", f"{theirs.wall:.2f} s", f"{ours.wall:.2f} s", f"**{theirs.wall / ours.wall:.1f}x**", f"{kilobytes(mine):,.0f} KB",
            f"{kilobytes(mine) / kilobytes(other):.2f}x", *quality(name, mine, fps, settings, f"rival.{extension}"), f"{ours.megabytes:.0f} MB", f"{ours.cpu / ours.wall:.2f}")

    batch = [PROGRAM, "batch", scene("clips"), "-q", "-o", "batch"]
    one_clip = baseline("clip {}", "640x360", 60, X264, "theirs-{}.mp4")
    ours, theirs = best([*batch, "--force"], f"seq 0 99 | parallel {shlex.quote(one_clip)}", runs=min(RUNS, 2))
    (again,) = best(batch)
    mine, other = (sum(map(kilobytes, Path().glob(pattern))) for pattern in ("batch/*.mp4", "theirs-*.mp4"))
    row("100 clips, MP4", f"{theirs.wall:.2f} s", f"{ours.wall:.2f} s", f"**{theirs.wall / ours.wall:.1f}x**", f"{mine:,.0f} KB",
        f"{mine / other:.2f}x", "", "", f"{ours.megabytes:.0f} MB", f"{ours.cpu / ours.wall:.2f}")
    row("the same, unchanged", "", f"{again.wall:.2f} s", f"{again.wall / ours.wall:.1%} of the time", "", "", "", "", f"{again.megabytes:.0f} MB", "")


def gifs():
    row = table("Harder GIFs, against FFmpeg's palette filters on our own stills", "Scene", "Time", "Size", "Against FFmpeg's", "PSNR", "FFmpeg's PSNR")
    for name in ("preview-dark", "preview-colours"):
        (ours,) = best(render(name, "ours.gif"))
        decibels = quality(name, "ours.gif", 50, PALETTE, "theirs.gif")
        once(["gifsicle", "-O3", "--batch", "theirs.gif"])
        row(name, f"{ours.wall:.2f} s", f"{kilobytes('ours.gif'):,.0f} KB", f"{kilobytes('ours.gif') / kilobytes('theirs.gif'):.2f}x", *decibels)


def others():
    row = table("Other routes to the ball scene", "Route", "Time", "Size", "springreel's speed")
    (ours,) = best(render("ball", "ours.mp4"))
    row("springreel", f"{ours.wall:.2f} s", f"{kilobytes('ours.mp4'):.0f} KB", "")
    for name, program, command, output in [
        ("Manim", "manim", ["manim", "render", "--disable_caching", "--progress_bar", "none", "--media_dir", "manim", "-o", Path("manim.mp4").resolve(), HERE / "ball_manim.py"], "manim.mp4"),
        ("Headless Chromium into ffmpeg", "chromium", [sys.executable, HERE / "ball_chromium.py", "chromium.mp4"], "chromium.mp4"),
    ]:
        if not shutil.which(program):
            row(name, f"{program} is not on the PATH", "", "")
            continue
        theirs = once(command)
        row(name, f"{theirs.wall:.1f} s", f"{kilobytes(output):.0f} KB", f"{theirs.wall / ours.wall:.0f}x")


def picture():
    ys, xs = np.mgrid[:512, :512]
    Image.fromarray(np.dstack([xs // 2, ys // 2, (xs ^ ys) & 255, 255 * (np.hypot(xs - 256, ys - 256) < 250)]).astype(np.uint8)).save("picture.png")
    return f"picture={Path('picture.png').resolve()}"


def floors(title, cases):
    row = table(title, "Case", "Width", "Time", "Floor", "Time / floor", "Memory", "Size", "Player, a frame")
    (start,) = best([PROGRAM, "--version"], runs=9)
    for name, output, width, *settings in cases:
        arguments = [scene(name), output, width, *settings]
        command = render(name, output, "--width", width, *(word for setting in settings for word in ("--set", setting)))
        rounds = [(once(command), printed_number([TOOLS / "floor", *arguments])) for _ in range(min(RUNS, 2))]
        ours, floor = min((cost for cost, _ in rounds), key=lambda cost: cost.wall), start.wall + min(floor for _, floor in rounds)
        size = sum(map(kilobytes, Path(output).iterdir())) if output.endswith("/") else kilobytes(output)
        player = f"{printed_number([TOOLS / 'player', *arguments]):.2f} ms" if output.endswith("mp4") else ""
        row(f"{name}, {output.split('.')[-1]}", width, f"{ours.wall:.2f} s", f"{floor:.2f} s", f"{ours.wall / floor:.2f}", f"{ours.megabytes:.0f} MB", f"{size:,.0f} KB", player)


def scenes():
    cases = [("ball", "a.mp4", 640), ("ball", "a.mp4", 1920), ("ball", "a.mp4", 3840, "duration=3")]
    cases += [(name, "a.mp4", 1920) for name in ("crowd", "collide", "long-trail", "translucent", "shapes", "text", "overlays", "panels", "lesson")]
    cases += [("images", "a.mp4", 1920, picture())]
    cases += [(name, "a.mp4", width, "duration=2") for name in ("overlays", "translucent") for width in (640, 3840)]
    floors("Scenes", cases)


def formats():
    outputs = ("a.gif", "a.webp", "a.apng", "a.webm", "a.mov", "pngs/")
    floors("Formats, 2 s at 640 px and 1 s at 1920 px", [("overlays", output, width, f"duration={seconds}") for output in outputs for width, seconds in ((640, 2), (1920, 1))])


def commands():
    samples = np.arange(1_000_000)
    rows = list(zip((samples * 0.004).round(3).tolist(), (320 + 300 * np.sin(samples / 99)).round(2).tolist(), (samples % 360).tolist(), (samples // 500 % 2).tolist()))
    Path("million.csv").write_text("time,x,y,down\n" + "".join("%s,%s,%s,%s\n" % sample for sample in rows))
    events = ({"type": "pointermove", "timeStamp": round(t * 1000), "clientX": x, "clientY": y, "buttons": down} for t, x, y, down in rows)
    Path("million.jsonl").write_text("".join(json.dumps(event) + "\n" for event in events))

    row = table("Commands", "Command", "Time", "Beyond `--version`", "Memory")
    preview, curves = scene("preview"), ["lerp(0.05)", "spring(k=0.02, friction=0.95)"]
    for label, runs, arguments in [
        ("`check`", 15, ["check", preview]),
        ("`trace`", 15, ["trace", preview]),
        ("PNG still, 360p", 15, ["render", preview, "--at", 3, "-o", "a.png"]),
        ("PNG still, 1080p", 15, ["render", scene("ball"), "--at", 3, "-o", "a.png"]),
        ("PNG still, 4K", 5, ["render", scene("ball"), "--at", 3, "--width", 3840, "-o", "a.png"]),
        ("SVG still", 15, ["render", preview, "--at", 3, "-o", "a.svg"]),
        ("PDF still", 15, ["render", preview, "--at", 3, "-o", "a.pdf"]),
        ("PNG still at the end of ten minutes, 1080p", 5, ["render", scene("ball"), "--duration", 600, "-o", "a.png"]),
        ("PNG still with every overlay, 1080p", 5, ["render", scene("overlays"), "-o", "a.png"]),
        ("The lesson's subtitles", 3, ["render", "lesson", "-o", "a.srt"]),
        ("`list`", 15, ["list"]),
        ("`schema`", 15, ["schema"]),
        ("`new`", 15, ["new", "fresh", "--force"]),
        ("`compare --json`", 15, ["compare", *curves, "--json"]),
        ("`compare`, GIF", 3, ["compare", *curves, "-o", "a.gif"]),
        ("`compare`, 1080p MP4", 3, ["compare", *curves, "-o", "a.mp4"]),
        ("`trace` of 2,000 bodies, 2 s", 3, ["trace", scene("crowd")]),
        ("Loading a million samples, CSV", 3, ["check", preview, "--pointer", "million.csv"]),
        ("Loading a million samples, JSON Lines", 3, ["check", preview, "--pointer", "million.jsonl"]),
        ("`pointer` on a million samples", 3, ["pointer", "million.csv"]),
    ]:
        ours, start = best([PROGRAM, *arguments], [PROGRAM, "--version"], runs=runs)
        row(label, f"{ours.wall * 1000:,.0f} ms", f"{(ours.wall - start.wall) * 1000:,.0f} ms", f"{ours.megabytes:.0f} MB")


def growth():
    row = table("Growth", "Ten times the", "From", "To", "Time", "Memory")
    for label, name, output, setting, small, flags in [
        ("bodies: 1,000 to 10,000", "crowd", "a.mp4", "count", 1000, ["--duration", 1]),
        ("bodies: 10,000 to 100,000", "crowd", "a.mp4", "count", 10000, ["--duration", 0.5]),
        ("colliding bodies: 1,000 to 10,000", "collide", "a.mp4", "count", 1000, ["--duration", 1]),
        ("colliding bodies: 10,000 to 100,000", "collide", "a.mp4", "count", 10000, ["--duration", 0.5]),
        ("length of an MP4: 10 to 100 s", "ball", "a.mp4", "duration", 10, ["--width", 1280]),
        ("length of a GIF: 10 to 100 s", "preview", "a.gif", "duration", 10, []),
    ]:
        a, b = best(*(render(name, output, *flags, "--set", f"{setting}={amount}") for amount in (small, 10 * small)), runs=min(RUNS, 2))
        row(label, f"{a.wall:.2f} s, {a.megabytes:.0f} MB", f"{b.wall:.2f} s, {b.megabytes:.0f} MB", f"{b.wall / a.wall:.1f}x", f"{b.megabytes / a.megabytes:.2f}x")


def threads():
    row = table("Threads", "Scene", "`-j 1`", f"`-j {os.cpu_count()}`", "Serial share", "Predicted for 16 cores, against 1")
    for name in ("ball", "crowd", "overlays"):
        one, all_cores = best(render(name, "a.mp4", "-j", 1), render(name, "a.mp4"), runs=min(RUNS, 2))
        share = printed_number([TOOLS / "serial", scene(name), "a.mp4", 0])
        row(name, f"{one.wall:.2f} s", f"{all_cores.wall:.2f} s", f"{share:.0%}", f"at most {1 / max(share, 1 / 16):.1f}x")


def window():
    row = table("The window, on Xvfb, for 10 s", "Scene", "What `preview` reports")
    for name in ("ball", "overlays"):
        preview = shlex.join([str(PROGRAM), "preview", str(scene(name)), "--width", "1280"])
        command = f"xvfb-run -a -s '-screen 0 1600x900x24' timeout -s INT 10 {preview} 2>&1 | grep '^preview:' || true"
        row(name, once(command, keeps_output=True).printed.removeprefix("preview:").strip())


SECTIONS = {section.__name__: section for section in (headline, gifs, others, scenes, formats, commands, growth, threads, window)}

if not set(sys.argv[2:]) <= set(SECTIONS):
    raise SystemExit(f"the sections are: {' '.join(SECTIONS)}")
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for chosen in sys.argv[2:] or SECTIONS:
        SECTIONS[chosen]()
