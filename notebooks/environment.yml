# What the notebooks need, besides JDK 17 or 21 and Maven. notebooks/run installs it.
name: serac-notebooks
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - pyspark=4.1.2
  - jupyterlab=4
  - matplotlib-base=3
  - pyiceberg=0.11
  - sqlalchemy=2
  - psycopg2
  - mypy
  - ruff
  - shellcheck
