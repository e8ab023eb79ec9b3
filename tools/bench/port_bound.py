"""How far the multiplication kernels are from what this CPU's execution ports allow."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from tools.dev.system import DevError, require, run

from .model import MODELS, traces

HEADER = ("Multiplication", "Measured cycles", "Port bound (modelled)", "Distance")


def rows(program: Path) -> Iterator[list[str]]:
    """Measured cycles beside llvm-mca's bound for the executed instructions. x86-64 only."""
    x86 = MODELS["ifma"]
    measured = [float(line) for line in run(program, "measure", quiet=True).split()]
    mca = [require("llvm-mca-19", "llvm-19"), "-mcpu=native", "-iterations=1", "-all-views=false"]
    for cycles, (name, trace) in zip(measured, traces(x86, program)):
        assembly = program.with_suffix(".s")
        assembly.write_text("".join(f"{line}\n" for line in trace if not re.match(x86.calls, line)))
        summary = run(*mca, "-summary-view", assembly, quiet=True)
        if not (found := re.search(r"Block RThroughput: ([\d.]+)", summary)):
            raise DevError(f"llvm-mca gave no bound for {name}:\n{summary}")
        bound = float(found[1])
        yield [f"`{name}`", f"{cycles:.0f}", f"{bound:.0f}", f"{cycles / bound:.2f}×"]
