"""Pack a built package into wheels that need nothing but the C library.

wheels.py --build BUILD --prefix PREFIX --out FOLDER [--whole] PACKAGE...

Each package is a folder that python/CMakeLists.txt has built. The driver for CPUs and the denoiser get a wheel each,
or with --whole go into the package's own. The converters get a wheel each too, but not with --whole.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
import tomllib
from collections.abc import Iterable
from pathlib import Path
from platform import machine

SOURCE = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((SOURCE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
SYSTEM_LIBRARY = re.compile(r"(ld-linux.*|lib(c|dl|m|pthread|resolv|rt|util))\.so")
PLATFORM = f"manylinux_2_34_{machine()}"  # the C library that conda-forge's compiler builds for
EXTRAS = {
    "cpu": ("Lambent's driver for CPUs: Mesa's lavapipe", ["libvulkan_lvp.so"]),
    "denoise": (
        "Lambent's denoiser: Open Image Denoise",
        ["libOpenImageDenoise.so.2", "libOpenImageDenoise_device_cpu.so.*"],
    ),
}
CONVERTERS = {"cad": "STEP and IGES, with Open CASCADE", "usd": "USD, with OpenUSD"}


def run(*words: str | Path) -> str:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def run_script(name: str, **settings: str | Path) -> None:
    run("cmake", *(f"-D{key}={value}" for key, value in settings.items()), "-P", SOURCE / f"cmake/{name}.cmake")


def libraries_of(files: Iterable[Path]) -> dict[str, Path]:
    """Find all that the files need, by the names that they ask for."""
    found = re.findall(r"^\t(\S+) => (/.*) \(0x", run("ldd", *files), re.MULTILINE)
    return {name: Path(file) for name, file in found if not SYSTEM_LIBRARY.match(name)}


def private_name(name: str) -> str:
    """The loader takes any loaded library of the same name, and another package's may well be older."""
    return name.replace(".so", "-lambent.so", 1)


def bundle(source: Path, target: Path, rpath: str, soname: str = "") -> None:
    """Copy a program or a library, so that it finds its own libraries by their private names."""
    target.parent.mkdir(parents=True, exist_ok=True)
    run("strip", "--strip-unneeded", source, "-o", target)
    changes = ["--set-soname", soname] if soname else []
    for name in run("patchelf", "--print-needed", target).split():
        changes += [] if SYSTEM_LIBRARY.match(name) else ["--replace-needed", name, private_name(name)]
    if changes:
        run("patchelf", *changes, target)
    run("patchelf", "--force-rpath", "--set-rpath", rpath, target)


def add_libraries(package: Path, needed: dict[str, Path], loaded: list[Path]) -> list[Path]:
    """Those that are loaded by name keep theirs. Give the files that were copied."""
    for name, file in needed.items():
        # wgpu asks for Vulkan's loader by its usual name, and must get the one that is loaded.
        soname = name if name.startswith("libvulkan.") else private_name(name)
        bundle(file, package / "lib" / private_name(name), "$ORIGIN", soname)
    for file in loaded:
        bundle(file, package / "lib" / file.name, "$ORIGIN")
    return [*needed.values(), *loaded]


def add_extra(package: Path, extra: str, prefix: Path, present: set[str]) -> list[Path]:
    loaded = [file for pattern in EXTRAS[extra][1] for file in (prefix / "lib").glob(pattern)]
    needed = {name: file for name, file in libraries_of(loaded).items() if name not in present}
    present |= needed.keys()
    if extra == "cpu":
        shutil.copytree(SOURCE / "cmake/share", package / "share")
    return add_libraries(package, needed, loaded)


