"""The package's own interface."""

import array
import base64
import concurrent.futures
import copy
import hashlib
import io
import itertools
import multiprocessing
import pathlib
import pickle
import signal
import subprocess
import sys
import threading
import types

import isosimd
import pytest
from isosimd import CTIDH511, CTIDH512, PublicKey, SecretKey, _batch, _native

SECRETS = [SecretKey.from_seed(CTIDH512, bytes([i, *range(1, 32)])) for i in range(6)]
KEYS = isosimd.public_key_batch(SECRETS, threads=0)
ORDINARY = b"\1".ljust(64, b"\0")
GROUP = isosimd.ClassGroup(CTIDH512)


@pytest.mark.parametrize(
    ("number", "opening"),
    [
        (511, "6507f46f"),
        (512, "0eb7c93a"),
        (1024, "6bf4b0b7"),
        (2048, "fd17b3fd"),
        (4096, "274611b9"),
        (isosimd.CTIDH512_TUNED, "91831c21"),
        (isosimd.CTIDH1024_TUNED, "207566b2"),
        (isosimd.CTIDH2048_TUNED, "6e18e824"),
    ],
)
def test_known_answer(number, opening):
    key = SecretKey.from_seed(number, bytes(range(32))).public_key()
    assert bytes(key)[:4].hex() == opening
    assert PublicKey.from_bytes(number, bytearray(bytes(key))) == key


def test_a_tuned_set_exchanges_with_its_original():
    tuned = SecretKey.generate(isosimd.CTIDH512_TUNED)
    assert isosimd.derive_batch(tuned, KEYS) == isosimd.derive_batch(SECRETS, tuned.public_key())
    assert pickle.loads(pickle.dumps(tuned)) == tuned
    group = isosimd.ClassGroup(isosimd.CTIDH512_TUNED)
    vector = memoryview(bytes(tuned)).cast("b").tolist()
    assert group.act_vartime(vector, group.base) == tuned.public_key()


def test_a_tuned_set_reads_and_writes_the_pem_of_the_headers():
    """`to_pem` of the C++ headers wrote the file, for the seed 0, 1, ..., 31."""
    text = pathlib.Path(__file__).with_name("tuned.pem").read_text()
    secret = SecretKey.from_pem(isosimd.CTIDH512_TUNED, text)
    key = PublicKey.from_pem(isosimd.CTIDH512_TUNED, text)
    assert secret == SecretKey.from_seed(isosimd.CTIDH512_TUNED, bytes(range(32)))
    assert secret.to_pem() + key.to_pem() == text
    assert key == secret.public_key()
    with pytest.raises(isosimd.BadPem, match="another type"):
        SecretKey.from_pem(512, text)


def test_the_version_is_the_projects():
    project = pathlib.Path(__file__).parents[3] / "meson.build"
    assert f"\n  version: '{isosimd.__version__}'," in project.read_text()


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
        (lambda: SecretKey.generate(512.0), TypeError, "not a float"),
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
        (lambda: GROUP.act_vartime(itertools.count(), KEYS[0]), ValueError, "more than 74"),
        (lambda: isosimd.ClassGroup(512, max_norm=-1), ValueError, "negative"),
        (lambda: SecretKey.from_hex(512, "0g" * 74), isosimd.BadText, "offset 1"),
        (lambda: SecretKey.from_hex(512, "00"), isosimd.WrongLength, "too short"),
        (lambda: PublicKey.from_pem(512, "# " + KEYS[0].to_pem()), isosimd.BadPem, "commented"),
        (
            lambda: PublicKey.from_pem(512, KEYS[0].to_pem().encode("utf-16")),
            isosimd.BadPem,
            "in UTF-16",
        ),
        (
            lambda: PublicKey.from_pem(512, KEYS[0].to_pem().replace("512", "512-X25519")),
            isosimd.BadPem,
            "hybrid",
        ),
    ],
)
def test_errors_name_the_cause(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda items: GROUP.act_vartime(items(GROUP.primes), GROUP.base),
        lambda items: GROUP.act_batch_vartime(items([GROUP.primes]), GROUP.base),
        lambda items: GROUP.act_batch_vartime([GROUP.primes], items(KEYS[:1])),
        lambda items: isosimd.validate_batch(512, items([ORDINARY])),
        lambda items: isosimd.public_key_batch(items(SECRETS)),
        lambda items: isosimd.derive_batch(items(SECRETS), KEYS),
        lambda items: isosimd.blind_batch(SECRETS, items(KEYS)),
    ],
)
@pytest.mark.parametrize("items", [dict.fromkeys, set, frozenset, str, len, lambda _: b""])
def test_only_a_sequence_passes_for_one(call, items):
    with pytest.raises(TypeError, match="must be a sequence"):
        call(items)


