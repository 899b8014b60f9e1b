"""What a preset's text means: syntax, variables, extends, formulas, colours and texts."""
import colorsys
import json
import math
import operator
import random

import pytest
from PIL import Image, ImageColor


def start(reel, preset, *flags):
    """State 0, by body."""
    return {row["body"]: row for row in reel.trace(preset, "--duration", 0.001, *flags) if row["tick"] == 0}


def radii(reel, preset, *flags):
    return [row["radius"] for row in reel.trace(preset, *flags) if row["tick"] == 0]


def rgb(row):
    return row["red"], row["green"], row["blue"]


# Syntax

FALL = {"duration": 0.2, "title": "😀", "bodies": {"a": {"at": [1.5, "2 * 3"], "motion": ["grab", {"gravity": 1e-1}]}}}


@pytest.mark.parametrize(
    "name, text",
    [
        ("a.yaml", "duration: 200ms\nbodies:\n  a:\n    at: [1.5, 2 * 3]\n    motion:\n    - grab:\n    - gravity: .1\n"),
        ("a.yml", "\ufeff---\r\nduration: '0.2'\r\nbodies: {a: {at: [1.5, 6], motion: [grab, gravity: 0.1]}} # (\r\n...\r\n"),
        ("a.yaml", "vars: {b: &b {at: [0, 0], motion: {gravity: 0.1}}}\nduration: 0.2\nbodies: {a: {<<: *b, at: [1.5, 6]}}"),
        ("a.JSON", "\ufeff\t" + json.dumps({"$schema": "x", "audio": None, **FALL}, indent="\t") + "\t\n"),
    ],
)
def test_spellings_of_one_preset(reel, name, text):
    rows = reel.trace(reel.preset(text, name))
    assert rows == reel.trace(FALL) and rows[-1]["y"] == pytest.approx(6 + 0.1 * 12 * 13 / 2)


def test_an_empty_file_is_an_empty_scene(reel):
    still = reel.still(reel.preset("# nothing\n", "empty.yaml"), 0)
    assert still.shape == (360, 640, 4) and (still == 255).all()


def test_parentheses_hold_their_commas_in_brackets(reel):
    flow = """
duration: 0.2
bodies:
  a: {at: [max(3, min(9, 7)), clamp(50, 0,
      20)], color: rgb(1, 2, 3), motion: [{animate: {to: [90, 0], curve: spring(k=0.02, friction=0.95)}}]}
  b: {motion: [{animate: {to: [0, 0], curve: motion({type: "spring", stiffness: 300, damping: 20})}}]}
"""
    curves = "spring(k=0.02, friction=0.95)", "spring(stiffness=300, damping=20)"
    a = {"at": [7, 20], "color": "#010203", "motion": [{"animate": {"to": [90, 0], "curve": curves[0]}}]}
    b = {"motion": [{"animate": {"to": [0, 0], "curve": curves[1]}}]}
    assert reel.trace(flow) == reel.trace({"duration": 0.2, "bodies": {"a": a, "b": b}})


# Variables

BALL = "duration: 0.1\nbodies: {a: {circle: $r}}\n"


def test_precedence(reel):
    preset = BALL + "vars: {r: 1}\nsweep: {r: [2, 3]}\npanels: [{}, {vars: {r: 5}}]"
    assert radii(reel, preset) == [1, 5]
    assert radii(reel, preset, "--set", "r=7", "--set", "r=4") == [4, 5]
    assert radii(reel, BALL + "sweep: {r: [2, 3]}") == [2]


def test_a_labelled_set_travels_together(reel):
    preset = BALL + "sweep: {look: {small: {r: 1}, large: {r: 9}}}"
    assert radii(reel, preset, "--set", "look=large") == [9]
    assert radii(reel, preset, "--set", "look=large", "--set", "r=4") == [4]
    assert "did you mean 'large'?" in reel.refusal(preset, "--set", "look=lrage")


def test_entries_inherit_variables_that_they_do_not_set(reel):
    entry = "{duration: 0.1, bodies: {a: {circle: $r}}"
    preset = f"vars: {{r: 1}}\nsequence: [{entry}}}, {entry}, vars: {{r: 2}}}}]"
    assert radii(reel, preset) == [1, 2]
    assert radii(reel, preset, "--set", "r=3") == [3, 3]


def test_a_variable_is_one_value_in_a_formula(reel):
    assert start(reel, "vars: {a: 1 + 2, b: -$a, c: $b}\nbodies: {p: {at: [$a * 2, $c ^ 2]}}")["p"].items() >= {
        "x": 6, "y": 9}.items()


