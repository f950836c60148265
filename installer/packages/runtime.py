"""A private Python with Askew in it: conda-forge's interpreter and PyPI's wheels, less what Askew never loads.

Nothing is frozen, so a package runs the same code as the tests, and its LGPL libraries can be replaced. Nothing of the
target system is run, so any system can assemble any other's.
"""

import compileall
import json
import py_compile
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from packages.project import INSTALLER, ROOT, UV, run

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
"""That of the build, which has to compile the bytecode."""

_UNUSED_PACKAGES = re.compile(
    r"pip|setuptools|wheel|packaging|tk|tzdata|ncurses|readline|ca-certificates|zstd|ld_impl.*|.*gomp|_openmp.*|vcomp.*|libgcc.*"
    r"|libxcb|xorg-.*|pthread-stubs"
)
_UNUSED_FILES = re.compile(
    r"^(Library/)?(include|share|libs|etc|ssl|Tools|Scripts|compiler_compat|[^/]*-conda[^/]*)/|^Library/lib/"
    r"|/(pkgconfig|cmake|config-3[^/]*|__pycache__|test|idlelib|tkinter|turtledemo|ensurepip|lib2to3|pydoc_data)/"
    r"|/(_tkinter|readline|_curses|_test)[^/]*\.(so|pyd)$|api-ms-win|\.(a|lib|pdb|pl)$|^Library/.*\.exe$"
    rf"|^bin/(?!python{PYTHON}$)|^lib/python3\.1$|^lib/libpython.*\.so"
)
_QT_KEPT = "Core|Gui|Widgets|Svg|Network|DBus|OpenGL|XcbQpa|WaylandClient|WlShellIntegration"
_UNUSED_IN_WHEELS = re.compile(
    r"^(bin|hf_xet[^/]*|pythonwin|isapi|adodbapi|PyObjCTest|PyWin32\.chm|onnxruntime/(transformers|tools|quantization|datasets))$"
    r"|^onnxruntime/capi/(libonnxruntime\.so.*|onnxruntime\.dll)"
    r"|^numpy/(.*/)?tests$|^cv2/(data/.*\.xml|opencv_videoio_ffmpeg.*)|\.(pyi|lib)$"
    rf"|^PySide6/(Qt/lib/)?(lib)?Qt6?(?!6|({_QT_KEPT})\.)[A-Z0-9][^/]*$"
    r"|^PySide6/(Qt/)?(qml|metatypes|libexec|resources|doc|glue|include|scripts|typesystems|translations/(?!qtbase).*)$"
    r"|^PySide6/(Qt/)?plugins/(designer|qml.*|sqldrivers|tls|egl.*|print.*|vector.*|.*-server|networkinformation)$"
    r"|^PySide6/(.*\.(exe|app)|assistant|designer|linguist|lrelease|lupdate|[^/]*qml[^/]*|opengl32sw\.dll)$"
)


@dataclass(frozen=True)
class Target:
    conda: str
    """The platform, as micromamba names it."""
    wheels: str
    """The platform, as uv names it."""
    programs: tuple[str, ...] = ()
    """More conda-forge packages."""
    pins: tuple[str, ...] = ()


def assemble(target: Target, wheel: Path, work: Path, home: Path) -> Path:
    """Fill `home` with `runtime/` and the licences, and give the runtime's site-packages.

    The whole conda environment stays in `work`/conda.
    """
    runtime = home / "runtime"
    create = ("create", "--quiet", "--yes", "--override-channels", "--channel", "conda-forge")
    run(
        "micromamba",
        *create,
        "--prefix",
        work / "conda",
        "--platform",
        target.conda,
        f"python={PYTHON}",
        *target.programs,
    )
    _copy_conda_packages(work / "conda", home)
    library = runtime / ("Lib" if target.conda.startswith("win") else f"lib/python{PYTHON}")
    site = library / "site-packages"
    platform = ("--python", sys.executable, "--python-platform", target.wheels, "--only-binary", ":all:")
    run(*UV, "pip", "install", "--link-mode", "copy", "--target", site, *platform, wheel, *target.pins)
    next(site.glob("askew-*.dist-info/direct_url.json")).unlink()  # It names the build folder.
    for path in list(site.rglob("*")):
        if path.exists() and _UNUSED_IN_WHEELS.search(path.relative_to(site).as_posix()):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    _isolate(runtime, library)
    # Installers do not keep file times, and the folder may be read-only.
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    compileall.compile_dir(library, quiet=2, stripdir=str(home), invalidation_mode=unchecked)
    shutil.copytree(INSTALLER / "licences", home / "licences", dirs_exist_ok=True)
    shutil.copy(ROOT / "LICENSE", home / "LICENSE.txt")
    shutil.copy(ROOT / "docs/third-party.md", home / "THIRD-PARTY.txt")
    return site


def _copy_conda_packages(environment: Path, home: Path) -> None:
    for record in (json.loads(path.read_bytes()) for path in environment.glob("conda-meta/*.json")):
        if _UNUSED_PACKAGES.fullmatch(record["name"]):
            continue
        for name in record["files"]:
            if not _UNUSED_FILES.search(name):
                # Windows looks for the libraries of an extension module beside it.
                copy = home / "runtime" / name.replace("Library/bin/", "DLLs/")
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(environment / name, copy, follow_symlinks=False)
        if (licences := Path(record["extracted_package_dir"], "info/licenses")).exists():
            shutil.copytree(licences, home / "licences" / f"{record['name']}-{record['version']}")


def _isolate(runtime: Path, library: Path) -> None:
    """A ._pth file makes Python ignore the user's own packages and PYTHON variables."""
    if library.name == "Lib":
        folders, file = ["DLLs", "Lib", r"Lib\site-packages"], runtime / f"python{PYTHON.replace('.', '')}._pth"
    else:
        folders = [f"../lib/{library.name}/{name}" for name in ("", "lib-dynload", "site-packages")]
        file = (runtime / f"bin/python{PYTHON}").rename(runtime / "bin/python3").with_suffix("._pth")
    file.write_text("\n".join([*folders, "import site", ""]))
