"""Reading a program's machine code."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from .system import require, run


@dataclass(frozen=True)
class Instruction:
    """One line of a listing. `text` is fit for an assembler."""

    address: int
    encoding: bytes
    text: str
    function: str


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
