# Debian 12 has Python 3.11, for which nanobind has no stable ABI. It gets a wheel of its own.
name: lambent-python-3.11
channels:
  - conda-forge
dependencies:
  - python=3.11
  - numpy=2
