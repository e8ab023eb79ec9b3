"""Reads the AVX-512 backends, since Valgrind cannot run them: machine_code.py PROGRAM."""

from __future__ import annotations

import re
from pathlib import Path

from tools.dev.disassembly import disassemble
from tools.dev.system import DevError
from tools.dev.tally import Tally, run_script

from .taint import ARGUMENTS, Analysis


def analyses(program: Path) -> dict[str, Analysis]:
    """The analysis of each function of the namespaces `checked` and `planted`, with its callees."""
    code = {instruction.address: instruction for instruction in disassemble(program)}
    found: dict[str, Analysis] = {}
    for address, instruction in code.items():
        function = re.sub(r"isosimd::\w+::", "", instruction.function)
        if re.match(r"(void )?(checked|planted)::", function) and function not in found:
            found[function] = Analysis(code)
            tables = {"*di"} if "by_table" in function else set()
            found[function].call(address, ARGUMENTS | tables)
    return found


def named(found: dict[str, Analysis], part: str) -> dict[str, Analysis]:
    if chosen := {function: found[function] for function in found if part in function}:
        return chosen
    raise DevError(f"the program has no function {part}")


def uses_only_ifma(analysis: Analysis) -> bool:
    names = {instruction.text.split()[0] for instruction in analysis.reached}
    others = [name for name in names if re.match(r"vpmul|vfn?m|vmul|mul", name)]
    return {"vpmadd52luq", "vpmadd52huq"} <= names and not others


def checks(tally: Tally, arguments: list[str]) -> None:
    program = Path(arguments[0])
    name, found = program.name, analyses(program)
    with tally.check(f"{name}: no secret jump, address or division"):
        faults = {fault for each in named(found, "checked::").values() for fault in each.faults}
        if lines := sorted(f"{kind} at {i.address:#x}: {i.text}" for kind, i in faults):
            raise DevError(f"in {program}\n" + "\n".join(lines[:20]))
    for leak in ("jump", "address", "division"):
        with tally.check(f"{name}: a planted {leak} is found"):
            (analysis,) = named(found, f"planted::{leak}").values()
            if leak not in {kind for kind, _ in analysis.faults}:
                raise DevError(f"the analysis reports {analysis.faults}")
    has_ifma = name == "avx512ifma"
    with tally.check(f"{name}: {'all' if has_ifma else 'no'} products use vpmadd52"):
        for function, analysis in named(found, "checked::products").items():
            if uses_only_ifma(analysis) != has_ifma:
                raise DevError(f"{function} is the exception")


run_script(checks)
