"""isosimd.highctidh beside the real package."""

import concurrent.futures
import copy
import ctypes
import pathlib
import pickle
import random
import subprocess
import sys
import threading
import types

import highctidh
import isosimd
import isosimd.highctidh as ours
import pytest

SETS = [511, 512, 1024, 2048]


def from_stream(package, size, seed, alphabet):
    """The key, and the requests that led to it. A small alphabet makes ties."""
    stream, requests = random.Random(seed), []

    def rng(buffer, context):
        requests.append((len(buffer), context))
        buffer[:] = bytes(stream.choices(alphabet, k=len(buffer)))

    return bytes(package.ctidh(size).generate_secret_key(rng=rng, context=seed % 3)), requests


@pytest.mark.parametrize("size", SETS)
@pytest.mark.parametrize("alphabet", [range(256), (0, 2, 128, 255)])
def test_the_same_stream_gives_the_same_key_after_the_same_requests(size, alphabet):
    for seed in random.sample(range(2**32), 40):
        assert from_stream(ours, size, seed, alphabet) == from_stream(
            highctidh, size, seed, alphabet
        )


def transcript(package):
    """What each call gives or raises."""
    scheme = package.ctidh(511)
    a, b = (
        scheme.private_key_from_bytes(from_stream(package, 511, n, range(256))[0]) for n in (1, 2)
    )
    key, out = a.derive_public_key(), scheme.public_key()
    ordinary = scheme.public_key.frombytes(b"\1" + bytes(63), validate=False)
    calls = [
        lambda: (scheme.field_size, scheme.pk_size, scheme.sk_size, len(a), repr(a), repr(key)),
        lambda: (list(a.e), list(key.A), bytes(scheme.base), bytes(scheme.private_key())),
        lambda: scheme.dh(b, key),
        lambda: scheme.dh(sk=b, pk=key, _hash=lambda data, size: (data, size)),
        lambda: bytes(scheme.blind_dh(blind_sk=a, sk=b, pk=key)),
        lambda: (scheme.csidh(out, key, b), bytes(out)),
        lambda: (scheme.validate(key), scheme.validate(scheme.base)),
        lambda: bytes(scheme.public_key_from_hex(bytes(key).hex())),
        lambda: bytes(scheme.private_key_from_hex(bytes(a).hex())),
        lambda: bytes(scheme.private_key_from_hex(f" {bytes(a).hex(' ').upper()}\n")),
        lambda: scheme.private_key_from_hex(bytes(a).hex().encode()),
        lambda: scheme.private_key_from_hex(bytes(a).hex()[2:]),
        lambda: scheme.private_key_from_hex("7f" * 74),
        lambda: scheme.private_key_from_hex("\ud800"),
        lambda: package.ctidh(513),
        lambda: scheme.validate(ordinary),
        lambda: scheme.dh(a, ordinary),
        lambda: scheme.blind(a, ordinary),
        lambda: scheme.dh(package.ctidh(512).private_key(), key),
        lambda: scheme.public_key_from_bytes(bytes(64)),
        lambda: scheme.public_key_from_bytes(bytearray(bytes(key))),
        lambda: scheme.public_key_from_hex("zz"),
        lambda: scheme.private_key_from_hex("zz"),
        lambda: scheme.private_key_from_bytes(b"\x7f" * 74),
        lambda: scheme.generate_secret_key(rng=print, rng_bytes=print),
    ]
    for call in calls:
        try:
            yield call()
        except Exception as error:
            yield type(error).__name__


def test_calls_give_and_raise_what_highctidh_does():
    assert list(transcript(ours)) == list(transcript(highctidh))


def contexts_seen(package, context, read=lambda address: address):
    seen = set()

    def rng(buffer, address):
        seen.add(read(address))
        buffer[:] = random.randbytes(len(buffer))

    try:
        package.ctidh(511).generate_secret_key(rng=rng, context=context)
    except ctypes.ArgumentError:
        return "refused"
    return seen


@pytest.mark.parametrize(
    "context",
    [
        *(0, -1, 2**70 + 3, True, b"session", types.SimpleNamespace(_as_parameter_=9)),
        *(ctypes.c_void_p(), ctypes.c_void_p(7), ctypes.c_char_p(b"session")),
        *(ctypes.byref(ctypes.c_int()), ctypes.pointer(ctypes.c_int()), (ctypes.c_int * 2)()),
        *(1.5, bytearray(2), ctypes.c_size_t(7)),
    ],
)
def test_a_context_arrives_as_in_highctidh(context):
    assert contexts_seen(ours, context) == contexts_seen(highctidh, context)
    assert any(bytes(ours.ctidh(511).generate_secret_key(context=context)))


def test_a_text_can_be_read_through_its_context():
    assert contexts_seen(ours, "session" * 9, ctypes.wstring_at) == {"session" * 9}


def test_a_key_that_is_overwritten_is_validated_again():
    scheme = ours.ctidh(512)
    secret = scheme.generate_secret_key()
    key = pickle.loads(pickle.dumps(scheme.derive_public_key(secret)))
    assert scheme.validate(key)
    key.A[0] ^= 1
    with pytest.raises(ours.CSIDHError):
        scheme.dh(secret, key)


def test_an_exception_of_the_source_comes_through():
    scheme = ours.ctidh(512)
    key = scheme.private_key()
    with pytest.raises(ZeroDivisionError):
        scheme.generate_secret_key_inplace(key, rng=lambda buffer, context: 1 / 0)
    assert not any(bytes(key))


def test_the_bare_c_functions():
    scheme, stream = ours.ctidh(512), random.Random(5)

    @ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p)
    def fill(address, size, context):
        ctypes.memmove(address, bytes(stream.choices(range(256), k=size)), size)

    key = scheme.private_key()
    scheme.csidh_private_withrng(ctypes.byref(key), 7, fill)
    assert bytes(key) == from_stream(highctidh, 512, 5, range(256))[0]


def test_private_keys_are_values():
    scheme = ours.ctidh(512)
    key = scheme.generate_secret_key()
    assert key.hex() == bytes(key).hex()
    for twin in (copy.copy(key), copy.deepcopy(key), scheme.private_key_from_hex(key.hex())):
        assert twin == key
        twin.e[73] = 100
        assert twin != key
        with pytest.raises(ours.CSIDHError, match="key space"):
            twin.derive_public_key()


def test_threads_that_start_together_share_the_classes_of_keys(monkeypatch):
    together, new_classes = threading.Barrier(2, timeout=300), ours._new_classes

    def both_make_them(number):
        together.wait()
        return new_classes(number)

    monkeypatch.setattr(ours, "_classes", {})
    monkeypatch.setattr(ours, "_new_classes", both_make_them)
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        schemes = list(pool.map(ours.ctidh, [511, isosimd.CTIDH511]))
    assert len({(s.private_key, s.public_key) for s in [*schemes, ours.ctidh(511)]}) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc/self/maps")
def test_an_erased_private_key_leaves_no_copy():
    program = pathlib.Path(__file__).with_name("erased_key.py")
    done = subprocess.run([sys.executable, program], capture_output=True, text=True, timeout=300)
    assert (done.stdout, done.stderr, done.returncode) == ("", "", 0)
