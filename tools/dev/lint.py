"""Formatting and static checks of all C++, Python and shell code."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from . import contract, declassified, deps, docs, layers, tidy
from .system import ROOT, DevError, require, run, tracked_files
from .tally import Tally

PYTHON_TOOLS = ("ruff==0.17.8", "mypy==2.5.0")


def scripts(interpreter: str) -> list[str]:
    """The files whose first line names this interpreter."""
    first_lines = {name: (ROOT / name).read_bytes().split(b"\n")[0] for name in tracked_files()}
    return [
        name
        for name, line in first_lines.items()
        if line.startswith(b"#!") and line.endswith(interpreter.encode())
    ]


def require_none(faults: Iterable[str]) -> None:
    if lines := list(faults):
        raise DevError("\n" + "\n".join(lines))


def anchors(page: Path) -> set[str]:
    """Those that GitHub and Codeberg make of a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links() -> Iterator[str]:
    """Relative links in Markdown, and mentions of a page anywhere, that lead nowhere."""
    for name in tracked_files("*.md", "*.hpp", "*.cpp", "*.py", "*meson.build"):
        text = (ROOT / name).read_text()
        paths = [ROOT / page for page in re.findall(r"(?<![\w/])docs/[\w/-]+\.md", text)]
        if name.endswith(".md"):
            prose = re.sub(r"(?s)```.*?```", "", text)
            for link, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)", prose):
                paths.append(path := (ROOT / name).parent / link if link else ROOT / name)
                if anchor and path.is_file() and anchor not in anchors(path):
                    yield f"{name} refers to {link}#{anchor}, which is no heading"
        yield from (f"{name} refers to {path}" for path in paths if not path.exists())


def check_readme() -> None:
    """The README shows examples that the tests run."""
    readme = (ROOT / "README.md").read_text()
    for name in ("examples/exchange.cpp", "examples/fused.cpp"):
        example = (ROOT / name).read_text()
        if f"```cpp\n{example[example.index('#include') :]}```" not in readme:
            raise DevError(f"it does not show {name}")


def check_python(tally: Tally) -> None:
    tools = deps.python_packages("linters", *PYTHON_TOOLS)
    files = sorted({*tracked_files("*.py", "*.pyi"), *scripts("python3")})
    with tally.check("ruff"):
        run(tools / "bin/ruff", "check", *files, quiet=True)
        run(tools / "bin/ruff", "format", "--diff", *files, quiet=True)
    with tally.check("mypy"):
        typed = [name for name in files if not name.startswith("bindings/python/tests/")]
        run(sys.executable, "-m", "mypy", *typed, env={"PYTHONPATH": str(tools)}, quiet=True)


def lint(words: Sequence[str]) -> int:
    """`quick` leaves clang-tidy out; source files restrict it to themselves."""
    tally = Tally()
    folder = ROOT / "include/isosimd"
    headers = {str(p.relative_to(folder)): p.read_text() for p in sorted(folder.rglob("*.hpp"))}
    with tally.check("layer order"):
        require_none(layers.faults(headers))
    with tally.check("backend contract"):
        require_none(contract.faults(headers))
    with tally.check("every declassify is explained"):
        require_none(declassified.faults(headers))
    with tally.check("links"):
        require_none(broken_links())
    with tally.check("README.md"):
        check_readme()
    with tally.check("clang-format"):
        sources = tracked_files("*.hpp", "*.cpp", "*.h", "*.c")
        formatter = require("clang-format-19", "clang-format-19")
        run(formatter, "--dry-run", "--Werror", *sources, quiet=True)
    with tally.check("shellcheck"):
        run(require("shellcheck", "shellcheck"), *scripts("sh"), quiet=True)
    with tally.check("gofmt"):
        gofmt = require("gofmt", "golang-go")
        require_none(run(gofmt, "-l", *tracked_files("*.go"), quiet=True).splitlines())
    with tally.check("Doxygen"):
        docs.build_docs()
    with tally.guard("Python"):
        check_python(tally)
    if list(words) != ["quick"]:
        with tally.guard("clang-tidy"):
            tidy.check(tally, words)
    return tally.finish("lint")
