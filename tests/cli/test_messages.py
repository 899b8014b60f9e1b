"""Each mistake is reported once, at its place, with its cause, its remedy, its line and a caret."""
import re
import unicodedata

import pytest

MESSAGE = re.compile(r"^(.+?):(\d+):(\d+): (.+)\n    (.*)\n    ( *)\^$", re.M)


def messages(reel, text, *flags, name="preset.yaml"):
    """Each message as (line, column, words), once its form and its excerpt have been checked."""
    output = reel.refusal(reel.preset(text, name), *flags)
    assert not MESSAGE.sub("", output).strip(), output
    found = []
    for file, line, column, words, excerpt, indent in MESSAGE.findall(output):
        written = (text.splitlines() + [""])[int(line) - 1]
        assert file == name and "; " in words and excerpt == re.sub("[\t\x07]", " ", written), output
        wide = sum(unicodedata.east_asian_width(letter) == "W" for letter in written[: int(column) - 1])
        assert len(indent) == int(column) - 1 + wide, output
        found.append((int(line), int(column), words))
    return sorted(found)


def assert_marked(reel, marked, *expected, name="preset.yaml"):
    """A § stands before each place that is to be reported, and no other is."""
    places = [
        (number, mark.start() + 1 - earlier)
        for number, line in enumerate(marked.splitlines(), 1)
        for earlier, mark in enumerate(re.finditer("§", line))
    ]
    found = messages(reel, marked.replace("§", ""), name=name)
    assert [message[:2] for message in found] == places, found
    for (_, _, words), part in zip(found, expected):
        assert part in words
    return found


BODY = "bodies:\n  a:\n    "
STEP = BODY + "motion:\n      - "

# The trap is on the last line. The correction must be accepted.
TRAPS = [
    (BODY + "color: §#ff6699", 'color: "#ff6699"'),
    (BODY + "color: §#f69  # pink", 'color: "#f69"  # pink'),
    ("bodies:\n  a: {circle: 5, color: §#ff6699}", 'a: {circle: 5, color: "#ff6699"}'),
    ("sweep:\n  ink: [red, §#00ff0080]", 'ink: [red, "#00ff0080"]'),
    ("bodies: {a: {color: $c}}\nvars:\n  c: §#abc", 'c: "#abc"'),
    (STEP + "move:\n        when: §!held", "when: not held"),
    (STEP + "move:\n        when: §!held and x > 3", "when: not held and x > 3"),
    (STEP + "{pause: §!held}", "- {pause: not held}"),
    ("title: §!!wow", 'title: "!!wow"'),
    ("title: §>5", 'title: ">5"'),
    ("title: §&more", 'title: "&more"'),
    ("title: §Take #2", 'title: "Take #2"'),
    ("title: §Take #2 # the best", 'title: "Take #2" # the best'),
    ('title: §It\'s "take" #2', "title: 'It''s \"take\" #2'"),
    ("show:\n  - {caption: §Take #2}", '- {caption: "Take #2"}'),
    ("show:\n  - text: §{time}", '- text: "{time}"'),
    ("show:\n  - text: §{time:.1f} s", '- text: "{time:.1f} s"'),
    ("vars: {k: 1}\nshow:\n  - text: §{$k} and {$k}", '- text: "{$k} and {$k}"'),
    ("show:\n  - caption: §Note: it bounces", '- caption: "Note: it bounces"'),
    ("show:\n  - caption: §[music] starts", '- caption: "[music] starts"'),
    ("show:\n  - caption: §@home", '- caption: "@home"'),
    ("show:\n  - {caption: Ready, §steady, go, when: time < 1}", '- {caption: "Ready, steady, go", when: time < 1}'),
    (BODY + "at: {§x:1}", "at: {x: 1}"),
    ("bodies: {a: {circle: $r}}\nvars: {§r:4}", "vars: {r: 4}"),
    ("vars: {r: 1}\nbodies: {a: {circle: $§{r}}}", "bodies: {a: {circle: $r}}"),
    (BODY + "§cirlce: 5", "circle: 5"),
    (STEP + "§gravty: 1", "- gravity: 1"),
    (STEP + "walls: {mode: §exatc}", "- walls: {mode: exact}"),
]


@pytest.mark.parametrize("marked, corrected", TRAPS)
def test_a_trap_shows_the_corrected_line(reel, marked, corrected):
    [(_, _, words)] = assert_marked(reel, marked + "\n")
    assert words.endswith("rite: " + corrected)
    mended = re.sub(r"(?m)^( *)\S.*\Z", lambda line: line[1] + corrected, marked)
    reel.run("check", reel.preset(mended), "--duration", 0.1)


