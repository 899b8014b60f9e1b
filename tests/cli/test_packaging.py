"""What is installed: the library's names, the header, the example, the man pages and the completions."""
import os
import pty
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT, probe
from manual import blocks

BUILD = Path(PROGRAM).parents[2]
HEADER = ROOT / "include/springreel.h"


def tool(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def symbols(selection):
    listing = subprocess.check_output(["nm", "-D", selection, BUILD / "libspringreel.so"], text=True)
    return {line.split()[-1].split("@")[0] for line in listing.splitlines()}


def test_only_the_public_names_are_exported():
    public = set(re.findall(r"^REEL_API [^(]*?(\w+)\(", HEADER.read_text(), re.M))
    assert "reel_render" in public
    assert symbols("--defined-only") - {"_init", "_fini", "_end", "_edata", "__bss_start"} == public


def test_the_library_has_no_way_to_print_exit_or_change_the_locale():
    forbidden = {"stdout", "stderr", "printf", "__printf_chk", "puts", "perror", "g_print", "g_printerr", "exit",
                 "_exit", "setlocale", "strtod", "atof", "signal", "sigaction", "chdir"}
    used = symbols("--undefined-only")
    assert "g_free" in used and not used & forbidden


@pytest.mark.parametrize("compiler, language, standard", [("cc", "c", "c99"), ("c++", "c++", "c++11")])
def test_the_header_compiles_alone(compiler, language, standard):
    flags = ["-x", language, f"-std={standard}", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"]
    subprocess.run([tool(compiler), *flags, HEADER], check=True)


@pytest.mark.parametrize("page", ["docs/library.md", "docs/architecture.md"])
def test_the_manuals_c_compiles(page):
    (source,) = blocks(page, "c")
    glib = subprocess.check_output([tool("pkg-config"), "--cflags", "glib-2.0"], text=True).split()
    flags = ["-Wall", "-Werror", "-fsyntax-only", f"-I{ROOT}/include", f"-I{ROOT}/src", *glib]
    subprocess.run([tool("cc"), *flags, "-x", "c", "-"], input=source, text=True, check=True)


def test_the_example_drags_and_renders(reel):
    result = subprocess.run([BUILD / "tests/drag", "ball.mp4"], capture_output=True, text=True, check=True)
    assert [int(x) for x in re.findall(r"x = (\d+)", result.stdout)] == [24, 64, 104, 144, 184, 224]
    video = probe("ball.mp4")["streams"][0]
    assert (video["width"], video["nb_frames"]) == (640, "120")


@pytest.mark.parametrize("section, words", [(1, ["--quality normal|draft|best", "EXIT STATUS"]),
                                            (5, ["tick_rate (number, 1 to 1000; default 60)", "- gravity: $g"])])
def test_man_pages_format_cleanly(reel, section, words):
    page = reel.run("generate", f"man{section}").stdout
    result = subprocess.run([tool("groff"), "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=200n"], input=page,
                            capture_output=True, text=True, check=True)
    assert result.stderr == "" and "`" not in result.stdout and "|---" not in result.stdout
    assert all(word in result.stdout for word in words)


TYPED = {
    "ren": "render",
    "render throw --qual": "render throw --quality",
    "render throw --quality dr": "render throw --quality draft",
    "render throw --loop=sea": "render throw --loop=seamless",
    "render friction-vs": "render friction-vs-easing",
    "check throw min": "check throw mine.yaml",
    "render throw --pointer ha": "render throw --pointer hand.csv",
    "render throw -o ha": "render throw -o hand.csv",
    "render throw --fps ha": "render throw --fps ha",
    "trace throw --qual": "trace throw --qual",
    "new a --from friction-vs": "new a --from friction-vs-easing",
}
SHELLS = {
    "bash": (["--norc", "-i"], "source script/_springreel"),
    "zsh": (["-f", "-i"], "bindkey -e; fpath+=($PWD/script); autoload compinit; compinit -u -D"),
}


@pytest.fixture
def completions(reel, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(PROGRAM).parent}:{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(reel.folder))
    monkeypatch.setenv("TERM", "xterm")
    for name in ("mine.yaml", "hand.csv"):
        Path(name).touch()
    return lambda shell: reel.preset(reel.run("generate", shell).stdout, "script/_springreel")


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_in_a_terminal(completions, shell):
    completions(shell)
    flags, setup = SHELLS[shell]
    keyboard, terminal = pty.openpty()
    process = subprocess.Popen([tool(shell), *flags], stdin=terminal, stdout=terminal, stderr=terminal,
                               start_new_session=True)
    os.close(terminal)
    # Each line is completed, then has `echo` put in front of it, so that it is recorded and not run.
    lines = [setup, *(f"springreel {typed}\t\x01echo \x05 >>completed" for typed in TYPED), "exit"]
    os.write(keyboard, "".join(line + "\n" for line in lines).encode())
    with pytest.raises(OSError):
        while os.read(keyboard, 4096):
            pass
    process.wait()
    os.close(keyboard)
    completed = [line.rstrip("=") for line in Path("completed").read_text().splitlines()]
    assert completed == [f"springreel {line}" for line in TYPED.values()]


def test_fish_completes(completions):
    script = f"source {completions('fish')}; for line in $argv; complete -C $line; echo ---; end"
    command = [tool("fish"), "--no-config", "-c", script, *(f"springreel {typed}" for typed in TYPED)]
    answers = subprocess.check_output(command, text=True).split("---\n")
    for (typed, wanted), answer in zip(TYPED.items(), answers[:-1], strict=True):
        offered = [line.split("\t")[0] for line in answer.splitlines()]
        assert (wanted.split()[-1] in offered) if wanted != typed else not offered, typed
