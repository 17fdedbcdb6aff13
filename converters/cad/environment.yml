name: lambent-cad
channels:
  - conda-forge
dependencies:
  - occt=8.0.0=novtk*
