"""What a browser puts on the screen for each format."""
import numpy as np
import pytest
from browser import browser  # noqa: F401

# None is a strong blue: without a GPU, Chromium rounds the weight of Cb from 2.11 down to 2, in any video.
PAGE, PAPER, BALL, BAR = (0, 200, 0), (250, 240, 220), (255, 102, 153), (30, 170, 130)
SCENE = """
canvas: {size: [320, 180], background: $paper}
duration: 2
vars: {paper: "rgb(250, 240, 220)"}
bodies:
  ball: {circle: 30, at: [40, 50], velocity: [2, 0], color: "rgb(255, 102, 153)"}
  bar: {rect: [100, 50], at: [70, 140], color: "rgb(30, 170, 130)"}
  veil: {rect: [100, 50], at: [250, 140], color: white, opacity: 0.5}
"""


def show(reel, browser, name, *flags):
    reel.render(SCENE, name, *flags)
    is_video = name.endswith(("mp4", "webm"))
    tag = f'<video src="{name}" autoplay muted loop></video>' if is_video else f'<img src="{name}">'
    page = reel.folder / "page.html"
    page.write_text(f'<!doctype html><body style="margin: 0; background: rgb{PAGE}">{tag}')
    browser.open(page, 320, 180)
    return 4 if is_video else 0


def distance(shot, color):
    return np.abs(shot[..., :3] - color).max(axis=-1)


def moving_shots(browser):
    """Screenshots with the ball in three different places, by its x."""
    shots = {}

    def has_enough():
        shot = browser.screenshot()
        columns = np.flatnonzero(distance(shot[50], BALL) < 30)
        if len(columns) > 50:
            shots[round(columns.mean() / 10) * 10] = shot
        return len(shots) == 3

    browser.until(has_enough)
    return shots


@pytest.mark.parametrize("extension", ["mp4", "webm", "gif", "webp", "apng"])
def test_plays_in_the_right_colours(reel, browser, extension):
    tolerance = show(reel, browser, f"clip.{extension}")
    for x, shot in moving_shots(browser).items():
        assert distance(shot[50, x], BALL) <= tolerance
        assert distance(shot[140, 70], BAR) <= tolerance
        assert distance(shot[100, 160], PAPER) <= tolerance


@pytest.mark.parametrize("extension", ["webm", "gif", "webp", "apng"])
def test_the_page_shows_through(reel, browser, extension):
    tolerance = show(reel, browser, f"clip.{extension}", "--set", "paper=transparent")
    for x, shot in moving_shots(browser).items():
        assert distance(shot[50, x], BALL) <= tolerance
        # That includes wherever the ball has been.
        assert distance(shot[50, np.abs(np.arange(320) - x) > 48], PAGE).max() <= tolerance
        if extension != "gif":
            assert distance(shot[140, 250], (np.array(PAGE) + 255) / 2) <= tolerance + 1
