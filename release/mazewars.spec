# PyInstaller's recipe: one folder, with a program that has no console and a twin that has one.
import json
import sys
from importlib import metadata
from pathlib import Path

from contents import REPLACEABLE, UNUSED_MODULES, used, whole_packages
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata

work = Path(DISTPATH)
analysis = Analysis(
    [str(Path(SPECPATH, "entry.py"))],
    binaries=collect_dynamic_libs("sdl2dll"),
    datas=[
        *(file for name in ("shaders", "game", "font_source_sans_pro", "sdl2dll") for file in collect_data_files(name)),
        *(file for name in REPLACEABLE for file in collect_data_files(name, include_py_files=True)),
        *copy_metadata("mazewars"),
    ],
    hiddenimports=[*whole_packages(), *collect_submodules("glcontext"), "sdl2dll", "shaders"],
    excludes=UNUSED_MODULES,
    module_collection_mode=dict.fromkeys(REPLACEABLE, "py"),
)
archive, icon = PYZ(analysis.pure), str(work / "icon.ico")
options = [("hash_seed=0", None, "OPTION")]  # for bots, since these programs ignore PYTHONHASHSEED
programs = [
    EXE(archive, analysis.scripts, options, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("Maze Wars", False), ("mazewars", True))
]
files = used(analysis.binaries + analysis.datas)
(work / "parts.json").write_text(json.dumps([*analysis.scripts, *analysis.pure, *files]))

folder = COLLECT(*programs, files, name="collected" if sys.platform == "darwin" else "Maze Wars", strip=False)
if sys.platform == "darwin":
    # Left to itself, PyInstaller would take the twin's console to mean an app with no window.
    plist = {"CFBundleExecutable": "Maze Wars", "LSBackgroundOnly": False, "NSHighResolutionCapable": True}
    plist["NSLocalNetworkUsageDescription"] = "Maze Wars finds and joins games on your network."
    BUNDLE(folder, name="Maze Wars.app", icon=icon, version=metadata.version("mazewars"), info_plist=plist)
