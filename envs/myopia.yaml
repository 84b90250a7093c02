# What the jobs need, in step with pyproject.toml. Snakemake itself runs outside this environment.
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - aiohttp
  - cachetools>=5.3
  - charset-normalizer>=3.4
  - filelock>=4.0.12
  - huggingface_hub>=1.0
  - imagehash>=4.3.2
  - jinja2>=3.1
  - matplotlib-base>=3.9
  - numpy>=2.0
  - openai>=2.29
  - openpyxl>=3.1
  - pandas>=3.0
  - pillow>=11.3
  - pyarrow>=18.0
  - pydantic>=2.9
  - pyyaml>=6.0
  - requests>=2.32
  - rich>=13.9
  - scikit-learn>=1.6
  - scipy>=1.13
  - statsmodels>=0.14.4
  - typer>=0.15
  - urllib3>=2.6.3
  - vl-convert-python>=1.9,<2