@pytest.mark.parametrize(
    "call",
    [
        lambda number: GROUP.act_vartime([number] * 74, GROUP.base),
        lambda number: isosimd.ClassGroup(512, max_norm=number),
        lambda number: isosimd.derive_batch(SECRETS, KEYS, threads=number),
        lambda number: PublicKey.from_coefficient(512, number),
    ],
)
@pytest.mark.parametrize("number", [True, 0.0, "0", b"0"])
def test_only_an_integer_passes_for_one(call, number):
    with pytest.raises(TypeError, match="must be an integer"):
        call(number)


def test_the_views_of_a_dict():
    exponents = dict.fromkeys(GROUP.primes, 0)
    assert GROUP.act_vartime(exponents.values(), KEYS[0]) == KEYS[0]
    with pytest.raises(TypeError, match="keys of a dict"):
        GROUP.act_vartime(exponents.keys(), KEYS[0])
    assert isosimd.public_key_batch(dict.fromkeys(SECRETS[:2]).keys()) == KEYS[:2]


def test_a_bad_key_disturbs_no_other():
    verdicts = isosimd.validate_batch(512, [ORDINARY, b"", *map(bytes, KEYS)])
    assert [type(v) for v in verdicts[:2]] == [isosimd.NotSupersingular, isosimd.WrongLength]
    assert verdicts[2:] == KEYS


def test_pem():
    text = KEYS[0].to_pem() + SECRETS[0].to_pem()
    assert PublicKey.from_pem(512, text) == KEYS[0]
    assert SecretKey.from_pem(512, text.replace("\n", "\r\n").encode("utf-8-sig")) == SECRETS[0]


def test_pem_validates_a_public_key():
    begin, *_, end = KEYS[0].to_pem().splitlines()
    text = f"{begin}\n{base64.b64encode(ORDINARY).decode()}\n{end}\n"
    with pytest.raises(isosimd.NotSupersingular, match="supersingular"):
        _native.from_pem(512, False, text.encode())
    with pytest.raises(isosimd.NotSupersingular):
        _native.to_pem(512, False, ORDINARY)
    with pytest.raises(isosimd.WrongLength):
        _native.to_pem(512, False, b"short")


def test_hex():
    assert SECRETS[0].to_hex() == bytes(SECRETS[0]).hex()
    assert SecretKey.from_hex(512, SECRETS[0].to_hex().upper()) == SECRETS[0]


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


def test_the_limit_on_the_norm(monkeypatch):
    vector = [2, -3] + [0] * 72
    assert isosimd.ClassGroup(512, max_norm=5).act_vartime(vector, GROUP.base) != GROUP.base
    with pytest.raises(isosimd.NormTooLarge, match="above 4"):
        isosimd.ClassGroup(512, max_norm=4).act_vartime(vector, GROUP.base)

    taken = []

    def act(number, exponents, curves, threads):
        taken.extend(memoryview(exponents).cast("i"))
        return curves

    monkeypatch.setattr(_native, "act_vartime", act)
    for heavy in ([886] * 74, [-(2**31)] + [0] * 73, [10**5000] * 74):
        with pytest.raises(isosimd.NormTooLarge, match=r"vector 1 .* 65536"):
            GROUP.act_batch_vartime([vector, heavy], GROUP.base)
    assert not taken
    isosimd.ClassGroup(512, max_norm=10**5).act_vartime([886] * 74, GROUP.base)
    assert sum(taken) == 886 * 74


@pytest.fixture
def durations(monkeypatch):
    """Batches read the time from a clock that is the sum of this list."""
    seconds = []
    monkeypatch.setattr(_batch, "time", types.SimpleNamespace(monotonic=lambda: sum(seconds)))
    return seconds


def test_heavy_vectors_after_light_ones_do_not_delay_ctrl_c(monkeypatch, durations):
    def act(number, exponents, curves, threads):
        durations.append(sum(memoryview(exponents).cast("i")) * 1e-5)
        return curves

    monkeypatch.setattr(_native, "act_vartime", act)
    GROUP.act_batch_vartime([[1] + [0] * 73] * 600 + [[32] * 74] * 600, GROUP.base)
    assert 0.1 < max(durations) < 0.3


def test_valid_keys_after_invalid_ones_do_not_delay_ctrl_c(monkeypatch, durations):
    def validate(number, keys, threads):
        verdicts = [2 if first else 0 for first in keys[::64]]
        durations.append(verdicts.count(0) * 0.01)
        return GROUP.base._curve * len(verdicts), array.array("i", verdicts).tobytes()

    monkeypatch.setattr(_native, "validate_batch", validate)
    isosimd.validate_batch(512, [b"\xff" * 64] * 600 + [bytes(64)] * 600)
    assert 0.1 < max(durations) < 0.3


@pytest.mark.skipif(sys.platform != "linux", reason="it needs the nm of binutils")
def test_the_extension_exports_only_its_entry():
    listing = subprocess.check_output(["nm", "-DP", "--defined-only", _native.__file__], text=True)
    assert [line.split()[0] for line in listing.splitlines()] == ["PyInit__native"]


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
