# What scripts/lint needs. It is apart from environment.yml because clang brings its own linker and
# system headers.
name: nbody-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22
  - clang=22
  - llvm-openmp
  - mypy
  - ruff
  - shellcheck
