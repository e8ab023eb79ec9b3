"""Counting what passed, failed and was skipped, in the lines of the Test Anything Protocol."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

from .system import JOBS, DevError


@dataclass
class Tally:
    """The outcome of one `./dev test`, `./dev lint` or script of tools/checks."""

    passed: int = 0
    failed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    @contextmanager
    def guard(self, name: str) -> Iterator[None]:
        """Count a DevError in the block as a failure, and carry on after it."""
        try:
            yield
        except DevError as error:
            print(f"not ok - {name}")
            print(f"{name}: {error}", file=sys.stderr)
            self.failed.append(name)

    @contextmanager
    def check(self, name: str) -> Iterator[None]:
        """The block is one check, which fails by raising DevError."""
        with self.guard(name):
            yield
            print(f"ok - {name}")
            self.passed += 1

    def check_all(self, checks: Mapping[str, Callable[[], object]]) -> None:
        """Run named checks side by side."""
        with ThreadPoolExecutor(JOBS) as pool:
            outcomes = {name: pool.submit(check) for name, check in checks.items()}
            try:
                for name, outcome in outcomes.items():
                    with self.check(name):
                        outcome.result()
            finally:
                pool.shutdown(cancel_futures=True)

    def skip(self, name: str, reason: str) -> None:
        print(f"ok - {name} # SKIP {reason}")
        self.skipped.append(f"{name}: {reason}")

    def count(self, test: str, result: str, output: str) -> None:
        """Add a test that Meson ran: each of its TAP lines, or else the test as one."""
        lines = re.findall(r"^(ok|not ok) - (.*?)(?: # SKIP (.*))?$", output, re.MULTILINE)
        failed = [f"{test}: {name}" for verdict, name, _ in lines if verdict != "ok"]
        self.failed += failed or ([] if result in ("OK", "SKIP") else [test])
        self.skipped += [f"{test}: {name}: {reason}" for _, name, reason in lines if reason]
        self.passed += sum(verdict == "ok" and not reason for verdict, _, reason in lines)
        if not lines:
            self.passed += result == "OK"
            self.skipped += [test] if result == "SKIP" else []

    def finish(self, label: str) -> int:
        """Print the summary and return the exit status."""
        for reason in self.skipped:
            print(f"skipped: {reason}")
        for name in self.failed:
            print(f"failed: {name}")
        skips = f", {len(self.skipped)} skipped" if self.skipped else ""
        print(f"{label}: {self.passed} passed, {len(self.failed)} failed{skips}")
        return 1 if self.failed else 0


def run_script(checks: Callable[[Tally, list[str]], None]) -> None:
    """Run the checks of a script on its arguments, and end with TAP's count of them."""
    tally = Tally()
    with tally.guard("preparation"):
        checks(tally, sys.argv[1:])
    print(f"1..{tally.passed + len(tally.failed) + len(tally.skipped)}")
    sys.exit(bool(tally.failed))
