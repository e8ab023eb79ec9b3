"""`./dev fuzz`: the libFuzzer targets of tests/fuzz, for longer than their suite runs them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from .build import machine
from .system import DevError, run
from .tally import Tally


def fuzz(words: Sequence[str]) -> int:
    """Each target, or the named ones, for some seconds. The corpus grows from run to run."""
    build = machine("clang")
    commands = {
        entry["name"].removeprefix("fuzz_"): entry["cmd"]
        for entry in build.introspect("benchmarks")
        if "isosimd:fuzz" in entry["suite"]
    }
    seconds = next((word for word in words if word.isdigit()), "300")
    names = [word for word in words if not word.isdigit()] or list(commands)
    if unknown := [name for name in names if name not in commands]:
        raise DevError(f"there is no fuzz target {unknown[0]}; there are {', '.join(commands)}")
    build.compile(*(f"tests/fuzz/{name}" for name in names))

    def explore(name: str) -> None:
        corpus = build.path / f"tests/fuzz/{name}.corpus"
        corpus.mkdir(exist_ok=True)
        run(*commands[name], f"-max_total_time={seconds}", corpus, quiet=True)

    print(f"Fuzzing for {seconds} s each: {', '.join(names)}")
    tally = Tally()
    tally.check_all({name: partial(explore, name) for name in names})
    return tally.finish("fuzz")
