# PyInstaller's recipe: one folder, with a program that has no console and a twin that has one.
import os
import re

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata

UNUSED_MODULES = [
    *("distributed", "gymnasium", "pettingzoo", "pygments", "setuptools", "tkinter", "unittest"),
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingtk", "numpy.testing", "pydoc_data"),
]
UNUSED_FILES = re.compile(
    r"sdl2dll/dll/(?!(lib)?SDL2[-.])"  # its image, sound and font libraries
    r"|font_source_sans_pro/files/(?!SourceSansPro-(Regular|Semibold|Bold)\.ttf$)"
    # The graphics driver and the sound server need the system's own of these.
    r"|^lib(stdc\+\+|gcc_s|asound|X|xcb|GL|EGL|drm|bsd|md\.|z\.)"
    r"|\.(c|pxd|pyi)$"
)

analysis = Analysis(
    [os.path.join(SPECPATH, "entry.py")],
    binaries=collect_dynamic_libs("sdl2dll"),
    datas=[
        *(file for name in ("shaders", "game", "font_source_sans_pro", "sdl2dll") for file in collect_data_files(name)),
        *copy_metadata("mazewars"),
    ],
    hiddenimports=[*collect_submodules("glcontext"), *collect_submodules("zeroconf"), "sdl2dll", "shaders"],
    excludes=UNUSED_MODULES,
    module_collection_mode={"zeroconf": "py"},  # as files that can be replaced, which its LGPL asks
)
archive, icon = PYZ(analysis.pure), os.environ["MAZEWARS_ICON"]
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("Maze Wars", False), ("mazewars", True))
]
files = [f for f in analysis.binaries + analysis.datas if not UNUSED_FILES.search(f[0].replace(os.sep, "/"))]
COLLECT(*programs, files, name="Maze Wars", strip=False)
