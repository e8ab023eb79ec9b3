"""The package's own interface."""

import concurrent.futures
import copy
import hashlib
import io
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading

import isosimd
import pytest
from isosimd import CTIDH511, CTIDH512, PublicKey, SecretKey

SECRETS = [SecretKey.from_seed(CTIDH512, bytes([i, *range(1, 32)])) for i in range(6)]
KEYS = isosimd.public_key_batch(SECRETS, threads=0)
ORDINARY = b"\1".ljust(64, b"\0")


@pytest.mark.parametrize(
    ("number", "opening"),
    [
        (511, "6507f46f"),
        (512, "0eb7c93a"),
        (1024, "6bf4b0b7"),
        (2048, "fd17b3fd"),
        (4096, "274611b9"),
    ],
)
def test_known_answer(number, opening):
    key = SecretKey.from_seed(number, bytes(range(32))).public_key()
    assert bytes(key)[:4].hex() == opening
    assert PublicKey.from_bytes(number, bytearray(bytes(key))) == key


def test_batches_and_threads_match_single_calls():
    shared = isosimd.derive_batch(SECRETS[0], KEYS)
    assert isosimd.derive_batch(iter(SECRETS), KEYS[0], threads=2) == shared
    assert [bytes(key) for key in isosimd.blind_batch(SECRETS, KEYS[0])] == list(map(bytes, shared))
    with concurrent.futures.ThreadPoolExecutor(18) as pool:
        assert list(pool.map(SECRETS[0].derive, KEYS * 3)) == shared * 3
    assert shared[1].hashed() == hashlib.shake_256(bytes(shared[1])).digest(64)
    assert isosimd.derive_batch([], []) == isosimd.public_key_batch([]) == []


def test_keys_are_values():
    for key in (SECRETS[0], KEYS[0], SECRETS[0].derive(KEYS[1])):
        assert len({key, copy.deepcopy(key), pickle.loads(pickle.dumps(key))}) == 1
        assert key != bytes(key)
        with pytest.raises(AttributeError):
            key.parameters = CTIDH511
    assert len({*SECRETS, *KEYS}) == 12


def test_secrets_are_not_printed():
    assert f"{SECRETS[0]} {SECRETS[0]!r}" == " ".join(["<isosimd.SecretKey of CTIDH512>"] * 2)
    assert repr(SECRETS[0].derive(KEYS[1])) == "<isosimd.SharedSecret of CTIDH512>"


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: PublicKey.from_bytes(512, b"short"), isosimd.WrongLength, "64 bytes, not 5"),
        (lambda: PublicKey.from_bytes(512, "text"), TypeError, "not str"),
        (lambda: PublicKey.from_bytes(512, ORDINARY), isosimd.NotSupersingular, "supersingular"),
        (lambda: PublicKey.from_bytes(512, b"\xff" * 64), isosimd.NotCanonical, "canonical"),
        (lambda: PublicKey.from_coefficient(512, -2), isosimd.SingularCurve, "singular"),
        (lambda: SecretKey.from_bytes(512, b"\x7f" * 74), isosimd.OutsideKeySpace, "key space"),
        (lambda: SecretKey.generate(513), ValueError, "not 513"),
        (lambda: SecretKey.generate(b"secret"), TypeError, "not a bytes"),
        (lambda: SecretKey(), TypeError, "from_bytes"),
        (lambda: SECRETS[0].derive(SECRETS[1]), TypeError, "expected a PublicKey"),
        (lambda: SECRETS[0].derive(PublicKey.base(1024)), isosimd.WrongSet, "CTIDH1024"),
        (lambda: isosimd.derive_batch(SECRETS, KEYS[1:]), ValueError, "6 secret keys for 5"),
        (lambda: isosimd.derive_batch(SECRETS, KEYS, threads=-1), ValueError, "threads"),
        (lambda: SecretKey.from_pem(512, KEYS[0].to_pem()), isosimd.BadPem, "another type"),
        (
            lambda: SecretKey.generate_like_highctidh(512, bytes),
            isosimd.RandomSourceFailed,
            "stuck",
        ),
        (
            lambda: SecretKey.generate_like_highctidh(512, io.BytesIO().read),
            isosimd.RandomSourceFailed,
            "gave 0",
        ),
        (
            lambda: isosimd.ClassGroup(512).act_vartime([1], KEYS[0]),
            ValueError,
            "1 exponents for 74",
        ),
        (lambda: isosimd.ClassGroup(512).act_vartime([0.5] * 74, KEYS[0]), TypeError, "integers"),
    ],
)
def test_errors_name_the_cause(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_a_bad_key_disturbs_no_other():
    verdicts = isosimd.validate_batch(512, [ORDINARY, b"", *map(bytes, KEYS)])
    assert [type(v) for v in verdicts[:2]] == [isosimd.NotSupersingular, isosimd.WrongLength]
    assert verdicts[2:] == KEYS


def test_pem():
    text = KEYS[0].to_pem() + SECRETS[0].to_pem()
    assert PublicKey.from_pem(512, text) == KEYS[0]
    assert SecretKey.from_pem(512, text.replace("\n", "\r\n").encode("utf-8-sig")) == SECRETS[0]


def test_class_group():
    group = isosimd.ClassGroup(CTIDH512)
    vectors = [memoryview(bytes(secret)).cast("b").tolist() for secret in SECRETS]
    assert group.act_batch_vartime(vectors, group.base, threads=0) == KEYS
    assert group.act_vartime((-e for e in vectors[0]), group.base) == KEYS[0].twist()
    assert PublicKey.from_coefficient(512, -KEYS[0].coefficient) == KEYS[0].twist()
    assert (group.primes[-1], CTIDH512.p.bit_length()) == (587, 511)

    twenty, forty = ([0, 0, 0, size] + [0] * 70 for size in (20, 40))
    halfway = group.act_vartime(twenty, group.base)
    assert group.act_batch_vartime([forty, twenty], [group.base, halfway]).count(halfway) == 0
    assert group.act_vartime(forty, group.base) == group.act_vartime(twenty, halfway)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing_beside_busy_threads(method):
    busy = [threading.Thread(target=SECRETS[0].public_key) for _ in range(8)]
    for thread in busy:
        thread.start()
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(SecretKey.public_key, SECRETS).get(timeout=300) == KEYS
    for thread in busy:
        thread.join()


def test_ctrl_c_ends_a_batch_that_would_take_hours():
    program = """if True:
        import isosimd, os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        secrets = [isosimd.SecretKey.generate(2048)] * 100_000
        threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
        isosimd.public_key_batch(secrets)
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=300)
    assert done.returncode == -signal.SIGINT
    assert b"KeyboardInterrupt" in done.stderr
