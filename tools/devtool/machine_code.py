"""Checks of the AVX-512 kernels that read their machine code, since Valgrind cannot run it."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

from .disassembly import AVX512F_FLAGS, IFMA_FLAGS, compiled, disassemble
from .system import IS_X86, ROOT, DevError, clang
from .taint import Analysis
from .tally import Tally

SOURCE = ROOT / "tests/machine_code/kernels.cpp"


def analyses(name: str, compiler: str, flags: Sequence[str]) -> dict[str, Analysis]:
    """The analysis of each function of the namespaces `checked` and `planted`, with its callees."""
    program = compiled(SOURCE, name, compiler, [*flags, "-Wl,--wrap=memcpy,--wrap=memset"])
    code = {instruction.address: instruction for instruction in disassemble(program)}
    found: dict[str, Analysis] = {}
    for address, instruction in code.items():
        function = re.sub(r"isosimd::\w+::", "", instruction.function)
        if re.match(r"(void )?(checked|planted)::", function) and function not in found:
            found[function] = Analysis(code)
            found[function].call(address)
    return found


def named(found: dict[str, Analysis], part: str) -> dict[str, Analysis]:
    if chosen := {function: found[function] for function in found if part in function}:
        return chosen
    raise DevError(f"the program has no function {part}")


def uses_only_ifma(analysis: Analysis) -> bool:
    names = {instruction.text.split()[0] for instruction in analysis.reached}
    others = [name for name in names if re.match(r"vpmul|vfn?m|vmul|mul", name)]
    return {"vpmadd52luq", "vpmadd52huq"} <= names and not others


def check_build(tally: Tally, name: str, compiler: str, flags: Sequence[str]) -> None:
    found = analyses(name, compiler, flags)
    with tally.check(f"{name}: no secret jump, address or division"):
        faults = {fault for each in named(found, "checked::").values() for fault in each.faults}
        if lines := sorted(f"{kind} at {i.address:#x}: {i.text}" for kind, i in faults):
            raise DevError(f"in build/machine-code/{name}\n" + "\n".join(lines[:20]))
    for leak in ("jump", "address", "division"):
        with tally.check(f"{name}: a planted {leak} is found"):
            (analysis,) = named(found, f"planted::{leak}").values()
            if leak not in {kind for kind, _ in analysis.faults}:
                raise DevError(f"the analysis reports {analysis.faults}")
    has_ifma = "-mavx512ifma" in flags
    with tally.check(f"{name}: {'all' if has_ifma else 'no'} products use vpmadd52"):
        for function, analysis in named(found, "checked::products").items():
            if uses_only_ifma(analysis) != has_ifma:
                raise DevError(f"{function} is the exception")


def check(tally: Tally, _: Sequence[str]) -> None:
    """Both AVX-512 targets, and the IFMA one with both compilers."""
    if not IS_X86:
        tally.skipped.append("machine-code: needs an x86-64 compiler")
        return
    compiler = os.environ.get("CXX") or "c++"
    check_build(tally, "avx512ifma", compiler, IFMA_FLAGS)
    check_build(tally, "avx512f", compiler, AVX512F_FLAGS)
    check_build(tally, "avx512ifma-clang", clang(), IFMA_FLAGS)
