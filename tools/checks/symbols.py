"""Targets can share a program: symbols.py FLOAT INTEGER AVX512.a COMPILE..., all built at -O0."""

from __future__ import annotations

import re
import tempfile
from itertools import combinations
from pathlib import Path

from tools.dev.disassembly import disassemble
from tools.dev.system import DevError, run
from tools.dev.tally import Tally, run_script

PROCESSORS = ("x86-64", "nehalem", "ivybridge", "haswell", "skylake", "alderlake", "tigerlake")
EXTENSIONS = """FMA BMI2 ADX BMI LZCNT MOVBE POPCNT F16C SSE4A GFNI AVXVNNI AVXIFMA FMA4 XOP TBM
    AVX512VL AVX512DQ AVX512BW AVX512CD AVX512VNNI AVX512VBMI AVX512VBMI2 AVX512VPOPCNTDQ
    AVX512BITALG AVX512FP16 AVX10_2 APX_F"""
BEYOND_BASELINE = re.compile(r"v|k|movbe|[lt]zcnt|popcnt|mulx|s[ah][lr]x|rorx|andn|b[elz]|p[de]")


def exported(path: str) -> set[str]:
    listing = run("nm", "--defined-only", "--extern-only", "--demangle", path, quiet=True)
    return {line.split(" ", 2)[2] for line in listing.splitlines() if line.count(" ") > 1}


def check_own_symbols(paths: list[str]) -> None:
    symbols = {path: {name for name in exported(path) if "isosimd::" in name} for path in paths}
    if not all(symbols.values()):
        raise DevError("a build has no symbol of the library")
    for first, second in combinations(symbols, 2):
        if shared := symbols[first] & symbols[second]:
            raise DevError(f"{first} and {second} share {len(shared)} symbols: {min(shared)}")


def check_foreign_symbols(path: str) -> None:
    """The linker may give any target this copy of a library function, so any CPU must run it."""
    foreign = {name for name in exported(path) if "isosimd::" not in name}
    shareable = {name for name in foreign if "std::" in name or "xsimd::" in name}
    code = [instruction for instruction in disassemble(Path(path)) if instruction.text]
    wide = {each.function for each in code if BEYOND_BASELINE.match(each.text)}
    if not wide or not shareable & {each.function for each in code}:
        raise DevError("the listing shows no such instruction, or no such function")
    if faults := sorted(wide & shareable):
        raise DevError("\n" + "\n".join(faults))


def check_namespaces(compile: list[str]) -> None:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as probe:
        print("ISOSIMD_TARGET", file=probe, flush=True)
        expand = [*compile, "-E", "-P", "-imacros", "isosimd/core/detail/config.hpp", probe.name]
        flags = [[f"-march={cpu}"] for cpu in PROCESSORS]
        flags += [["-march=x86-64", f"-D__{name}__"] for name in EXTENSIONS.split()]
        names = [run(*expand, *each, quiet=True).split()[-1] for each in flags]
    if shared := [each for each, name in zip(flags, names, strict=True) if names.count(name) > 1]:
        raise DevError(f"these flags have no namespace of their own: {shared}")


def computes_in_floating_point(path: str) -> bool:
    listing = run("objdump", "-d", path, quiet=True)
    return bool(re.search(r"\tv?(?:add|sub|mul|div|fn?m(?:add|sub)\d+|cvt\w+)[sp]d\s", listing))


def checks(tally: Tally, arguments: list[str]) -> None:
    floating, integer, avx512, *compile = arguments
    with tally.check("targets share no symbol of the library"):
        check_own_symbols([floating, integer, avx512])
    with tally.check("the symbols that they may share hold only baseline instructions"):
        check_foreign_symbols(avx512)
    with tally.check("each processor and each extension has its own namespace"):
        check_namespaces(compile)
    with tally.check("ISOSIMD_INTEGER_ONLY leaves no floating-point arithmetic"):
        if computes_in_floating_point(integer) or not computes_in_floating_point(floating):
            raise DevError("the switch does not decide whether there is any")


run_script(checks)
