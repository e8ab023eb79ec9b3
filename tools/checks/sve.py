"""Code for one SVE length harms no other CPU until it is called: sve.py PROGRAM BITS."""

from __future__ import annotations

from tools.dev.system import DevError, must_fail, run
from tools.dev.tally import Tally, run_script

CPUS = {f"{bits}-bit ones": f"max,sve{bits}=on" for bits in (128, 256, 512)}


def checks(tally: Tally, arguments: list[str]) -> None:
    program, bits = arguments

    def expect(cpu: str, call: str, output: str) -> None:
        if (printed := run("qemu-aarch64", "-cpu", cpu, program, call, quiet=True)) != output:
            raise DevError(f"{call} gave {printed}")

    for found, cpu in {**CPUS, "no SVE": "cortex-a72"}.items():
        with tally.check(f"on a CPU with {found}"):
            expect(cpu, "nothing", "")
            if found.startswith(bits):
                expect(cpu, "self_test", "passes\n")
                expect(cpu, "square", "9\n")
            else:
                expect(cpu, "self_test", "fails\n")
                cause = f"built for {bits}-bit SVE vectors, but this CPU has {found}"
                if found == "no SVE":
                    cause = "Illegal instruction"  # As with any instruction set that a CPU lacks.
                must_fail(cause, "qemu-aarch64", "-cpu", cpu, program, "square")


run_script(checks)
