"""Cycle counts for CPUs that are not at hand, from llvm-mca.

llvm-mca counts a loop once and follows no call. So a program of bench/model/ runs under qemu-user,
one instruction at a time, and each of its probes is modelled as the straight line that it executed.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import truediv
from pathlib import Path
from statistics import mean

from tools.dev.build import machine
from tools.dev.disassembly import Instruction, disassemble
from tools.dev.stages import BOCHS
from tools.dev.system import DevError, install, require, run

TRACER = "isosimd_model_trace"
ITERATIONS = 100
# An absolute address, which an Arm assembler would read as an offset beyond its reach.
ARM_TARGET = re.compile(r"^((?:b|b\.\w+|[ct]bn?z|adrp?) (?:.* )?)0x\w+$")


@dataclass(frozen=True)
class Model:
    """What is specific to one instruction set."""

    machine: str
    triple: str
    cpus: Sequence[str]
    calls: str  # a pattern for calls and returns, to which llvm-mca gives an arbitrary latency
    multiplies: str  # a pattern for the instructions that are counted apart
    instruction_budget: int = 10**9  # a long trace gets fewer iterations
    qemu_cpu: str = "max"
    qemu_lacks: Callable[[Instruction], bool] = lambda _: False


def is_avx512(instruction: Instruction) -> bool:
    return instruction.encoding[0] == 0x62 or "%k" in instruction.text


def arm_model(sve_bits: int, cpus: Sequence[str]) -> Model:
    """NEON alone, or SVE at a fixed vector length."""
    return Model(
        machine="arm",
        triple="aarch64-linux-gnu",
        cpus=cpus,
        calls=r"(bl|blr|ret)\b",
        multiplies=r"(u?mul[hl]?2?|u?ml[as]l?2?|madd?|fn?m(l[as]|ad|sb))\b",
        instruction_budget=40_000,
        qemu_cpu=f"max,sve{sve_bits}=on" if sve_bits else "max",
    )


MODELS = {
    "ifma": Model(
        machine="native",
        triple="x86_64-linux-gnu",
        cpus=["sapphirerapids"],  # The model of Ice Lake wrongly has two ports for IFMA.
        calls=r"callq|retq",
        multiplies=r"vpmadd52",
        instruction_budget=100_000,
        qemu_lacks=is_avx512,
    ),
    "neon": arm_model(0, ["a64fx", "neoverse-n1", "neoverse-v1", "neoverse-v2"]),
    "sve128": arm_model(128, ["neoverse-n2", "neoverse-v2"]),
    "sve256": arm_model(256, ["neoverse-v1"]),
    "sve512": arm_model(512, ["a64fx"]),
}


def without(program: Path, unwanted: Sequence[Instruction]) -> Path:
    """A copy with x86 no-ops for some instructions. Constant-time code takes the same path."""
    image = bytearray(program.read_bytes())
    (headers,) = struct.unpack_from("<Q", image, 0x20)
    offset, address = struct.unpack_from("<QQ", image, headers + 8)  # of the first segment
    for instruction in unwanted:
        start = instruction.address - address + offset
        image[start : start + len(instruction.encoding)] = b"\x90" * len(instruction.encoding)
    copy = program.with_suffix(".traced")
    copy.write_bytes(image)
    copy.chmod(0o755)
    return copy


def traces(model: Model, program: Path) -> Iterator[tuple[str, list[str]]]:
    """Each probe's name, and the instructions that it executed."""
    listing = {instruction.address: instruction for instruction in disassemble(program)}
    runnable = without(program, [i for i in listing.values() if model.qemu_lacks(i)])
    log = program.with_suffix(".log")
    qemu = require(f"qemu-{model.triple.split('-')[0]}", "qemu-user")
    options = ["-cpu", model.qemu_cpu, "-d", "exec,nochain", "-D", str(log)]
    steps = {"QEMU_SINGLESTEP": "1", "QEMU_ONE_INSN_PER_TB": "1"}  # the old name, and the new
    names = iter(run(qemu, *options, runnable, env=steps, quiet=True).splitlines())

    entry = min(address for address, i in listing.items() if i.function == TRACER)
    trace: list[str] | None = None
    counters = re.findall(r"\[[0-9a-f]+/([0-9a-f]+)/", log.read_text())
    log.unlink()  # Each line has a symbol, so it can take a gigabyte.
    for counter in counters:
        if (instruction := listing.get(int(counter, 16))) is None:
            continue
        if instruction.address == entry:
            trace = []
        elif instruction.function == TRACER and trace:
            yield next(names), trace
            trace = None
        elif instruction.function != TRACER and trace is not None:
            trace.append(ARM_TARGET.sub(r"\1.", instruction.text))


