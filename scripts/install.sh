# shellcheck shell=bash disable=SC2154
# Installs the tools and libraries that a command of `./dev` needs. `./dev` sources this file, and sets `root`.

# Prints the first of the packages A|B|... that apt offers, if it offers any.
offered() {
  local package
  for package in ${1//|/ }; do
    if [[ $(LC_ALL=C apt-cache policy "$package") == *'Candidate: '[0-9]* ]]; then echo "$package" && return; fi
  done
}

is_installed() {
  local package
  for package in ${1//|/ }; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]] || return 0
  done
  return 1
}

# Installs the packages that are missing. PACKAGE:PROGRAM is met by that program on the PATH, however it came there.
# A|B is met by either. A library that this release of the system lacks is left to CMake, which fetches or skips it.
# Without apt, it names the missing programs.
need() {
  local item programs=() absent=() root_rights=()
  for item; do
    if [[ $item == *:* ]]; then
      command -v "${item#*:}" >/dev/null || programs+=("${item%:*}")
    elif command -v apt-get >/dev/null && ! is_installed "$item"; then
      # Until apt has its lists, it offers nothing.
      if [[ -z $(apt-get indextargets) || -n $(offered "$item") ]]; then absent+=("$item"); fi
    fi
  done
  ((${#programs[@]} + ${#absent[@]})) || return 0
  command -v apt-get >/dev/null || { echo "Please install what Debian calls: ${programs[*]}" >&2 && exit 1; }
  echo "Installing" "${programs[@]}" "${absent[@]}"
  ((EUID == 0)) || root_rights=(sudo)
  "${root_rights[@]}" apt-get update -qq
  mapfile -t absent < <(for item in "${absent[@]}"; do offered "$item"; done)
  "${root_rights[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qqy --no-install-recommends "${programs[@]}" "${absent[@]}"
}

# conda_prefix NAME PACKAGE...: installs packages of conda-forge in build/tools/NAME, unless they are there.
conda_prefix() {
  local prefix=$root/build/tools/$1
  [[ $(cat "$prefix/packages" 2>/dev/null) != "${*:2}" ]] || return 0
  command -v micromamba >/dev/null || { echo "Please install micromamba, which will install: ${*:2}" >&2 && exit 1; }
  echo "Installing ${*:2}"
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" >/dev/null
  echo "${*:2}" >"$prefix/packages"
}

# Another platform or standard library cannot use this system's compiled libraries, so CMake builds them from source.
# On Debian this unpacks Debian's sources, and names them in build/sources/cache.cmake. Elsewhere CMake fetches them.
unpack_sources() (
  mkdir -p "$root"/build/sources/{lists/partial,parts}
  cd "$root/build/sources" || exit
  [[ ! -f cache.cmake ]] || exit 0
  grep -qsx ID=debian /etc/os-release || { touch cache.cmake && exit; }
  need dpkg-dev:dpkg-source
  echo "Unpacking the sources of the dependencies"
  # A list of its own leaves the system's settings alone.
  for list in /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources; do
    [[ ! -f $list ]] || sed 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"parts/${list##*/}"
  done
  apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/parts"
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  for pair in GLM:glm HWY:highway NLOHMANN_JSON:nlohmann-json3 CATCH2:catch2 CLI11:cli11 STB:libstb LIBWEBP:libwebp \
    GIFLIB:giflib; do
    "${apt[@]}" source "${pair#*:}" >/dev/null
    echo "set(FETCHCONTENT_SOURCE_DIR_${pair%:*} \"$(echo "$PWD/${pair#*:}"-*/)\" CACHE PATH \"\")"
  done >cache.tmp
  mv cache.tmp cache.cmake
)
