BIN := .venv/bin
DEMO := runs/demo
BUILD := runs/bundled
CONDA ?= $(firstword $(foreach name,micromamba ~/.local/bin/micromamba mamba conda,$(shell command -v $(name))))

.PHONY: setup demo demo-training bundled benchmark test lint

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
	$(BIN)/defext extract examples/pottery.md --format table

demo-training: setup
	@$(BIN)/python tools/scripts/training_demo.py $(DEMO)

# Run again after an interruption, training goes on from its last checkpoint.
TRAIN = $(BIN)/allennlp train -s $(@D) $(if $(wildcard $(@D)/config.json),--recover)

$(BUILD)/teacher_run/model.tar.gz: | setup
	$(BIN)/python -m tools.bundling.training_data teacher $(BUILD)/teacher_passes
	$(TRAIN) training_config/bundled_teacher.jsonnet

$(BUILD)/pruned.json: $(BUILD)/teacher_run/model.tar.gz
	rm -rf $(BUILD)/teacher
	$(BIN)/defext export $< $(BUILD)/teacher
	$(BIN)/python -m tools.bundling.prune $< $(BUILD)/pruned.th $@

$(BUILD)/student_run/model.tar.gz: $(BUILD)/pruned.json
	$(BIN)/python -m tools.bundling.training_data student $(BUILD)/student_passes
	$(TRAIN) training_config/bundled.jsonnet --overrides "$$(cat $<)"

bundled: $(BUILD)/student_run/model.tar.gz
	rm -rf $(BUILD)/model
	$(BIN)/defext export $< $(BUILD)/model
	$(BIN)/python -m tools.bundling.calibrate $(BUILD)/model
	$(BIN)/python -m tools.bundling.train_gate $(BUILD)/model
	cp $(BUILD)/model/* defext_allennlp/inference/bundled/

benchmark: setup
	$(BIN)/python -m tools.benchmarks

test: setup
	$(BIN)/python -m pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
