# shellcheck shell=bash
# Installs conda environments, and finds out what the machine has. Set `root` to the checkout
# before sourcing this. All messages go to standard error.

micromamba_url=https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64
micromamba_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

say() { echo "nbody: $*" >&2; }

fail() {
  say "error: $*"
  exit 1
}

is_plain_path() { [[ $1 =~ ^/[A-Za-z0-9_./+@-]*$ ]]; }

# conda's compilers cannot live under a path with a space or the like in it.
tools_folder() {
  if [[ -n ${NBODY_TOOLS:-} ]]; then
    echo "$NBODY_TOOLS"
  elif is_plain_path "${root:?}"; then
    echo "$root/.tools"
  else
    echo "${XDG_CACHE_HOME:-$HOME/.cache}/nbody/$(sha256sum <<<"$root" | cut -c1-12)"
  fi
}
tools=$(tools_folder)

download_micromamba() {
  local url=${NBODY_MICROMAMBA_URL:-$micromamba_url} draft=$tools/micromamba.part
  say "found no micromamba, mamba or conda: downloading micromamba from $url into $tools"
  if command -v curl >/dev/null; then
    curl --fail --location --silent --show-error --retry 2 --output "$draft" "$url"
  else
    wget --quiet --output-document "$draft" "$url"
  fi || {
    rm -f "$draft"
    fail "could not download micromamba with curl or wget. Check the network, or install conda"
  }
  if [[ $(sha256sum <"$draft") != "$micromamba_sha256 "* ]]; then
    rm "$draft"
    fail "the download has the wrong checksum, and was deleted. Try again, or install conda"
  fi
  chmod +x "$draft"
  mv "$draft" "$tools/micromamba"
}

# Runs micromamba, mamba or conda, whichever is there.
run_installer() {
  local installer
  # A shell that has conda set up may know it only by these variables.
  for installer in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    if type -P "$installer" >/dev/null; then
      command "$installer" "$@"
      return
    fi
  done
  [[ -x $tools/micromamba ]] || download_micromamba
  MAMBA_ROOT_PREFIX=$tools/mamba "$tools/micromamba" "$@"
}

# packages_in FILE MARK...: the packages of an environment file, less the lines with those marks.
packages_in() {
  awk -v marks=" ${*:2} " '
    /^[a-z]/ { listing = $1 == "dependencies:" }
    listing && $1 == "-" && !($3 == "#" && index(marks, " " $4 " ")) { print $2 }' "$1"
}

# ensure_environment PREFIX PACKAGES: installs those of the packages, one a line, that are missing.
# PREFIX/installed lists what has been asked for so far. It starts with the prefix itself, because
# an environment does not survive a move.
ensure_environment() {
  local prefix=$1 wanted=$1$'\n'$2 record=$1/installed action=install packages
  if [[ -f $record ]] && ! grep -qvxFf "$record" <<<"$wanted"; then return; fi

  [[ $(uname -sm) == "Linux x86_64" ]] ||
    fail "this set-up is for Linux on x86-64. For plain CMake, see docs/building.md"
  is_plain_path "$tools" ||
    fail "conda cannot install under '$tools'. Set NBODY_TOOLS to an absolute path without spaces"
  if ! grep -qsxF "$prefix" "$record"; then
    # An empty marker beside it tells our own unfinished install from a folder of the user's.
    [[ ! -e $prefix || -e $prefix.ours ]] || fail "$prefix is in the way: move it, or set NBODY_TOOLS"
    rm -rf "$prefix"
    action=create
  fi
  mkdir -p "$tools"
  : >"$prefix.ours"
  say "installing tools from conda-forge into $prefix, which takes a few minutes, once"
  mapfile -t packages <<<"$2"
  run_installer "$action" --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "${packages[@]}" >&2 || fail "the installation failed. Check the network and the free disk space"
  echo "$wanted" >>"$record"
}

# Points the build at the environment and at nothing that the caller's shell has set up.
use_environment() {
  local host=$1/bin/x86_64-conda-linux-gnu
  unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CUDAFLAGS NVCC_PREPEND_FLAGS CPATH LIBRARY_PATH \
    CONDA_BUILD_SYSROOT PYTHONHOME PYTHONPATH
  export PATH=$1/bin:$PATH CMAKE_PREFIX_PATH=$1 CC=$host-gcc CXX=$host-g++ \
    CUDACXX=$1/bin/nvcc CUDAHOSTCXX=$host-g++ CCACHE_DIR=${CCACHE_DIR:-$tools/ccache} \
    CMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_CUDA_COMPILER_LAUNCHER=ccache
}

# One job for each core, or for each 1.5 GiB of free memory if those are fewer.
job_count() {
  if [[ -n ${NBODY_JOBS:-} ]]; then
    echo "$NBODY_JOBS"
    return
  fi
  local limit
  limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null || true)
  awk -v cores="$(env -u OMP_NUM_THREADS nproc)" -v limit="$limit" '$1 == "MemAvailable:" {
    bytes = $2 * 1024
    if (limit + 0 > 0 && limit + 0 < bytes) bytes = limit
    jobs = int(bytes / (1.5 * 2 ^ 30))
    print (jobs < 1 ? 1 : jobs < cores ? jobs : cores)
  }' /proc/meminfo
}
