# What builds, checks and tests the Python module. It is kept apart, so that a C++ build never waits for it.
name: lambent-python
channels:
  - conda-forge
dependencies:
  - python=3.12
  - nanobind=2.12
  - numpy=2
  - distributed
  - patchelf
  - pip
  - wheel
  - pillow
  - pycocotools
  - pyyaml
  - pytest
  - mypy
  - ruff
