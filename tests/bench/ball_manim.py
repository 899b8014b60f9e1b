"""The ball scene in Manim, with its trail as fading copies."""
from manim import Circle, Scene, config

config.pixel_width, config.pixel_height, config.frame_rate = 1920, 1080, 60
config.background_color = "#ffffff"
UNIT, GHOSTS = config.frame_width / 1920, 18


def path():
    position, velocity = [200, 200], [14, 2]
    while True:
        yield (position[0] - 960) * UNIT, (540 - position[1]) * UNIT, 0
        velocity[1] += 0.5
        for axis, size in enumerate((1920, 1080)):
            position[axis] += velocity[axis]
            if not 60 <= position[axis] <= size - 60:
                position[axis] = min(max(position[axis], 60), size - 60)
                velocity[axis] *= -0.97


class Ball(Scene):
    def construct(self):
        places = path()
        start = next(places)
        copies = [Circle(60 * UNIT, stroke_width=0).set_fill("#ff6699", 0.7**age).move_to(start) for age in reversed(range(GHOSTS))]

        def tick(_, dt):
            for older, newer in zip(copies, copies[1:]):
                older.move_to(newer)
            copies[-1].move_to(next(places))

        copies[0].add_updater(tick)
        self.add(*copies)
        self.wait(10)