def test_a_whole_variable_may_be_anything(reel):
    preset = "vars: {spot: [3, $y], y: 4, body: {at: $spot}, one: {vars: {y: 5}}}\nbodies: {a: $body}\npanels: [$one]"
    assert start(reel, preset)["a"].items() >= {"x": 3, "y": 5}.items()


def test_lists_are_spliced(reel):
    spliced = """
vars: {fall: [{gravity: 1}, $drag], drag: [{friction: 0.5}], none: [], tap: [press, {wait: 0.1}], marks: [grid, cursor]}
duration: 0.3
pointer: {script: [$tap, {move: {to: [9, 9], in: 0.1}}, release]}
bodies: {a: {motion: [grab, $fall, $none, move]}}
show: [$marks, $none]
"""
    plain = """
duration: 0.3
pointer: {script: [press, {wait: 0.1}, {move: {to: [9, 9], in: 0.1}}, release]}
bodies: {a: {motion: [grab, {gravity: 1}, {friction: 0.5}, move]}}
show: [grid, cursor]
"""
    assert reel.trace(spliced) == reel.trace(plain)
    assert (reel.still(spliced, 0.1) == reel.still(plain, 0.1)).all()


SETTABLE = "vars: {ink: red}\nbodies: {ball: {circle: 5, color: $ink, velocity: [0, 0], motion: [{gravity: 1}]}}"


@pytest.mark.parametrize(
    "assignment, expected",
    [
        ("ink=#0000ff", {"red": 0, "blue": 255}),
        ("vars.ink=rgb(1, 2, 3)", {"green": 2}),
        ("canvas.size=[360,640]", {"x": 180, "y": 321}),
        ("bodies.ball.motion.0.gravity=3", {"vy": 3}),
        ("bodies.ball.velocity.0=2", {"vx": 2, "vy": 1}),
        ("bodies.ball.rect=[4, 4]", {"radius": 0}),
        ("bodies.ball.motion=null", {"vy": 0}),
        ("bodies.other={circle: 7}", {"body": "other", "radius": 7}),
    ],
)
def test_set(reel, assignment, expected):
    assert reel.trace(SETTABLE, "--duration", 1 / 60, "--set", assignment)[-1].items() >= expected.items()


@pytest.mark.parametrize(
    "assignment, expected",
    [
        ("inc=1", "did you mean 'ink'?"),
        ("canvas.sise=[1,1]", "did you mean 'size'?"),
        ("bodies.bal.circle=1", "did you mean 'ball'?"),
        ("bodies.ball.motion.1.gravity=1", "count its entries from 0"),
        ("ink={a:1}", "write: {a: 1}"),
        ("extends=throw", "cannot be set"),
        ("sequence=[throw]", "is a mapping"),
        ("sequence=[{extends: throw}]", "cannot come from --set"),
    ],
)
def test_set_refuses(reel, assignment, expected):
    message = reel.refusal(SETTABLE, "--set", assignment)
    assert message.startswith("--set ") and expected in message


# extends

BASE = """
vars: {r: 1, x: 2}
duration: 0.1
output: {name: base-clip, scale: 0.5}
pointer: {script: [click]}
bodies:
  a: {circle: $r, at: [$x, 3], motion: [{gravity: 1}, {friction: 0.5}]}
  b: {circle: 4, angle: 30}
  c: {}
"""


def test_extends_merges_replaces_and_deletes(reel):
    reel.preset(BASE, "base.yaml")
    child = "extends: base.yaml\nvars: {r: 8}\nbodies: {d: {}, c: null, b: {angle: null}, a: {motion: [{gravity: 2}]}}"
    a, b, d = (row for row in reel.trace(child) if row["tick"] == 1)
    assert (a["body"], a["radius"], a["x"], a["vy"]) == ("a", 8, 2, 2)
    assert (b["body"], b["radius"], b["angle"], d["body"]) == ("b", 4, 0, "d")


def test_alternatives_displace_each_other(reel):
    reel.preset(BASE, "base.yaml")
    reel.preset("time,x,y,down\n0,7,8,0\n", "take.csv")
    child = "extends: base.yaml\noutput: {width: 64}\npointer: {file: take.csv}\nbodies: {b: {rect: [2, 2], at: pointer}}"
    assert start(reel, child)["b"].items() >= {"radius": 0, "x": 7}.items()
    assert reel.still(child, 0).shape == (36, 64, 4)


