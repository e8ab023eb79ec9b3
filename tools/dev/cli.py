"""The command line."""

from __future__ import annotations

import io
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial

from tools.bench import model, report
from tools.bench import run as bench

from . import docs, fuzz, lint, stages, wheels
from .build import machine
from .system import DevError

USAGE = f"""\
usage: ./dev COMMAND

  demo                           run a batch of key exchanges on this CPU
  schedule ARGUMENT...           search for, check and draw schedules; see schedule --help
  key_space ARGUMENT...          make a CTIDH parameter set of any size; see key_space --help
  test [STAGE...] [TEST...]      run the tests; without a stage, all of them on this CPU
  bench [NAME...] [--FLAG...]    run google-benchmark on every instantiation, and on the peers
  bench report [TABLE...]        print tables of medians, from interleaved repetitions
  bench publish [TABLE...]       write them into docs/performance.md, its chart and the README
  bench model [TARGET...]        model the candidates for Arm's default fields with llvm-mca
  fuzz [SECONDS] [TARGET...]     run the libFuzzer targets, for five minutes each by default
  docs                           build the API reference
  wheels [-DOPTION...]           build the Python wheels to publish, and test them
  lint [quick | FILE...]         check format, layers and static analysis

stages: {" ".join(stages.STAGES)}
groups: {" ".join(stages.GROUPS)}

Dependencies go into .deps/ and builds into build/. CXX picks the compiler, ISOSIMD_JOBS the
number of parallel jobs, and ISOSIMD_DEPS a prefix that already has the dependencies.
"""


def program(path: str, words: Sequence[str]) -> int:
    # The build reports on standard error, so that the program's output can go to a file.
    output = os.dup(1)
    os.dup2(2, 1)
    return subprocess.call([machine("native").program(path), *words], stdout=output)


def benchmark(words: Sequence[str]) -> int:
    options = [word for word in words if word.startswith("-")]  # for google-benchmark
    names = [word for word in words if word not in options]
    mode = names[0] if names else ""
    if mode in ("report", "publish"):
        report.report(names[1:], options, publishes=mode == "publish")
    elif mode == "model":
        model.model(names[1:])
    else:
        bench.benchmarks(names, options)
    return 0


def reference(_: Sequence[str]) -> int:
    docs.build_docs()
    return 0


COMMANDS: dict[str, Callable[[Sequence[str]], int]] = {
    "demo": partial(program, "examples/demo"),
    "schedule": partial(program, "tools/schedule/schedule"),
    "key_space": partial(program, "tools/key_space/key_space"),
    "test": stages.test,
    "bench": benchmark,
    "fuzz": fuzz.fuzz,
    "docs": reference,
    "wheels": wheels.wheels,
    "lint": lint.lint,
}


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)  # in order with the output of children
    command, *words = sys.argv[1:] or ["--help"]
    asks_for_help = words in (["-h"], ["--help"]) and command not in ("schedule", "key_space")
    if command in ("help", "-h", "--help") or asks_for_help:
        print(USAGE, end="")
        return 0
    if command not in COMMANDS:
        print(f"dev: there is no command '{command}'\n\n{USAGE}", end="", file=sys.stderr)
        return 2
    try:
        return COMMANDS[command](words)
    except DevError as error:
        print(f"dev: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
