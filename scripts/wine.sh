# Sourced by scripts/package and scripts/test-windows, after setup.sh. Wine needs a display.

# Outside the checkout, since a prefix links to the whole disk, and setuptools follows links.
windows=${XDG_CACHE_HOME:-$HOME/.cache}/mazewars/windows
export WINEPREFIX=$windows/prefix WINEDEBUG=-all
# Wine's own ucrtbase lacks a function that numpy calls.
export WINEDLLOVERRIDES='ucrtbase=n,b;mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d'

# Python's output must be a pipe there, and Wine's helpers may hold that open after it has ended.
in_wine() { xvfb-run --auto-servernum wine "$@" </dev/null > >(cat) 2>&1; }

need_wine() {
  need_system wine=wine wine64= xvfb=Xvfb xauth=xauth
  mkdir -p "$windows"
  [ -d "$WINEPREFIX" ] || in_wine wineboot --init
}

# conda-forge's Python for Windows, in $windows/python.
need_windows_python() {
  if [ ! -f "$windows/python/python.exe" ] || [ ! -d "$windows/conda" ]; then
    command -v micromamba >/dev/null || { say "install micromamba, and run this again"; exit 1; }
    rm -rf "$windows/python"
    # The unpacked packages are kept, since only they hold the licences.
    CONDA_PKGS_DIRS=$windows/conda CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes \
      --prefix "$windows/python" --platform win-64 --channel conda-forge python=3.11 >&2
    rm -rf "$windows/python/lib" # pip's files, which micromamba puts where Linux would have them
  fi
  # Microsoft's goes where Windows has it.
  local ucrtbase=("$windows/python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32/ucrtbase.dll")
  cmp --silent "${ucrtbase[@]}" || cp --remove-destination "${ucrtbase[@]}"
}