def test_paths_start_from_the_file_that_names_them(reel):
    reel.preset("time,x,y,down\n0,7,8,0\n", "lib/deep/take.csv")
    reel.preset({"pointer": {"file": "take.csv"}, "bodies": {"a": {"image": "$art", "at": "pointer"}}}, None)
    (reel.folder / "preset.json").rename("lib/deep/base.json")
    reel.preset("extends: deep/base.json\nvars: {art: dot.png}", "lib/middle.yaml")
    Image.new("RGB", (4, 4), "blue").save("lib/dot.png")
    assert list(reel.still(reel.preset("extends: ../lib/middle.yaml", "work/top.yaml"), 0)[8, 7]) == [0, 0, 255, 255]


def test_the_name_is_never_inherited(reel):
    reel.run("render", reel.preset(BASE, "base.yaml"), "--at", 0)
    reel.run("render", reel.preset("extends: base.yaml", "child.yaml"), "--at", 0)
    reel.run("render", reel.preset("extends: base.yaml\noutput: {name: 'r{$r}'}"), "--at", 0)
    assert sorted(path.name for path in (reel.folder / "out").iterdir()) == ["base-clip.png", "child.png", "r1.png"]


def test_a_shipped_preset_can_be_extended(reel):
    assert start(reel, "extends: throw\nbodies: {ball: {circle: 3}}")["ball"]["radius"] == 3


@pytest.mark.parametrize("back", ["extends: one.yaml", "extends: ./sub/../two.yaml", "sequence: [one.yaml]"])
def test_a_cycle_of_files_is_refused(reel, back):
    (reel.folder / "sub").mkdir()
    reel.preset(back, "two.yaml")
    message = reel.refusal(reel.preset("extends: two.yaml", "one.yaml"))
    assert message.startswith("two.yaml:1:") and "cycle" in message


# Formulas

OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM = range(9)
INFIXES = {
    "or": (OR, lambda a, b: bool(a or b)), "and": (AND, lambda a, b: bool(a and b)),
    "<": (COMPARISON, operator.lt), "<=": (COMPARISON, operator.le), ">": (COMPARISON, operator.gt),
    ">=": (COMPARISON, operator.ge), "==": (COMPARISON, operator.eq), "!=": (COMPARISON, operator.ne),
    "+": (SUM, operator.add), "-": (SUM, operator.sub), "*": (PRODUCT, operator.mul),
    "/": (PRODUCT, operator.truediv), "%": (PRODUCT, math.fmod), "^": (POWER, math.pow),
}
FUNCTIONS = {
    "if": (3, lambda c, a, b: a if c else b), "clamp": (3, lambda x, a, b: a if x < a else min(x, b)),
    "lerp": (3, lambda a, b, t: a + (b - a) * t), "min": (3, min), "max": (2, max), "abs": (1, abs),
    "floor": (1, math.floor), "ceil": (1, math.ceil), "round": (1, lambda x: math.floor(x + 0.5)),
    "sqrt": (1, math.sqrt), "hypot": (2, math.hypot), "exp": (1, math.exp), "log": (1, math.log),
    "sin": (1, math.sin), "cos": (1, math.cos), "tan": (1, math.tan), "deg": (1, lambda x: x * 180 / math.pi),
    "rad": (1, lambda x: x * math.pi / 180), "sign": (1, lambda x: (x > 0) - (x < 0)),
    "atan2": (2, lambda y, x: math.atan2(y, x) if y else 1 / 0),  # Python's floor loses the sign of a zero.
}
# `angle` is live, so both folding and the evaluator are compared.
ATOMS = {"0": 0, "2": 2, "3": 3, ".5": 0.5, "1.25e1": 12.5, "pi": math.pi, "width": 640, "$v": -1.5, "angle": 7, "true": 1}


def formula(chance, depth):
    """(text, value, level), with only the parentheses that precedence needs."""

    def operand(least):
        text, value, level = formula(chance, depth - 1)
        return (text if level >= least else f"({text})"), value

    kind = chance.random() if depth else 1
    if kind < 0.55:
        symbol, (level, apply) = chance.choice(list(INFIXES.items()))
        left, a = operand(level + (level in (COMPARISON, POWER)))
        right, b = operand(SIGN if level == POWER else level + 1)
        gap = " " if symbol.isalpha() else chance.choice(["", " "])
        return gap.join([left, symbol, right]), float(apply(a, b)), level
    if kind < 0.7:
        symbol, level, apply = chance.choice([("-", SIGN, operator.neg), ("not ", NOT, operator.not_)])
        text, value = operand(level)
        return symbol + text, float(apply(value)), level
    if kind < 0.9:
        name, (count, apply) = chance.choice(list(FUNCTIONS.items()))
        texts, values = zip(*(operand(OR) for _ in range(count)))
        return f"{name}({', '.join(texts)})", float(apply(*values)), ATOM
    text, value = chance.choice(list(ATOMS.items()))
    return text, float(value), ATOM


