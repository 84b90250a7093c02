# myopia.yaml with the extra `local`, for jobs that load a model.
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - aiohttp
  - cachetools>=5.3
  - filelock>=3.12
  - huggingface_hub>=1.0
  - jinja2>=3.1
  - matplotlib-base>=3.9
  - numpy>=2.0
  - openai>=2.29
  - pandas>=3.0
  - pillow>=11.0
  - pyarrow>=18.0
  - pydantic>=2.9
  - pyyaml>=6.0
  - requests>=2.32
  - scipy>=1.13
  - typer>=0.15
  - urllib3>=2.2
  - vl-convert-python>=1.9,<2
  - protobuf
  - pytorch>=2.6
  - sentencepiece
  - transformers>=5.0
