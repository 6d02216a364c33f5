# Sourced by scripts/play and scripts/test. Installs only what is missing.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

say() { printf 'mazewars: %s\n' "$*" >&2; }

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

apt_install() {
  local as_root=() how="as root"
  if [ "$(id -u)" != 0 ]; then
    as_root=(sudo) how="through sudo"
    command -v sudo >/dev/null || { say "ask an administrator to run: apt-get install $*"; return 1; }
  fi
  say "installing system packages $how: $*"
  "${as_root[@]}" apt-get -qq update >&2 || true # one broken source should not stop the rest
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -y --no-install-recommends install "$@" >&2
}

# Each argument is DEBIAN_PACKAGE=PROOF, where PROOF is a command or a library that it provides
# and is how other systems are checked. Fails if something is still missing.
need_system() {
  local entry package proof missing=() libraries
  [ "$(uname)" = Linux ] || return 0 # elsewhere the wheels bring their own libraries
  libraries=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null || true)
  for entry in "$@"; do
    package=${entry%%=*} proof=${entry#*=}
    if has_apt; then
      [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -cx installed)" != 0 ] ||
        missing+=("$package")
    elif [ -n "$proof" ] && ! command -v "$proof" >/dev/null && [[ $libraries != *"$proof"* ]]; then
      missing+=("$proof")
    fi
  done
  [ ${#missing[@]} != 0 ] || return 0
  if has_apt; then
    apt_install "${missing[@]}"
  else
    say "install these with your system's package manager: ${missing[*]}"
    return 1
  fi
}

find_python() {
  local candidate
  for candidate in python3 python3.14 python3.13 python3.12 python3.11; do
    if "$candidate" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$candidate"
      return
    fi
  done
  return 1
}

need_venv() {
  local python
  if ! "$venv/bin/python" -c '' 2>/dev/null || [ ! -x "$venv/bin/pip" ]; then
    python=$(find_python) ||
      { has_apt && need_system python3= python3-venv= && python=$(find_python); } ||
      { say "install Python 3.11 or later, with its venv module, and run this again"; exit 1; }
    "$python" -m venv --clear "$venv"
  fi
}

# Makes .venv and installs the game in it, with the extra named by $1 if there is one.
need_environment() {
  local stamp=$venv/installed-${1:-game} wanted
  wanted="$root $(cksum <"$root/pyproject.toml")"
  need_venv
  if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
    say "installing Python packages into .venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check ${1:+--no-compile} \
      --editable "$root${1:+[$1]}" >&2
    echo "$wanted" | tee "$venv/installed-game" >"$stamp"
  fi
}

game_packages=(
  libgl1=libGL.so.1 libegl1=libEGL.so.1 libgl1-mesa-dri= libxext6=libXext.so.6
  libportaudio2=libportaudio.so.2 libasound2-plugins=
)