def test_formulas_agree_with_python(reel):
    chance, cases = random.Random(8), []
    while len(cases) < 3000:
        try:
            text, value, _ = formula(chance, chance.randint(1, 4))
        except (ArithmeticError, ValueError):
            continue
        cases += [(text, value)] * math.isfinite(value)
    bodies = {f"b{i}": {"angle": 7, "at": [text, 0]} for i, (text, _) in enumerate(cases)}
    for (text, value), row in zip(cases, start(reel, {"vars": {"v": "1 - 2.5"}, "bodies": bodies}).values(), strict=True):
        assert row["x"] == pytest.approx(value, rel=1e-9), text


def test_random_follows_the_seed_the_place_the_copy_and_the_tick(reel):
    preset = "duration: 0.1\nbodies: {a: {count: 200, at: [random(2, 4), random(2, 4)], motion: [{set: {angle: random(2, 4)}}]}}"
    rows = reel.trace(preset)
    values = [row[key] for row in rows[:200] for key in "xy"] + [row["angle"] for row in rows[200:]]
    assert len(set(values)) == len(values) and 2 <= min(values) and max(values) < 4
    assert sum(values) / len(values) == pytest.approx(3, abs=0.05)
    assert reel.trace(preset) == rows != reel.trace(preset, "--set", "seed=1")
    assert reel.trace(preset.replace("{a:", "{other: {}, a:"), body="a.7") == reel.trace(preset, body="a.7")


# Colours


def test_colours_agree_with_css(reel):
    chance = random.Random(3)
    cases = [(name, ImageColor.getrgb(name)) for name in list(ImageColor.colormap)]
    cases += [("RebeccaPurple", (102, 51, 153)), ("#F69", (255, 102, 153)), ("rgb(2 * 3, max(1, 2), width / 10)", (6, 2, 64))]
    for _ in range(40):
        r, g, b, hue, s, l = (chance.randint(*span) for span in [(0, 255)] * 3 + [(-400, 800), (0, 100), (0, 100)])
        cases += [(text, (r, g, b)) for text in (f"#{r:02x}{g:02x}{b:02x}", f"rgb({r},{g},{b})", f"RGBA( {r} {g} {b} / 1 )")]
        cases += [(f"rgb({s}%, {l}%, 0%)", (s * 2.55, l * 2.55, 0))]
        mixed = [255 * channel for channel in colorsys.hls_to_rgb(hue / 360 % 1, l / 100, s / 100)]
        for angle in hue, f"{hue}deg", f"{hue / 360}turn", f"{math.radians(hue)}rad", f"{hue / 0.9}grad":
            cases += [(f"hsl({angle}, {s}%, {l}%)", mixed), (f"hsla({angle} {s} {l} / 50%)", mixed)]
    rows = start(reel, {"bodies": {f"b{i}": {"color": text} for i, (text, _) in enumerate(cases)}}).values()
    for (text, expected), row in zip(cases, rows, strict=True):
        assert rgb(row) == pytest.approx(expected, abs=1e-6), text


def test_alpha(reel):
    alphas = {"#0008": 136, "#00000033": 51, "rgba(0, 0, 0, 0.2)": 51, "rgb(0 0 0 / 40%)": 102, "hsl(0 0% 0% / .6)": 153,
              "rgba(0, 0, 0, 7)": 255, "transparent": 0}
    bodies = {f"b{i}": {"rect": [4, 4], "at": [4 * i + 2, 2], "color": text} for i, text in enumerate(alphas)}
    still = reel.still({"canvas": {"size": [28, 4], "background": "transparent"}, "bodies": bodies}, 0)
    assert list(still[2, 2::4, 3]) == list(alphas.values())


# Texts

TEXTS = {
    "{1 / 3} {2.50} {100} {-0.001}": "0.33 2.5 100 0",
    "{a.x:.1f} {a.x:+.3f} {-a.x:d} {a.x / 100:.0%} {a.y:.1f}": "12.3 +12.345 -12 12% 0.0",
    "{$word} {$same} {$number} {$number * 2:.2f} {$list}": "{hi} {hi} 1.50 3.00 [1, 2]",
    "{{a.x}} } $word %s \\t 100%": "{a.x} } $word %s \\t 100%",
}


def test_texts(reel):
    preset = {
        "duration": 0.1,
        "vars": {"word": "{hi}", "same": "$word", "number": "1.50", "list": [1, 2]},
        "bodies": {"a": {"at": [12.345, -0.01]}},
        "show": [{"caption": text} for text in TEXTS],
    }
    assert reel.render(preset, "texts.srt").read_text().splitlines()[2:-1] == list(TEXTS.values())
