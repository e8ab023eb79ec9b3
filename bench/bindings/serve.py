"""The Python side of bench/bindings.cpp: serve.py MODULE. Each line is CALLERS REQUESTS."""

import importlib
import sys
from concurrent.futures import ThreadPoolExecutor

scheme = importlib.import_module(sys.argv[1]).ctidh(1024)
secret = scheme.generate_secret_key()
received = bytes(scheme.derive_public_key(scheme.generate_secret_key()))


def request(key: bytes) -> object:
    return scheme.dh(secret, scheme.public_key_from_bytes(key))


for line in sys.stdin:
    callers, requests = map(int, line.split())
    with ThreadPoolExecutor(callers) as pool:
        print(len(list(pool.map(request, [received] * requests))), flush=True)
