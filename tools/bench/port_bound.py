"""How far the multiplication kernels are from what this CPU's execution ports allow."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from tools.dev.system import run

from .model import MODELS, port_bound, traces

HEADER = ("Multiplication", "Measured cycles", "Port bound (modelled)", "Distance")


def rows(program: Path) -> Iterator[list[str]]:
    """Measured cycles beside llvm-mca's bound for the executed instructions. x86-64 only."""
    x86 = MODELS["ifma"]
    measured = [float(line) for line in run(program, "measure", quiet=True).split()]
    for cycles, (name, trace) in zip(measured, traces(x86, program)):
        assembly = program.with_suffix(".s")
        assembly.write_text("".join(f"{line}\n" for line in trace if not re.match(x86.calls, line)))
        bound = port_bound(x86, "native", assembly)
        yield [f"`{name}`", f"{cycles:.0f}", f"{bound:.0f}", f"{cycles / bound:.2f}×"]
