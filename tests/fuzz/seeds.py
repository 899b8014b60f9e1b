"""seeds.py TARGET FOLDER: fills a corpus from the tests, presets and manual, and writes FOLDER.dict beside it."""
import ast
import hashlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def texts(*patterns):
    return [path.read_text() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def c_strings(*patterns):
    """Neighbouring literals are joined, as the compiler joins them."""
    literal = r'"((?:[^"\\\n]|\\.)*)"'
    for text in texts(*patterns):
        for run in re.finditer(rf"(?:{literal}\s*)+", text):
            yield "".join(re.findall(literal, run[0])).encode().decode("unicode_escape", "ignore")


def python_strings():
    nodes = (node for text in texts("tests/cli/*.py") for node in ast.walk(ast.parse(text)))
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]


def presets():
    examples = [block for text in texts("docs/*.md") for block in re.findall(r"```yaml\n(.*?)```", text, re.S)]
    tested = [text for text in python_strings() if re.search(r"\b(bodies|show|sequence|pointer)\"?:", text)]
    return texts("presets/**/*.yaml", "tests/reference/*/*.yaml") + examples + tested


def values(pattern):
    return [value for text in presets() for value in re.findall(pattern, text)]


SEEDS = {
    "color": lambda: values(r"#\w+|(?:rgb|hsl)a?\(.*\)|(?<=color: )\w+"),
    "curve": lambda: c_strings("tests/unit/test_curve*.c"),
    "formula": lambda: values(r"\w: ([^\[\n]*[-+*/<>$(].*)"),
    "preset": presets,
    "recording": lambda: [text.replace("'", '"') for text in c_strings("tests/unit/test_recordings.c")]
    + [text[:400] for text in texts("tests/reference/*/*.pointer.csv")],
}
WORDS = {
    "color": ["src/core/color.c", "src/core/formula_parse.c"],
    "curve": ["src/core/curves/*.c"],
    "formula": ["src/core/formula_parse.c"],
    "preset": ["src/scene/*.c", "src/*/steps/*.c", "src/*/verbs/*.c", "src/*/overlays/*.c"],
    "recording": ["src/timeline/readers/*.c"],
}

name, folder = sys.argv[1], Path(sys.argv[2])
for seed in SEEDS[name]():
    data = seed.encode(errors="replace")
    (folder / hashlib.sha1(data).hexdigest()).write_bytes(data)
words = {word for word in c_strings(*WORDS[name]) if re.fullmatch(r"[\w.(<>=!-]{2,30}", word, re.A)}
words |= {key + ": " for text in texts(*WORDS[name]) for key in re.findall(r"REEL_FIELD\(\s*\w+, \w+, (\w+)", text)}
words |= {"1e308", "1e-320", "1e30", "1e9", "-1", "$g", "$k", "$loop"}
folder.with_suffix(".dict").write_text("".join(f'"{word}"\n' for word in sorted(words)))
