"""Every CTIDH set against the highctidh package, with fresh keys: highctidh.py CTIDH_PARTY."""

from __future__ import annotations

import sys
from functools import partial

from tools.dev import peers
from tools.dev.system import ROOT, run
from tools.dev.tally import Tally, run_script


def checks(tally: Tally, arguments: list[str]) -> None:
    command = [sys.executable, str(ROOT / "tests/interop/live_exchange.py"), *arguments]
    exchange = partial(run, *command, env={"PYTHONPATH": str(peers.highctidh())}, quiet=True)
    sets = ("511", "512", "1024", "2048")
    tally.check_all({f"CTIDH-{s} with highctidh": partial(exchange, s) for s in sets})


run_script(checks)