def summary(model: Model, cpu: str, assembly: Path, iterations: int, figure: str) -> float:
    """One figure of llvm-mca's summary."""
    options = [f"-mtriple={model.triple}", f"-mcpu={cpu}", f"-iterations={iterations}"]
    views = ["-all-views=false", "-summary-view"]
    report = run(require("llvm-mca-19", "llvm-19"), *options, *views, assembly, quiet=True)
    if "error:" in report or not (found := re.search(rf"{figure}: +([\d.]+)", report)):
        raise DevError(f"llvm-mca cannot model {assembly}:\n{report}")
    return float(found[1])


def cycles(model: Model, cpu: str, assembly: Path, iterations: int) -> float:
    """Cycles for each of so many independent runs."""
    return summary(model, cpu, assembly, iterations, "Total Cycles") / iterations


def port_bound(model: Model, cpu: str, assembly: Path) -> float:
    """The cycles that the busiest execution ports need for one run."""
    return summary(model, cpu, assembly, 1, "Block RThroughput")


def write_assembly(model: Model, trace: Sequence[str], path: Path) -> Path:
    path.write_text("".join(f"{line}\n" for line in trace if not re.match(model.calls, line)))
    return path


def report(name: str, model: Model) -> None:
    """Print one table. The traces stay beside the program, for a closer look."""
    program = machine(model.machine).program(f"bench/model/{name}")
    print(f"\n{name}: modelled cycles a call, over independent calls (and alone)\n")
    columns = [*model.cpus, *(["Port bound"] if len(model.cpus) == 1 else [])]
    print(f"| Operation | Instructions | Multiplies | {' | '.join(columns)} |")
    print("|---|" + "--:|" * (2 + len(columns)))
    for index, (probe, trace) in enumerate(traces(model, program)):
        assembly = write_assembly(model, trace, program.with_name(f"{name}-{index}.s"))
        multiplies = sum(bool(re.match(model.multiplies, line)) for line in trace)
        runs = min(ITERATIONS, max(2, model.instruction_budget // len(trace)))
        figures = [
            f"{cycles(model, cpu, assembly, runs):.0f} ({cycles(model, cpu, assembly, 1):.0f})"
            for cpu in model.cpus
        ]
        if len(model.cpus) == 1:
            figures.append(f"{port_bound(model, model.cpus[0], assembly):.0f}")
        print(f"| {probe} | {len(trace)} | {multiplies} | {' | '.join(figures)} |")


def velu_costs() -> None:
    """Print the IFMA rows of detail/odd/velu_costs.hpp, as bench/velu.cpp would measure them."""
    model = MODELS["ifma"]
    program = machine(model.machine).program("bench/model/velu")
    times: dict[str, list[float]] = {}
    for probe, trace in traces(model, program):
        if not any(re.match(model.multiplies, line) for line in trace):
            raise DevError(f"the trace of {probe} went astray: it has no multiplication")
        # The trace repeats a block copy for each word, and llvm-mca would charge every one in full.
        kept = [line for line in trace if not line.startswith("rep ")]
        assembly = write_assembly(model, kept, program.with_suffix(".s"))
        runs = min(ITERATIONS, max(1, model.instruction_budget // len(trace)))
        times.setdefault(probe, []).append(cycles(model, model.cpus[0], assembly, runs))
    for probe, figures in times.items():
        start, ways, terms = probe.split(";")
        products, sums, steps = figures[0::3], figures[1::3], figures[2::3]
        further = (mean(map(truediv, sums, products)) - 1) / (int(terms) - 1)
        step = mean(map(truediv, steps, products)) * int(ways)
        row = f"{start}{{{100 * further:.0f}, {100 * step:.0f}}}}},"
        print(f"    {row:40}// modelled: llvm-mca, {model.cpus[0]}")


def count_actions() -> None:
    """Whole group actions are too long to model, so Bochs counts their instructions."""
    install(*BOCHS)
    machine("native").compile("count-actions")


def model_cycles(names: Sequence[str]) -> None:
    """Report the named models, or all of them."""
    reports: dict[str, Callable[[], None]] = {
        **{name: partial(report, name, model) for name, model in MODELS.items()},
        "velu": velu_costs,
        "actions": count_actions,
    }
    if unknown := [name for name in names if name not in reports]:
        raise DevError(f"there is no model {unknown[0]}; there are {', '.join(reports)}")
    for name in names or reports:
        reports[name]()
