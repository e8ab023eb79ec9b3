"""Threads that share keys. On free-threaded Python they run in the extension all at once."""

import concurrent.futures
import contextlib
import ctypes
import random
import sys
import sysconfig
import threading

import isosimd
import pytest
from isosimd.highctidh import CSIDHError, ctidh

THREADS = 8


def together(work):
    start = threading.Barrier(THREADS, timeout=300)

    def run(index):
        start.wait()
        return work(index)

    with concurrent.futures.ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_the_import_leaves_the_gil_off():
    assert not sys._is_gil_enabled()


def test_threads_get_the_answers_of_one():
    def work(_):
        stream = random.Random(1)
        keys = [
            isosimd.SecretKey.generate_like_highctidh(511, stream.randbytes) for _ in range(100)
        ]
        texts = [key.to_pem() + key.to_hex() for key in keys]
        with pytest.raises(isosimd.BadPem):
            isosimd.PublicKey.from_pem(511, texts[0])
        return texts, keys[0].public_key()

    assert together(work) == [work(0)] * THREADS


def test_a_key_that_changes_during_a_call_is_used_only_as_it_was_checked():
    scheme = ctidh(511)
    secret = scheme.generate_secret_key()
    expected, exponent = scheme.derive_public_key(secret), secret.e[0]
    finished = []

    def work(index):
        if index == 0:
            while len(finished) < THREADS - 1:
                for value in (100, exponent):  # 100 is outside the key space.
                    ctypes.memset(ctypes.addressof(secret), value, 1)
            return expected
        try:
            while True:
                with contextlib.suppress(CSIDHError):
                    return scheme.derive_public_key(secret)
        finally:
            finished.append(index)

    assert together(work) == [expected] * THREADS