def pack(
    tree: Path, name: str, tag: str, metadata: list[str], bundled: list[Path], options: argparse.Namespace
) -> None:
    info = tree / f"{name.replace('-', '_')}-{options.version}.dist-info"
    (info / "licenses").mkdir(parents=True)
    shutil.copy(SOURCE / "LICENSE", info / "licenses")
    run_script("licenses", PREFIX=options.prefix, FOLDER=info / "licenses", FILES=";".join(map(str, bundled)))
    head = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {options.version}"]
    (info / "METADATA").write_text("\n".join(head + metadata) + "\n", encoding="utf-8")
    (info / "WHEEL").write_text(
        f"Wheel-Version: 1.0\nGenerator: lambent\nRoot-Is-Purelib: false\nTag: {tag}-{PLATFORM}\n"
    )
    if name == PROJECT["name"]:
        scripts = (f"{command} = {function}\n" for command, function in PROJECT["scripts"].items())
        (info / "entry_points.txt").write_text("[console_scripts]\n" + "".join(scripts))
        shutil.copy(options.nanobind_license, info / "licenses/nanobind.txt")
    print(run("wheel", "pack", tree, "--dest-dir", options.out).strip())


def metadata_of(options: argparse.Namespace) -> list[str]:
    lines = [f"Summary: {PROJECT['description']}", f"Requires-Python: {PROJECT['requires-python']}", "License: MIT"]
    lines += [f"Requires-Dist: {need}" for need in PROJECT["dependencies"]]
    extras = {extra: [] if options.whole else [f"lambent-{extra}=={options.version}"] for extra in EXTRAS}
    extras |= {name: [f"lambent-{name}=={options.version}"] for name in CONVERTERS}
    for extra, needs in (PROJECT["optional-dependencies"] | extras).items():
        lines += [f"Provides-Extra: {extra}", *(f'Requires-Dist: {need}; extra == "{extra}"' for need in needs)]
    return [
        *lines,
        "Description-Content-Type: text/markdown",
        "",
        (SOURCE / "docs/python.md").read_text(encoding="utf-8"),
    ]


def pack_package(built: Path, tree: Path, options: argparse.Namespace) -> set[str]:
    """Give the names of the libraries that it has."""
    package = tree / "lambent"
    shutil.copytree(built, package, ignore=shutil.ignore_patterns("bin", "*.so", "__pycache__"))
    modules = sorted(built.glob("*.so"))
    programs = [options.build / "bin" / name for name in ("lambent", "lambent-player")]
    for module in modules:
        bundle(module, package / module.name, "$ORIGIN/lib")
    for program in programs:
        bundle(program, package / "bin" / program.name, "$ORIGIN/../lib")
    wgpu = options.prefix / "lib/libwgpu_native.so"
    needed = libraries_of([*modules, *programs, wgpu])
    bundled = add_libraries(package, needed, [wgpu])
    present = set(needed)
    for extra in EXTRAS if options.whole else ():
        bundled += add_extra(package, extra, options.prefix, present)
    tag = "cp312-abi3" if ".abi3." in modules[0].name else "cp311-cp311"
    pack(tree, PROJECT["name"], tag, metadata_of(options), bundled, options)
    return present


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    for name in ("--build", "--prefix", "--out", "--nanobind-license"):
        parser.add_argument(name, type=Path, required=True)
    parser.add_argument("--whole", action="store_true")
    parser.add_argument("packages", type=Path, nargs="+")
    options = parser.parse_args()
    options.version = run(options.build / "bin/lambent", "--version").split()[1]
    options.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for index, built in enumerate(options.packages):
            present = pack_package(built, Path(scratch, str(index)), options)
        for extra, (summary, _) in () if options.whole else EXTRAS.items():
            tree = Path(scratch, extra)
            bundled = add_extra(tree / "lambent", extra, options.prefix, set(present))
            pack(tree, f"lambent-{extra}", "py3-none", [f"Summary: {summary}"], bundled, options)
        for name, formats in () if options.whole else CONVERTERS.items():
            tree = Path(scratch, name)
            run_script(
                "converters", NAME=name, BUILD=options.build, PREFIX=options.prefix.parent / name, OUT=tree / "lambent"
            )
            pack(tree, f"lambent-{name}", "py3-none", [f"Summary: Lambent's reader of {formats}"], [], options)


if __name__ == "__main__":
    main()
