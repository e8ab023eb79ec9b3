"""Theta chains against PARI/GP, through Kani's lemma: kani.py TEST_PROGRAM."""

from __future__ import annotations

import tempfile
from pathlib import Path

from tools.dev.system import run
from tools.dev.tally import Tally, run_script


def checks(tally: Tally, arguments: list[str]) -> None:
    (program,) = arguments
    with (
        tally.check("isogenies between products agree with PARI"),
        tempfile.TemporaryDirectory(prefix="isosimd-") as work,
    ):
        # Without `recover`, any error ends GP with a status.
        cases = run("gp", "-qf", "-s", "64M", "-D", "recover=0", "tests/pari/kani.gp", quiet=True)
        (Path(work) / "kani-chains.rsp").write_text(cases)
        vectors = {"ISOSIMD_VECTORS": work}
        run(Path(program).resolve(), "-w", "NoTests", "[vectors]", env=vectors, quiet=True)
        print(f"# {cases.count('reason =')} cases")


run_script(checks)