MISTAKES = [
    # YAML
    ("duration: 1\n§duration: 2", "first on line 1; merge the two, or remove: duration: 2"),
    ("duration: 1\n§---\nduration: 2", "a second document"),
    ('title: §"a\\0b"', "NUL"),
    ("title: a§\x07b", "control characters"),
    ("bodies:\n§\ta: {}", "tabs"),
    ("title:§\xa0a\nduration: 1", "no-break space"),
    ("bodies:\n§\xa0 a:\n\xa0 \xa0 circle: 3", "no-break space"),
    ("show:\n  -§\xa0cursor", "no-break space"),
    ("§```yaml\nduration: 1\n```", "code fence"),
    (BODY + "circle: 9 §– 2", "a plain '-'"),
    (BODY + "at: §[1, 2\n    circle: 3", "this [ is still open on line 4"),
    ('title: §"one\nduration: 2', 'this " is still open'),
    (BODY + "circle: §i > 0 ? 1 : 2", "if(a, b, c)"),
    ("vars: &all {a: [§*all]}", "cycle"),
    ("§- one\n- two", "a preset is a mapping"),
    # Names
    ("§duraton: 1", "did you mean 'duration'?"),
    ("vars: {size: 1}\n" + BODY + "circle: §$sise", "did you mean 'size'?"),
    ("vars: {size: 1}\n" + BODY + "circle: 2 * §$sise", "did you mean 'size'?"),
    ("vars: {size: 1}\n" + BODY + "circle: §size", "write $size"),
    ("vars: {r: 1}\n" + BODY + "circle: §${r}", "write $r"),
    (BODY + "circle: 1 + §widht", "did you mean 'width'?"),
    (BODY + "circle: §sqr(4)", "did you mean 'sqrt'?"),
    (BODY + 'circle: "§Math.abs(4)"', "did you mean 'abs'?"),
    (BODY + "color: §purpel", "did you mean 'purple'?"),
    (BODY + "color: §ff6699", "did you mean '#ff6699'?"),
    (BODY + "color: §red3", "is not a colour"),
    (STEP + "set: {§opactiy: 1}", "did you mean 'opacity'?"),
    (STEP + "animate: {to: [1, 1], curve: §ease-otu}", "did you mean 'ease-out'?"),
    ("bodies: {ball: {}}\nshow: [{line: {from: §bal, to: pointer}}]", "did you mean 'ball'?"),
    ("bodies: {ball: {}}\nshow: [{text: \"弹簧 {§ball.sped}\"}]", "did you mean 'speed'?"),
    ("bodies: {b: {count: 3}, c: {at: §b.3}}", "numbered from 0"),
    ("pointer: {script: [§pres]}", "did you mean 'press'?"),
    ("extends: §thorw", "did you mean 'throw'?"),
    ("bodies: {§time: {}}", "built-in name"),
    ("bodies: {§my-ball: {}}", "not a name"),
    (BODY + "state: {§vx: 1}", "built-in name"),
    # Values
    (BODY + "circle: 1 §&& 2", "write 'and'"),
    (BODY + "circle: 1§,5", "a decimal point"),
    (BODY + "circle: (1 + 2§", "add ')'"),
    (BODY + "circle: 1 < 2 §< 3", "do not chain"),
    (BODY + "circle: §clamp(1, 2)", "give it 3"),
    (BODY + "circle: §1 / 0", "not finite"),
    (BODY + "circle: §-1", "at least 0"),
    (BODY + "count: §2.5", "whole number"),
    (BODY + "at: §[1, 2, 3]", "two numbers"),
    (BODY + "circle: 1\n    §rect: [1, 1]", "exclude each other"),
    (BODY + "color: §rgb(1, 2)", "three channels"),
    (BODY + 'text: "{§x:5s}"', "not a number format"),
    (BODY + 'text: "a {§x"', "never closed"),
    (STEP + "§spring: {k: 1}", "'to' is missing"),
    (STEP + "spring: {to: pointer}\n        §k: 1", "belongs to 'spring'"),
    ("duration: §time", "fixed before"),
    ("canvas: {background: §rgb(random(1, 2) / 0, 0, 0)}", "not finite"),
    ("bodies: {§a: {parent: b}, b: {parent: a}}", "cycle"),
    ("§speed: 2", "belongs to an entry"),
    # What depends on a mistake is not reported as well.
    ("§bodys: {a: {}}\nshow: [{line: {from: a, to: pointer}}]", "did you mean 'bodies'?"),
    ("§vras: {r: 1}\nbodies: {a: {circle: $r}}", "did you mean 'vars'?"),
    ("§extend: throw\nshow: [{line: {from: ball, to: [$g, 0]}}]", "did you mean 'extends'?"),
    ("vars: §[1]\nbodies: {a: {circle: $r}}", "takes a mapping"),
    ("bodies: {a: {§cuont: 3}, b: {at: a.2}}", "did you mean 'count'?"),
    ("bodies: {a: {count: §$n}, b: {at: a.2}}", "no variable 'n'"),
    ("bodies: {a: {§stat: {n: 1}, motion: [{set: {n: n + 1}}]}}", "did you mean 'state'?"),
    ("bodies: §$all\nshow: [{line: {from: a, to: b}}]", "no variable 'all'"),
    ("canvas: §$wide\nbodies: {a: {at: [width, height]}}", "no variable 'wide'"),
    ("vars: {a: §$a}\nbodies: {b: {circle: $a, at: [$a, $a]}}", "refers to itself"),
    ("sweep: {k: §[], j: [1]}\nbodies: {a: {circle: $k, angle: $j}}", "nothing to sweep"),
    ("panels: [{}, {}, {}]\n" + BODY + "circle: §oops", "unknown name"),
    (STEP + "spring: {§too: pointer, k: 1}", "did you mean 'to'?"),
]


