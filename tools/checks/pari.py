"""Curve functions against PARI/GP, over Fp and Fp2: pari.py SCRIPT PRIME DEGREES CALCULATOR."""

from __future__ import annotations

import tempfile
from pathlib import Path

from tools.dev.system import run
from tools.dev.tally import Tally, run_script


def compare(questions: str, prime: str, degree: str, calculator: Path) -> str:
    with tempfile.TemporaryDirectory(prefix="isosimd-") as work:
        script = Path(work) / "main.gp"
        script.write_text(
            f'p = {prime}; degree = {degree}; calculator = "{calculator}";\n'
            f'scratch = "{work}/cases";\n'
            f'read("tests/pari/{questions}");\n'
            "quit(0);\n"
        )
        # Without `recover`, any error ends GP with a status.
        return run("gp", "-qf", "-s", "256M", "-D", "recover=0", script, quiet=True)


def checks(tally: Tally, arguments: list[str]) -> None:
    questions, prime, degrees, calculator = arguments
    for degree in degrees.split(","):
        with tally.check(f"{questions} agrees over the field of ({prime})^{degree} elements"):
            for line in compare(questions, prime, degree, Path(calculator).resolve()).splitlines():
                print(f"# {line}")


run_script(checks)
