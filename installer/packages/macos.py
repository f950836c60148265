"""Askew.app in a disk image, for the kind of Mac that builds it."""

import os
import platform
import plistlib
from pathlib import Path

from askew.files import EXTENSIONS
from askew_ui.desktop.launcher import APP_ID
from packages.project import INSTALLER, VERSION, run, save_icon
from packages.runtime import PYTHON, Target, assemble

OLDEST_SYSTEM = "14.0"
TARGETS = {"arm64": Target("osx-arm64", "aarch64-apple-darwin"), "x86_64": Target("osx-64", "x86_64-apple-darwin")}
PROPERTIES = {
    "CFBundleName": "Askew",
    "CFBundleIdentifier": APP_ID,
    "CFBundleExecutable": "Askew",
    "CFBundleIconFile": "askew.icns",
    "CFBundlePackageType": "APPL",
    "CFBundleShortVersionString": VERSION,
    "CFBundleVersion": VERSION,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Picture or document",
            "CFBundleTypeExtensions": [suffix.removeprefix(".") for suffix in EXTENSIONS],
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",
        }
    ],
    "LSMinimumSystemVersion": OLDEST_SYSTEM,
    "LSUIElement": True,
    "NSHighResolutionCapable": True,
    "NSScreenCaptureUsageDescription": "Askew looks at a window when you ask, to read it. Nothing leaves this Mac.",
    "NSAccessibilityUsageDescription": "Askew finds the object in focus, and clicks the words that you choose.",
    "NSAppleEventsUsageDescription": "Askew asks VoiceOver to speak what it has read.",
}


def build(wheel: Path, work: Path, quick: bool) -> Path:
    machine = platform.machine()
    bundle, package = work / "image/Askew.app", work / f"askew-{VERSION}-macos-{machine}.dmg"
    lay_out(TARGETS[machine], wheel, work, bundle)
    flags = (f"-mmacosx-version-min={OLDEST_SYSTEM}", "-Wl,-rpath,@executable_path/../Resources/runtime/lib")
    compile_launcher(work / "conda", bundle, *flags)
    # Without an identity the signature is ad hoc, and macOS asks for its permissions again after each update.
    run("codesign", "--force", "--sign", os.environ.get("ASKEW_SIGNING_IDENTITY", "-"), bundle)
    (bundle.parent / "Applications").symlink_to("/Applications")
    run(
        "hdiutil",
        "create",
        "-volname",
        "Askew",
        "-srcfolder",
        bundle.parent,
        "-format",
        "UDZO" if quick else "ULMO",
        package,
    )
    return package


def lay_out(target: Target, wheel: Path, work: Path, bundle: Path) -> None:
    """All that needs no Mac."""
    resources = bundle / "Contents/Resources"
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = os.environ["CONDA_OVERRIDE_OSX"] = OLDEST_SYSTEM
    assemble(target, wheel, work, resources)
    save_icon(resources / "askew.icns")
    (bundle / "Contents/Info.plist").write_bytes(plistlib.dumps(PROPERTIES))


def compile_launcher(environment: Path, bundle: Path, *flags: str) -> None:
    (bundle / "Contents/MacOS").mkdir()
    python = (f"-I{environment}/include/python{PYTHON}", f"-L{environment}/lib", f"-lpython{PYTHON}")
    run("cc", "-O2", "-Wall", INSTALLER / "macos/launcher.c", *python, *flags, "-o", bundle / "Contents/MacOS/Askew")
