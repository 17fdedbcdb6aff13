name: lambent-usd
channels:
  - conda-forge
dependencies:
  - python=3.11
  - openusd=25.11
  - numpy=2
  - libblas=*=*netlib  # a tenth of the size of the fast ones, which have nothing large to do here
  - pillow
