# The same packages as pyproject.toml, from conda-forge; tests/test_environment.py holds the two equal.
name: minelib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13 # repo2docker, which builds images for Binder and for hubs, understands no range
  - anywidget>=0.9.18,<1
  - charset-normalizer>=3.4,<4
  - filelock>=3.16,<5
  - ipykernel>=6.29.5,<8
  - ipywidgets>=8.1.5,<9
  - jinja2>=3.1.4,<4
  - jupyterlab>=4.5,<5
  - matplotlib-base>=3.9.2,<4
  - nbclient>=0.10,<1
  - nbformat>=5.10.4,<6
  - numpy>=2.1,<3
  - pillow>=10.4,<14
  - psutil>=6,<8
  - scipy>=1.14.1,<2
  - tqdm>=4.66,<5
  # for the tests
  - hypothesis>=6.120,<7
  - mypy>=1.15,<3
  - nbval>=0.11,<0.12
  - playwright-python>=1.51,<2
  - pypdf>=5,<7
  - pytest>=8.3,<10
  - pytest-xdist>=3.6,<4
  - ruff>=0.12,<1
  - pip
  - pip:
      - . # not editable: a hub may mount a volume over the folder that it was built from
