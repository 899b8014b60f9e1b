"""`new`, the JSON Schema against a real validator, and the pages that come from the tables."""
import copy
import json
import re
import subprocess

import jsonschema
import pytest
import yaml
from conftest import PROGRAM, ROOT
from PIL import Image

SHIPPED = sorted((ROOT / "presets").glob("*.yaml"))
TUTORIALS = sorted((ROOT / "tests/reference/tutorials").glob("*.yaml"))
PAGES = ["reference", "commands"]


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(subprocess.check_output([PROGRAM, "schema"]))
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def walk(value, path=()):
    yield path, value
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from walk(value[key], (*path, key))


@pytest.mark.parametrize("page", PAGES)
def test_page_is_fresh(reel, page):
    is_fresh = reel.run("generate", page).stdout == (ROOT / f"docs/{page}.md").read_text()
    assert is_fresh, f"docs/{page}.md is stale; refresh it with: ./run docs"


def test_reference_has_every_key(reel, validator):
    page = reel.run("generate", "reference").stdout
    described = [(path[-1], part) for path, part in walk(validator.schema) if path[-2:-1] == ("properties",)]
    assert len(described) > 150
    for key, part in described:
        if "description" in part and key != "$schema":
            assert re.search(rf"[`.]{key}`", page) and part["description"] in page, key


def test_reference_has_every_function():
    table = (ROOT / "src/core/formula_parse.c").read_text().split("functions[] = {")[1].split("};")[0]
    section = (ROOT / "docs/reference.md").read_text().split("## Formulas")[1].split("\n## ")[0]
    names = re.findall(r'\{"(\w+)"', table)
    assert names and not set(names) - set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", section))))


