PYTHON ?= python3
BIN := .venv/bin
DIR ?= site

.PHONY: run site test test-rest lint

run: .venv/app-installed
	$(BIN)/python -m svm_explainer.cli $(ARGS)

site: .venv/app-installed
	$(BIN)/python -m svm_explainer.cli site "$(DIR)"

# The tests that need no browser, and the core of the browser tests, on the app in Chromium.
test: .venv/dev-installed
	node --test tests/js/*.test.js
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m pytest -m "not rest" $(ARGS)

# All the other browser tests, with the site, JupyterLab, nginx, Firefox and WebKit.
test-rest: .venv/dev-installed
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m pytest -m rest $(ARGS)

lint: .venv/dev-installed node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx eslint .
	npx tsc
	npx prettier --check svm_explainer tests/js

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/app-installed: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

.venv/dev-installed: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install -r requirements-dev.txt
	touch $@ .venv/app-installed

node_modules: package.json
	npm install --no-audit --no-fund
	touch $@
