"""`./dev bench model`: the cycles that pick Arm's default fields, from llvm-mca.

llvm-mca counts a loop once and follows no call. So bench/model/arm.cpp runs under qemu-user, one
instruction at a time, and each of its probes is modelled as the straight line that it executed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tools.dev.build import machine
from tools.dev.disassembly import disassemble
from tools.dev.system import DevError, require, run

TRACER = "isosimd_model_trace"
# The CPU that qemu emulates for each target, and those that llvm-mca models.
TARGETS = {
    "neon": ("max", ["a64fx", "neoverse-v1", "neoverse-v2", "neoverse-n1"]),
    "sve256": ("max,sve256=on", ["neoverse-v1"]),
    "sve512": ("max,sve512=on", ["a64fx"]),
}
# llvm-mca gives calls and returns an arbitrary latency.
CALL = re.compile(r"(bl|blr|ret)\b")
# An absolute address, which the assembler would read as an offset beyond its reach.
ADDRESS = re.compile(r"^((?:b|b\.\w+|[ct]bn?z|adrp?) (?:.* )?)0x\w+$")


def traces(program: Path, qemu_cpu: str) -> Iterator[tuple[str, list[str]]]:
    """The line that each probe printed, and the instructions that it executed."""
    listing = {instruction.address: instruction for instruction in disassemble(program)}
    log = program.with_suffix(".log")
    options = ["-cpu", qemu_cpu, "-d", "exec,nochain", "-D", str(log)]
    steps = {"QEMU_SINGLESTEP": "1", "QEMU_ONE_INSN_PER_TB": "1"}  # the old name, and the new
    names = iter(run("qemu-aarch64", *options, program, env=steps, quiet=True).splitlines())
    addresses = re.findall(r"\[[0-9a-f]+/([0-9a-f]+)/", log.read_text())
    log.unlink()  # Each line has a symbol, so it can take a gigabyte.

    entry = min(address for address, i in listing.items() if i.function == TRACER)
    trace: list[str] | None = None
    for instruction in filter(None, (listing.get(int(address, 16)) for address in addresses)):
        if instruction.address == entry:
            trace = []
        elif instruction.function == TRACER and trace:
            yield next(names), trace
            trace = None
        elif instruction.function != TRACER and trace is not None:
            trace.append(ADDRESS.sub(r"\1.", instruction.text))


def cycles(assembly: Path, cpu: str) -> float:
    """For one of three independent runs."""
    options = ["-mtriple=aarch64", f"-mcpu={cpu}", "-iterations=3", "-all-views=false"]
    mca = require("llvm-mca-19", "llvm-19")
    report = run(mca, *options, "-summary-view", assembly, quiet=True)
    if "error:" in report or not (found := re.search(r"Total Cycles: +(\d+)", report)):
        raise DevError(f"llvm-mca cannot model {assembly}:\n{report}")
    return int(found[1]) / 3


def model(targets: Sequence[str]) -> None:
    """Prints a table for each of the named targets, or for all."""
    if unknown := [name for name in targets if name not in TARGETS]:
        raise DevError(f"there is no model {unknown[0]}; there are {', '.join(TARGETS)}")
    for target in targets or TARGETS:
        qemu_cpu, cpus = TARGETS[target]
        program = machine("arm").program(f"bench/model/{target}")
        print(f"\n| Modelled cycles an element, {target} | {' | '.join(cpus)} |")
        print("|---|" + "--:|" * len(cpus))
        for line, trace in traces(program, qemu_cpu):
            lanes, name = line.split(" ", 1)
            assembly = program.with_suffix(".s")
            assembly.write_text("".join(f"{text}\n" for text in trace if not CALL.match(text)))
            figures = [f"{cycles(assembly, cpu) / int(lanes):.0f}" for cpu in cpus]
            print(f"| {name} | {' | '.join(figures)} |")
