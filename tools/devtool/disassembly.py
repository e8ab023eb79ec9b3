"""Compiling one source file for some target, and reading its machine code."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import deps
from .system import BUILD, ROOT, require, run

AVX512F_FLAGS = ("-march=x86-64-v4", "-madx")
IFMA_FLAGS = (*AVX512F_FLAGS, "-mavx512ifma")


@dataclass(frozen=True)
class Instruction:
    """One line of a listing. `text` is fit for an assembler."""

    address: int
    encoding: bytes
    text: str
    function: str


def compiled(source: Path, name: str, compiler: str, flags: Sequence[str]) -> Path:
    """Build build/machine-code/NAME as a static program with fixed addresses."""
    program = BUILD / "machine-code" / name
    program.parent.mkdir(parents=True, exist_ok=True)
    headers = ["-I", str(ROOT / "include"), "-isystem", str(deps.prefix() / "include")]
    run(compiler, "-std=c++20", "-O2", "-static", *flags, *headers, source, "-o", program)
    return program


def disassemble(program: Path) -> list[Instruction]:
    """Every instruction of a program, in order of address."""
    listing = run(require("llvm-objdump-19", "llvm-19"), "-d", "--demangle", program, quiet=True)
    instructions = []
    function = ""
    for line in listing.splitlines():
        if heading := re.fullmatch(r"[0-9a-f]+ <(.*)>:", line):
            function = heading[1]
        elif parts := re.fullmatch(r" *([0-9a-f]+): ([0-9a-f ]+)\t(.*)", line):
            text = " ".join(re.split(r" <|\s# |//", parts[3])[0].split())
            instructions.append(
                Instruction(int(parts[1], 16), bytes.fromhex(parts[2]), text, function)
            )
    return instructions
