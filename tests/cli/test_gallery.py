"""A batch's index.html, in a browser."""
import json

from browser import browser  # noqa: F401

SCENE = {
    "canvas": {"size": [64, 36]},
    "duration": 3,
    "output": {"fps": 20},
    "bodies": {"ball": {"circle": 6, "at": [6, 18], "velocity": [0.3, 0]}},
}
VIDEOS = "[...document.querySelectorAll('video')]"


def open_gallery(reel, browser, sweep, *flags, status=0, **changes):
    reel.run("batch", reel.preset({**SCENE, "sweep": sweep, **changes}), *flags, status=status)
    browser.open(reel.folder / "out/index.html")


def texts(browser, selector):
    return browser.evaluate(f"[...document.querySelectorAll({selector!r})].map(each => each.textContent)")


def press(browser, label):
    browser.evaluate(f"[...document.querySelectorAll('button')].find(b => b.textContent == {json.dumps(label)}).click()")


def test_clips_play_in_step(reel, browser):
    open_gallery(reel, browser, {"n": [1, 2, 3, 4]})
    browser.until(f"{VIDEOS}.length == 4 && {VIDEOS}.every(v => v.currentTime > 0.3)")
    # One that falls out of step is brought back.
    browser.evaluate(f"{VIDEOS}[0].currentTime += 1.5")
    times = f"{VIDEOS}.map(v => v.currentTime)"
    browser.until(f"{VIDEOS}.every(v => !v.paused && v.currentTime > 1) && Math.max(...{times}) - Math.min(...{times}) < 0.05")
    browser.until(f"{VIDEOS}.every(v => v.currentTime < 1)")
    assert all(each["request"]["url"].startswith(("file:", "data:")) for each in browser.seen("Network.requestWillBeSent"))


def test_the_slider_stops_every_clip_at_one_time(reel, browser):
    open_gallery(reel, browser, {"length": [1, 2.5, 3]}, duration="$length")
    browser.evaluate("seek.value = 2; seek.dispatchEvent(new Event('input'))")
    browser.until(f"{VIDEOS}.map(v => v.paused && Math.floor(v.currentTime * 20)).join() == '19,40,40'")
    press(browser, "Play")
    browser.until(f"!{VIDEOS}[2].paused")


def test_filters(reel, browser):
    open_gallery(reel, browser, {"k": [1, 2, 3], "theme": {"light": {}, "dark": {}}})
    for label, values in [("dark", "1 dark 2 dark 3 dark"), ("2", "2 dark"), ("3", "2 dark 3 dark"),
                          ("dark", "2 light 2 dark 3 light 3 dark")]:
        press(browser, label)
        browser.until(lambda: texts(browser, "dd") == values.split())
    assert texts(browser, "#count") == ["4 of 6 clips"]
    assert browser.evaluate("location.hash") == "#k=2&k=3"


def test_labels_and_names_stay_text(reel, browser):
    labels = ["</script><b>bold</b>", "<!-- a & b", '"q" \'r\' \\', "弹簧", "@CLIPS@"]
    title = "<i>100% & more</i>"
    preset = reel.preset({**SCENE, "title": title, "sweep": {"constructor": labels}}, "a:b #1?%20<u>.json")
    reel.run("batch", preset)
    browser.open(reel.folder / "out/index.html")
    assert texts(browser, "dd") == texts(browser, ".filter button") == labels
    assert texts(browser, "h1") == [title] and not texts(browser, "b, i, u")
    browser.until(f"{VIDEOS}.filter(v => v.videoWidth == 64).length == {len(labels)}")
    press(browser, labels[1])
    browser.until(lambda: texts(browser, "dd") == labels[1:2])


def test_only_clips_in_view_are_loaded(reel, browser):
    open_gallery(reel, browser, {"n": {"from": 1, "to": 300}}, "--duration", "0.1")
    browser.until(f"scrollTo(0, 1e6), {VIDEOS}.some(v => v.src.endsWith('-300.mp4') && v.videoWidth)")
    assert len(texts(browser, "figure")) == 300 and len(texts(browser, "video")) < 30
    browser.evaluate("menu = document.querySelector('.filter select'); menu.value = '217'; menu.onchange()")
    browser.until(lambda: texts(browser, "dd") == ["217"])


def test_failures_and_animated_images(reel, browser):
    open_gallery(reel, browser, {"length": [1, "never"]}, "--format", "gif", duration="$length", status=1)
    browser.until("document.querySelector('img')?.naturalWidth == 64")
    assert "never" in texts(browser, ".failed pre")[0]
    assert texts(browser, "#count") == ["2 clips, 1 failed"]


def test_dark_and_narrow(reel, browser):
    open_gallery(reel, browser, {"curve": ["a very long label " * 9, "b" * 150]})
    assert browser.screenshot()[2, 2, :3].min() > 230
    browser.open(reel.folder / "out/index.html", 340, 640, "dark")
    assert browser.screenshot()[2, 2, :3].max() < 40
    assert browser.evaluate("document.documentElement.scrollWidth") == 340
