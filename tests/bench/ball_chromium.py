"""The ball scene on a canvas in headless Chromium, a screenshot a frame, piped to ffmpeg: ball_chromium.py OUTPUT."""
import base64
import json
import os
import subprocess
import sys
import tempfile

SCENE = """
document.body.style.margin = 0;
document.body.innerHTML = '<canvas width=1920 height=1080 style="display:block"></canvas>';
const pen = document.querySelector('canvas').getContext('2d'), p = [200, 200], v = [14, 2];
function tick() {
    pen.fillStyle = 'rgba(255,255,255,0.3)'; pen.fillRect(0, 0, 1920, 1080);
    pen.fillStyle = '#ff6699'; pen.beginPath(); pen.arc(p[0], p[1], 60, 0, 2 * Math.PI); pen.fill();
    v[1] += 0.5;
    [1920, 1080].forEach((size, i) => {
        p[i] += v[i];
        if (p[i] < 60 || p[i] > size - 60) { p[i] = Math.min(Math.max(p[i], 60), size - 60); v[i] *= -0.97; }
    });
}
"""
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update
    --disable-sync --hide-scrollbars --remote-debugging-pipe""".split() + ["--no-sandbox"] * (os.geteuid() == 0)


def ask(method, session=None, **params):
    browser.stdin.write(json.dumps({"id": 1, "method": method, "params": params, **(session or {})}).encode() + b"\0")
    browser.stdin.flush()
    return next(message for message in messages if "id" in message)["result"]


def read_messages():
    pending = b""
    while block := browser.stdout.read1(1 << 20):
        *whole, pending = (pending + block).split(b"\0")
        yield from map(json.loads, whole)


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
    # Chromium reads its commands from descriptor 3, and answers on 4.
    launch = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "-", *FLAGS, f"--user-data-dir={profile}"]
    browser = subprocess.Popen(launch, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    messages = read_messages()
    page = ask("Target.attachToTarget", flatten=True, **ask("Target.createTarget", url="about:blank"))
    ask("Emulation.setDeviceMetricsOverride", page, width=1920, height=1080, deviceScaleFactor=1, mobile=False)
    ask("Runtime.evaluate", page, expression=SCENE)
    encode = "ffmpeg -v error -y -f image2pipe -framerate 60 -i - -pix_fmt yuv420p -preset veryfast -crf 18".split()
    with subprocess.Popen([*encode, sys.argv[1]], stdin=subprocess.PIPE) as ffmpeg:
        for _ in range(600):
            ask("Runtime.evaluate", page, expression="tick()")
            ffmpeg.stdin.write(base64.b64decode(ask("Page.captureScreenshot", page, optimizeForSpeed=True)["data"]))
    browser.terminate()
    browser.wait()
