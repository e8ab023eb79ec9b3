"""Counting what passed, failed and was skipped."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

from .system import JOBS, DevError


@dataclass
class Tally:
    """The outcome of one `./dev test` or `./dev lint`."""

    passed: int = 0
    failed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    @contextmanager
    def guard(self, name: str) -> Iterator[None]:
        """Count a DevError in the block as a failure, and carry on after it."""
        try:
            yield
        except DevError as error:
            print(f"FAIL {name}: {error}", file=sys.stderr)
            self.failed.append(name)

    @contextmanager
    def check(self, name: str) -> Iterator[None]:
        """The block is one check, which fails by raising DevError."""
        with self.guard(name):
            yield
            print(f"ok   {name}")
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

    def finish(self, label: str) -> int:
        """Print the summary and return the exit status."""
        for reason in self.skipped:
            print(f"skipped: {reason}")
        for name in self.failed:
            print(f"failed: {name}")
        skips = f", {len(self.skipped)} skipped" if self.skipped else ""
        print(f"{label}: {self.passed} passed, {len(self.failed)} failed{skips}")
        return 1 if self.failed else 0