@pytest.mark.parametrize("path", SHIPPED + TUTORIALS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_presets_are_plain_yaml_and_valid(validator, path):
    preset = yaml.safe_load(path.read_text())
    validator.validate(preset)
    # A standard parser splits `[random(0, 9), 1]` at each comma, where springreel does not.
    for where, value in walk(preset):
        for text in (value, *where[-1:]):
            if isinstance(text, str) and "code" not in where:
                assert text.count("(") == text.count(")"), f"quote the value at {where}"


EVERY_LEVEL = yaml.safe_load("""
canvas: {size: [200, 100]}
output: {fps: 30}
duration: 1
vars: {k: 0.1}
sweep: {k: {from: 0.1, to: 0.3, step: 0.1}}
panels: [{label: one}]
pointer:
  script:
    - repeat: {times: 2, script: [{move: {to: ball, in: 0.1}}]}
bodies:
  ball:
    stroke: {color: red}
    motion:
      - {spring: {to: pointer, k: $k}, when: time > 0}
show:
  - {plot: {series: [{value: ball.x}]}, under: true}
  - code: {text: x, light: {line: 1}}
""")


@pytest.mark.parametrize("preset", [EVERY_LEVEL, {"sequence": [EVERY_LEVEL]}], ids=["plain", "sequence"])
def test_a_misspelt_key_is_rejected_at_each_level(reel, validator, preset):
    reel.run("check", reel.preset(EVERY_LEVEL))
    validator.validate(preset)
    for path, _ in walk(preset):
        if path and isinstance(path[-1], str) and path[-2:-1] not in [("vars",), ("sweep",), ("bodies",)]:
            wrong = parent = copy.deepcopy(preset)
            for key in path[:-1]:
                parent = parent[key]
            parent[path[-1] + "x"] = parent.pop(path[-1])
            assert not validator.is_valid(wrong), path


@pytest.mark.parametrize("text, valid", [
    ("{$schema: x.json, canvas: null, show: cursor}", True),
    ("{vars: {c: {trail: 0.5}, m: [move]}, canvas: $c, bodies: {a: {motion: [$m, {grab: null}]}, b: null}}", True),
    ("{extends: throw, bodies: {ball: {circle: null, rect: [9, 9]}}}", True),
    ("{bodies: {a: {stroke: red, motion: {walls: {edges: [left, top]}}}}, show: {plot: a.x}}", True),
    ("{bodies: {a: {motion: [{set: {vx: 1}}, {friction: [1, 0.9]}, {ease: pointer}]}}, duration: 400ms}", True),
    ("{sweep: {theme: {light: {bg: white}, dark: null}, k: [1, 2]}}", True),
    ("{output: {fps: 500}}", False),
    ("{canvas: {size: [0, 100]}}", False),
    ("{canvas: {size: [100]}}", False),
    ("{canvas: white}", False),
    ("{bodies: [{circle: 1}]}", False),
    ("{bodies: {a: {circle: 1, rect: [1, 1]}}}", False),
    ("{bodies: {a: {motion: [grabb]}}}", False),
    ("{bodies: {a: {motion: [spring]}}}", False),
    ("{bodies: {a: {motion: [{spring: {k: 1}}]}}}", False),
    ("{bodies: {a: {motion: [{gravity: 1, friction: 1}]}}}", False),
    ("{bodies: {a: {motion: [{when: 1}]}}}", False),
    ("{bodies: {a: {motion: [{walls: {mode: soft}}]}}}", False),
    ("{bodies: {a: {motion: [{walls: {edges: [up]}}]}}}", False),
    ("{panels: []}", False),
])
def test_schema_and_check_agree(reel, validator, text, valid):
    assert validator.is_valid(yaml.safe_load(text)) == valid
    reel.run("check", reel.preset(text), status=0 if valid else 1)


def test_new_writes_a_starter_and_its_schema(reel, validator):
    reel.run("new", "clips/first")
    text = (reel.folder / "clips/first.yaml").read_text()
    named = re.match(r"# yaml-language-server: \$schema=(\S+)\n", text)[1]
    assert json.loads((reel.folder / "clips" / named).read_text()) == validator.schema
    validator.validate(yaml.safe_load(text))
    xs = [row["x"] for row in reel.trace("clips/first.yaml")]
    assert min(xs) < 120 and abs(xs[-1] - 320) < 1


def test_new_replaces_only_with_force(reel):
    mine, schema = reel.folder / "mine.yaml", reel.folder / ".springreel.schema.json"
    mine.write_text("title: mine")
    schema.write_text("{}")
    assert "--force" in reel.run("new", "mine", status=1).stderr
    reel.run("new", "mine", "--from", "missing", "--force", status=1)
    reel.run("new", "other")
    assert (mine.read_text(), schema.read_text()) == ("title: mine", "{}")
    reel.run("new", "mine.yaml", "--force")
    assert "bodies:" in mine.read_text() and "properties" in schema.read_text()


@pytest.mark.parametrize("name", ["", "clips/", "a.json"])
def test_new_refuses_other_names(reel, name):
    reel.run("new", name, status=2)
    assert not list(reel.folder.iterdir())


def test_every_shipped_preset_works_as_a_copy(reel):
    for path in SHIPPED:
        reel.run("new", path.stem, "--from", path.stem)
        (reel.folder / path.stem).mkdir()
        (reel.folder / path.name).rename(reel.folder / path.stem / path.name)
    reel.run("check", *(f"{path.stem}/{path.name}" for path in SHIPPED))


@pytest.mark.parametrize("name", ["copy", "old, {x}/copy", "old, {x}/deeper/copy", "link/copy"])
def test_a_copy_finds_the_same_files(reel, name):
    old = reel.folder / "old, {x}"
    (reel.folder / "far/away").mkdir(parents=True)
    (reel.folder / "link").symlink_to("far/away")
    reel.preset("{bodies: {logo: {image: $logo}}, canvas: {size: [64, 36]}}", f"{old}/base.yaml")
    (old / "hand.csv").write_text("time,x,y,down\n0,5,5,0\n0.1,30,20,0\n")
    Image.new("RGB", (8, 8), "teal").save(old / "红.png")
    model = reel.preset("""# yaml-language-server: $schema=elsewhere.json
extends: 'base.yaml'  # the look
title: hand.csv
vars: {色: 红, logo: &logo 红.png}
pointer: {file: hand.csv}
bodies:
  second: {image: "{$色}.png", at: [10, 10], motion: [ease: pointer]}
  third: {image: *logo, at: [50, 10]}
""", f"{old}/model.yaml")
    reel.run("new", name, "--from", model)
    text = (reel.folder / f"{name}.yaml").read_text()
    assert "# the look" in text and "title: hand.csv" in text and text.count("yaml-language-server") == 1
    assert (reel.still(f"{name}.yaml", 0.2) == reel.still(model, 0.2)).all()


def test_json_and_empty_presets_can_be_copied(reel):
    reel.run("new", "a/copy", "--from", reel.preset({"extends": reel.preset("duration: 1", "base.yaml")}))
    assert reel.run("check", "a/copy.yaml").stderr.endswith("ok\n")
    reel.run("new", "blank", "--from", reel.preset("", "empty.yaml"))
    reel.run("check", "blank.yaml")
