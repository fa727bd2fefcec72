BIN := .venv/bin
DEMO := runs/demo
CONDA ?= $(firstword $(foreach name,micromamba ~/.local/bin/micromamba mamba conda,$(shell command -v $(name))))

.PHONY: setup demo test lint

setup: .venv/.pip

.venv/.conda: environment/conda.txt
	@test -n "$(CONDA)" || { cat environment/no_conda.txt >&2; exit 1; }
	rm -rf .venv
	$(CONDA) create --yes --quiet --prefix "$(CURDIR)/.venv" \
		--override-channels --channel conda-forge --file environment/conda.txt
	@# allennlp-models tries a download at every start unless it finds this folder.
	mkdir -p .venv/nltk_data/tokenizers/punkt
	touch $@

.venv/.pip: .venv/.conda environment/pip.txt setup.cfg
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation \
		--requirement environment/pip.txt --editable .
	touch $@

demo: setup
	@$(BIN)/python scripts/demo.py $(DEMO)

test: setup
	$(BIN)/python -m pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
