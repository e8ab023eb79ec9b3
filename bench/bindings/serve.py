"""The Python side of tools/bench/bindings.py: serve.py MODULE SET."""

import importlib
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

scheme = importlib.import_module(sys.argv[1]).ctidh(int(sys.argv[2]))
secret = scheme.generate_secret_key()
received = bytes(scheme.derive_public_key(scheme.generate_secret_key()))


def request(start: float, arrival: float) -> float:
    time.sleep(max(0.0, start + arrival - time.monotonic()))
    scheme.dh(secret, scheme.public_key_from_bytes(received))
    return time.monotonic() - start


for line in sys.stdin:
    callers, *arrivals = map(float, line.split())
    with ThreadPoolExecutor(int(callers)) as pool:
        print(*pool.map(partial(request, time.monotonic()), arrivals), flush=True)