@pytest.mark.parametrize("marked, expected", MISTAKES)
def test_a_mistake_is_reported_once(reel, marked, expected):
    assert_marked(reel, marked + "\n", expected)


EVERYTHING = """\
title: §Take #2
canvas: {size: [100, 100], background: §#fff}
duration: 1
§duration: 2
audio: §absent.wav
output: §{name: ../up}
pointer: {file: §absent.csv}
vars: {r: 1}
panels:
  - vars: {r: §-1}
  - vars: {r: 1 +§* 2}
  - label: §{$r} wide
bodies:
  a:
    circle: $r
    color: §$ink
    §motoin:
      - §grvity: 1
      - move:
        when: §!held
      - §$steps
  b: {image: §absent.png, opacity: §2, stroke: {color: §#123}}
show:
  - caption: §Note: this
  - line: {from: a, to: §c}
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_all_the_mistakes_are_reported_at_once(reel, line_end):
    assert_marked(reel, EVERYTHING.replace("\n", line_end))


def test_each_entry_of_a_sequence_is_checked(reel):
    assert_marked(reel, "sequence:\n  - §absent.yaml\n  - {duration: §-1}\n  - {extends: §gone.yaml}\n  - {§fad: 1}\n")


def test_json_has_positions_too(reel):
    marked = '{\n\t"title": "é\\"😀", §"duraton": 1,\n\t"bodies": {"a": {"circle": §-1, "at": [1, "2 + §nope"]}}\n}'
    assert_marked(reel, marked, "did you mean 'duration'?", "at least 0", "unknown name", name="preset.json")
    assert_marked(reel, '{"duration": 1,\n §}', "no comma before", name="preset.json")
    assert_marked(reel, '{"duration": 1 §2}', "correct the JSON", name="preset.json")
    assert_marked(reel, '§// Mine\n{}', "no comments", name="preset.json")
    assert_marked(reel, '{"title": "\\u0000§"}', "NUL character", name="preset.json")
    assert_marked(reel, '{"seed": 1, "seed§": 2}', "duplicate", name="preset.json")


def test_a_mistake_in_a_base_names_the_base(reel):
    reel.preset("\nbodies: {a: {circle: oops}}", "parts/base.yaml")
    assert reel.refusal("extends: parts/base.yaml").startswith("parts/base.yaml:2:22: unknown name 'oops'")


def test_text_that_is_not_utf8_is_refused(reel):
    (reel.folder / "latin.yaml").write_bytes("duration: 1\ntitle: café\n".encode("latin-1"))
    assert reel.refusal("latin.yaml").startswith("latin.yaml:2:11: this is not UTF-8")


def test_a_far_place_in_a_long_file_is_quoted(reel):
    numbers = ", ".join(["é"] * 5000)
    output = reel.refusal("# é\n" * 3000 + f"{{vars: {{a: [{numbers}]}}, nope: 1, seed: 1}}")
    [(_, line, _, _, excerpt, indent)] = MESSAGE.findall(output)
    assert line == "3001" and excerpt[len(indent) :] == "nope: 1, seed: 1}"


def test_a_long_list_stops_after_a_whole_message(reel):
    output = reel.refusal("bodies:\n" + "".join(f"  b{i}: {{circle: oops}}\n" for i in range(500)))
    assert MESSAGE.sub("", output).strip() == "(the list stops here)" and len(MESSAGE.findall(output)) > 20


def test_a_preset_cannot_drive_the_terminal(reel):
    assert "\x1b" not in reel.refusal('"\\e[2J": 1')
