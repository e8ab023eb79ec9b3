"""The libFuzzer targets of tests/fuzz: briefly as a stage, and for longer as `./dev fuzz`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from .system import BUILD, ROOT, DevError, run
from .tally import Tally
from .tour import AVX2, compiler_command

# Each has a source, flags, and a number of runs for CI. The arithmetic addresses nothing by its
# input, so it goes without AddressSanitizer and compiles much sooner.
TARGETS = {
    "decoders": ("decoders", ["-fsanitize=fuzzer,address,undefined"], 30000),
    "expressions": ("expressions", ["-fsanitize=fuzzer", *AVX2], 15000),
    "expressions-p511": ("expressions", ["-fsanitize=fuzzer", *AVX2, "-DFUZZ_PRIME=P511"], 0),
    "expressions-p434": ("expressions", ["-fsanitize=fuzzer", *AVX2, "-DFUZZ_PRIME=P434"], 0),
}


def run_target(name: str, *options: str) -> None:
    """A failing input is saved beside the program, which takes it as an argument to repeat it."""
    source, flags, _ = TARGETS[name]
    program = BUILD / "fuzz" / name
    program.parent.mkdir(parents=True, exist_ok=True)
    build = [*compiler_command("clang"), "-O1", "-fno-sanitize-recover=all", *flags]
    run(*build, ROOT / f"tests/fuzz/{source}.cpp", "-o", program, quiet=True)
    seeds = [f"-seed_inputs={seed}" for seed in ROOT.glob(f"tests/fuzz/{source}.seed")]
    limits = ["-max_len=512", "-len_control=0", "-timeout=60", f"-artifact_prefix={program}-"]
    run(program, *seeds, *limits, *options, quiet=True)


def briefly(tally: Tally, _: Sequence[str]) -> None:
    """A fixed number of runs from a fixed seed."""
    tally.check_all(
        {
            f"{name}: {runs} inputs": partial(run_target, name, "-seed=1", f"-runs={runs}")
            for name, (_, _, runs) in TARGETS.items()
            if runs
        }
    )


def fuzz(words: Sequence[str]) -> int:
    """Each target, or the named ones, for some seconds. The corpus grows from run to run."""
    seconds = next((word for word in words if word.isdigit()), "300")
    names = [word for word in words if not word.isdigit()] or list(TARGETS)
    if unknown := [name for name in names if name not in TARGETS]:
        raise DevError(f"there is no fuzz target {unknown[0]}; there are {', '.join(TARGETS)}")

    def explore(name: str) -> None:
        corpus = BUILD / "fuzz" / f"{name}.corpus"
        corpus.mkdir(parents=True, exist_ok=True)
        run_target(name, f"-max_total_time={seconds}", str(corpus))

    print(f"Fuzzing for {seconds} s each: {', '.join(names)}")
    tally = Tally()
    tally.check_all({name: partial(explore, name) for name in names})
    return tally.finish("fuzz")
