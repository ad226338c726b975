"""Builds libkiln with make, and puts it in the package beside the extension that uses it."""

import os
import re
import subprocess
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildWithLibrary(build_ext):
    def run(self) -> None:
        # Under pip, missing system packages are named and never installed.
        subprocess.run(["make", "-s", "build/libkiln.so"], check=True, env={**os.environ, "KILN_NO_INSTALL": "1"})
        super().run()
        folder = Path(self.get_ext_fullpath("kiln._native")).parent
        subprocess.run(["install", "-s", "build/libkiln.so", str(folder / "libkiln.so.0")], check=True)


native = Extension(
    "kiln._native",
    sources=sorted(map(str, Path("python/native").glob("*.c"))),
    depends=["include/kiln.h", *map(str, Path("python/native").glob("*.h"))],
    include_dirs=["include"],
    library_dirs=["build"],
    libraries=["kiln"],
    # An RPATH, unlike a RUNPATH, also serves libkiln's dlopen, which so finds the NVRTC that pip has installed.
    runtime_library_dirs=["$ORIGIN", "$ORIGIN/../nvidia/cu13/lib", "$ORIGIN/../nvidia/cuda_nvrtc/lib"],
    extra_link_args=["-Wl,--disable-new-dtags"],
    extra_compile_args=["-fvisibility=hidden"],
    py_limited_api=True,
)

setup(
    version=re.findall(r'KILN_VERSION "(.*)"', Path("include/kiln.h").read_text())[0],
    ext_modules=[native],
    cmdclass={"build_ext": BuildWithLibrary},
    options={"build": {"build_base": "build/python"}, "bdist_wheel": {"py_limited_api": "cp311"}},
)
