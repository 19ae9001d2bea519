# Each target sets up what it needs, in $(VENV), and does so again when pyproject.toml changes.

PYTHON ?= python3
VENV ?= .venv
PEERS := .venv-peers
RELEASE := $(PEERS)/release
CURRENT := $(PEERS)/current
RELEASE_COMMIT := 07afdd0
LOWEST := .venv-lowest
BIN := $(VENV)/bin
INSTALL := -m pip install --quiet --disable-pip-version-check

.PHONY: demo test lowest lint serve page bench

demo: $(VENV)/.installed
	$(BIN)/duelscript run examples/en/duel.fight
	$(BIN)/duelscript run examples/en/campaign.fight

test: $(VENV)/.installed-dev
	$(BIN)/pytest -n auto --dist loadgroup

# The tests again, with each of our own dependencies at its lower bound.
lowest: | $(LOWEST)/bin/pip
	grep -oE '[a-z0-9_-]+>=[0-9.]+' pyproject.toml | sed 's/>=/==/' > $(LOWEST)/bounds.txt
	$(LOWEST)/bin/python $(INSTALL) --constraint $(LOWEST)/bounds.txt --editable '.[dev,web]'
	$(LOWEST)/bin/pytest -n auto --dist loadgroup --ignore tests/install

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

serve: $(VENV)/.installed-web
	$(BIN)/duelscript serve examples/en

# Writes dist/duelscript.html and dist/site/. It needs Node.js and npm.
page: $(VENV)/.installed-page
	$(BIN)/python page/build

# This tree is installed as the release is: an editable install, or the tools for development, would slow its start.
bench: $(PEERS)/.installed $(RELEASE)/.installed | $(CURRENT)/bin/pip
	$(CURRENT)/bin/python $(INSTALL) .
	rm -rf build
	$(CURRENT)/bin/python benchmarks/run.py $(ROWS)

# pip is the last thing that venv makes, so a set-up that broke half-way is done again.
$(BIN)/pip $(PEERS)/bin/pip $(RELEASE)/bin/pip $(CURRENT)/bin/pip $(LOWEST)/bin/pip: %/bin/pip:
	$(PYTHON) -m venv $*
	echo '*' > $*/.gitignore

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python $(INSTALL) --editable .
	touch $@

$(VENV)/.installed-web: pyproject.toml | $(BIN)/pip
	$(BIN)/python $(INSTALL) --editable '.[web]'
	touch $@ $(VENV)/.installed

$(VENV)/.installed-page: pyproject.toml | $(BIN)/pip
	$(BIN)/python $(INSTALL) --editable '.[page]'
	touch $@ $(VENV)/.installed

# The tests and mypy cover the web front end too.
$(VENV)/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/python $(INSTALL) --editable '.[dev,web]'
	touch $@ $(VENV)/.installed $(VENV)/.installed-web

# The peers live apart, since installing d20 overwrites lark with an old version.
$(PEERS)/.installed: benchmarks/peers/requirements.txt | $(PEERS)/bin/pip
	$(PEERS)/bin/python $(INSTALL) --requirement $<
	touch $@

# The first release is a peer too. It needs a real lark, so it has an environment of its own inside theirs.
$(RELEASE)/.installed: | $(RELEASE)/bin/pip
	git archive --output $(RELEASE)/source.tar $(RELEASE_COMMIT)
	$(RELEASE)/bin/python $(INSTALL) $(RELEASE)/source.tar
	touch $@
