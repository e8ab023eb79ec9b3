"""How far the multiplication kernels are from what this CPU's execution ports allow."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from tools.dev.system import DevError, require, run

from .model import MODELS, port_bound, traces, write_assembly
from .tables import table

# Loads, stores and copies of a register need no vector port.
NO_PORT = re.compile(r"vmov|vzeroupper|vp?broadcast\w+ [^%]")
MULTIPLY = re.compile(r"vpmul|vmul|vfn?m")


def zen3_bound(trace: Sequence[str]) -> float:
    """Four vector operations a cycle, of which two multiply. llvm-mca allows one `vpmuludq`."""
    operations = [line for line in trace if line.startswith("v") and not NO_PORT.match(line)]
    return max(len(operations) / 4, sum(bool(MULTIPLY.match(line)) for line in operations) / 2)


def distances(program: Path) -> str:
    """Measured cycles beside the bound for the executed instructions. x86-64 only."""
    x86 = MODELS["ifma"]
    is_zen3 = "znver3" in run(require("llvm-mca-19", "llvm-19"), "--version", quiet=True)
    measured = [float(line) for line in run(program, "measure", quiet=True).split()]
    rows = []
    for cycles, (name, trace) in zip(measured, traces(x86, program)):
        assembly = write_assembly(x86, trace, program.with_suffix(".s"))
        bound = zen3_bound(trace) if is_zen3 else port_bound(x86, "native", assembly)
        rows.append([f"`{name}`", f"{cycles:.0f}", f"{bound:.0f}", f"{cycles / bound:.2f}×"])
    if len(rows) != len(measured):
        raise DevError(f"{program.name} gave {len(rows)} traces for {len(measured)} kernels")
    return table(["Multiplication", "Cycles", "Port bound, modelled", "Distance"], rows)
