"""The command line."""

from __future__ import annotations

import io
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial

from tools.bench import bindings, model, report
from tools.bench import run as bench

from . import docs, fuzz, lint, stages
from .build import machine
from .system import DevError

USAGE = f"""\
usage: ./dev COMMAND

  demo                           run a batch of key exchanges on this CPU
  schedule ARGUMENT...           search for, check and draw schedules; see schedule --help
  key_space ARGUMENT...          make a CTIDH parameter set of any size; see key_space --help
  test [STAGE...] [TEST...]      run the tests; without a stage, all of them on this CPU
  bench [NAME...] [--FLAG...]    run google-benchmark on every instantiation
  bench peers [host] [NAME...]   race highctidh and liboqs, built for AVX2 or for this CPU
  bench report [host] [NAME...]  run both, or `races`, or the named; write tables and a chart
  bench report publish ...       the same, into docs/performance.md, its chart and the README
  bench bindings [memory]        race the Python and Go packages with C++ and highctidh
  bench model [NAME...]          model the kernels of other CPUs with llvm-mca
  fuzz [SECONDS] [TARGET...]     run the libFuzzer targets, for five minutes each by default
  docs                           build the API reference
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
    modes = {"peers": bench.against_peers, "model": model.model_cycles, "report": report.write}
    modes["bindings"] = bindings.measure
    if words and words[0] in modes:
        modes[words[0]](words[1:])
    else:
        bench.alone(words)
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
