name: lambent-usd
channels:
  - conda-forge
dependencies:
  - python=3.11
  - openusd=25.11
  - numpy=2
  - pillow
