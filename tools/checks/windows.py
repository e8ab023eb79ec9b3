"""The C library and Go for Windows, under Wine: windows.py BUILD XSIMD_INCLUDE WINE..."""

from __future__ import annotations

import re
import shlex
import shutil
from pathlib import Path

from tools.checks.sealing import check_sealing
from tools.dev.installation import Installation, go_program, guide_code, installation
from tools.dev.system import ROOT, DevError, run
from tools.dev.tally import Tally, run_script

GCC = "x86_64-w64-mingw32-gcc-posix"
GXX = "x86_64-w64-mingw32-g++-posix"
TARGET = "--target=x86_64-w64-mingw32"
SYSTEM_DLLS = {"advapi32.dll", "kernel32.dll", "msvcrt.dll"}
TESTS = ROOT / "tests/interop"


def headers_of(binary: Path) -> str:
    return run("x86_64-w64-mingw32-objdump", "-p", binary, quiet=True)


def check_stands_alone(binary: Path) -> None:
    needed = set(re.findall(r"DLL Name: (\S+)", headers_of(binary).lower(), re.IGNORECASE))
    if not needed or needed - SYSTEM_DLLS:
        raise DevError(f"{binary.name} needs {sorted(needed)}")


def check_exports(dll: Path) -> None:
    exported = set(re.findall(r"^\t\[ *\d+\] (\w\S*)$", headers_of(dll), re.MULTILINE))
    declared = set(re.findall(r"\b(isosimd_\w+)\(", (ROOT / "capi/isosimd.h").read_text()))
    if exported != declared:
        raise DevError(f"it differs from isosimd.h in {sorted(exported ^ declared)[:5]}")


def built(installed: Installation, source: str, package: str, *compiler: str) -> Path:
    """A C program, by pkg-config alone. It lies beside the DLL."""
    flags = run("pkg-config", "--cflags", "--libs", package, env=installed.env, quiet=True)
    program = installed.prefix / "bin/program.exe"
    run(*compiler, "-std=c99", TESTS / source, *shlex.split(flags), "-o", program, quiet=True)
    return program


def check_cmake(installed: Installation, wine: list[str]) -> None:
    folder = Path(shutil.copytree(ROOT / "tests/package/c", installed.root / "cmake"))
    shutil.copy(TESTS / "exchange.c", folder)
    options = [f"-DCMAKE_PREFIX_PATH={installed.prefix}", "-DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON"]
    options += ["-DCMAKE_SYSTEM_NAME=Windows", f"-DCMAKE_C_COMPILER={GCC}"]
    options += [f"-DCMAKE_RUNTIME_OUTPUT_DIRECTORY={installed.prefix / 'bin'}"]
    run("cmake", "-GNinja", "-Bbuild", *options, cwd=folder, quiet=True)
    run("cmake", "--build", "build", cwd=folder, quiet=True)
    run(*wine, installed.prefix / "bin/dynamic.exe", quiet=True)


def check_c(tally: Tally, installed: Installation, wine: list[str]) -> None:
    with tally.check("the DLL exports the functions of isosimd.h, and needs only the system"):
        check_exports(dll := installed.prefix / "bin/libisosimd-0.dll")
        check_stands_alone(dll)
    with tally.check("every call of the DLL"):
        run(*wine, built(installed, "every_call.c", "libisosimd", GCC), quiet=True)
    with tally.check("CMake finds the DLL"):
        check_cmake(installed, wine)
    for linker in ("bfd", "lld"):
        options = [TARGET, f"-fuse-ld={linker}"]
        with tally.check(f"{linker} keeps sealed targets apart"):
            check_sealing(["clang++-19", TARGET], [options[1], "-static", "-pthread"], wine)
        with tally.check(f"{linker}: an exchange with the archive, on each target of this CPU"):
            program = built(installed, "exchange.c", "libisosimd-static", "clang-19", *options)
            check_stands_alone(program)
            for target in ("portable", "avx2"):
                run(*wine, program, target, env={"ISOSIMD_MAX_TARGET": target}, quiet=True)


def check_go(tally: Tally, installed: Installation, wine: list[str]) -> None:
    system = Path(run(*wine, "winepath", "C:/windows/system32", quiet=True).strip())
    if not (generator := system / "bcryptprimitives.dll").exists():
        run(GCC, "-shared", ROOT / "tests/platforms/windows/bcryptprimitives.c", "-o", generator)
    installed.go_env = {"CGO_ENABLED": "1", "GOOS": "windows", "GOARCH": "amd64", "CC": GCC}
    module = ROOT / "bindings/go"
    with tally.check("the Go guide's program is one file"):
        program = go_program(installed, "guide", guide_code("go").replace("1024", "512"), module)
        check_stands_alone(program)
        run(*wine, program, quiet=True)
    with tally.check("go test"):
        options = [f"-exec={shlex.join(wine)}", "-skip=4096"]
        installed.go("test", *options, "./src", "./src/ctidh511", cwd=module)


def check_one_error(xsimd: str) -> None:
    source = ROOT / "tests/package/consumer.cpp"
    options = ["-std=c++20", "-fsyntax-only", "-Iinclude", "-isystem", xsimd]
    try:
        run(GXX, *options, source, quiet=True)
    except DevError as error:
        if "compile isosimd with Clang" in str(error) and str(error).count("error:") == 1:
            return
        raise
    raise DevError("it compiled")


def checks(tally: Tally, arguments: list[str]) -> None:
    build, xsimd, *wine = arguments
    wine = ["env", *wine]
    with tally.check("g++ gets one error"):
        check_one_error(xsimd)
    with installation(Path(build)) as installed:
        check_c(tally, installed, wine)
        check_go(tally, installed, wine)


run_script(checks)
