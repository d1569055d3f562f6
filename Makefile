# `make demo` and `make test` need only Python 3.11 or later and make.
# `make demo TORCH=cpu` installs the CPU-only build of torch, which is about 4 GB smaller.
PYTHON ?= python3
TORCH ?=
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test lint install requirements

demo: $(INSTALLED)
	$(BIN)/causegraph ask "The man smoked for forty years." -c "He got lung cancer." -c "He won a prize." --effect
	$(BIN)/causegraph ask "街道很湿。" -c "刚才下雨了。" -c "太阳出来了。" --cause --lang zh
	$(BIN)/causegraph ask "La fille avait faim." -c "Elle a mangé une pizza." -c "Elle a fermé la fenêtre." --effect --lang fr

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(INSTALLED)

# The pins leave out what only some builds of torch need, so that each build brings its own.
requirements: $(INSTALLED)
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --no-header --no-annotate --quiet \
		| grep -Ev '^(nvidia-|cuda-|triton)' > requirements.txt

$(INSTALLED): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv
	@echo "Installing the libraries: up to 3 GB to download, most of it torch's GPU support (see TORCH=cpu)."
	$(BIN)/uv pip install --python $(BIN)/python --compile-bytecode $(if $(TORCH),--torch-backend $(TORCH)) -r requirements.txt -e .
	$(BIN)/python -m compileall -q causegraph
	touch $@
