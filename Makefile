PYTHON ?= python3
PORT ?= 8000
BIN := $(CURDIR)/.venv/bin
READY := .venv/ready

.PHONY: serve watch book pdf lab edit sync quick test lint bench lock node

serve watch: node $(READY)
	"$(BIN)/python" -m website $@ --port $(PORT)

book: node $(READY)
	"$(BIN)/python" -m website build
	@echo "The site is in _build/html. To see it live, run: make serve"

pdf: node $(READY)
	"$(BIN)/python" -m tests.support.browsers chromium
	"$(BIN)/python" -m website pdf

# A learner works on a copy, in logreg-notebooks/. An author edits the sources.
lab: $(READY)
	"$(BIN)/logreg" lab logreg-notebooks $(OPTIONS)

edit: $(READY)
	"$(BIN)/jupyter" lab --ip=127.0.0.1 $(OPTIONS) chapters

sync: $(READY)
	"$(BIN)/python" -m website sync

quick: $(READY)
	"$(BIN)/pytest" --quiet -m "not slow and not hypothesis" --ignore tests/browser tests

# Two browsers at once can starve a small machine, so a test that fails is run once more, alone.
test: lint book
	"$(BIN)/python" -m tests.support.browsers
	"$(BIN)/pytest" -n 2 --dist loadfile --no-build || "$(BIN)/pytest" --last-failed --no-build

lint: node $(READY)
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/mypy" --python-version 3.13 logreg
	"$(BIN)/python" -c "from website import node; node.install_packages()"
	website/node_modules/.bin/eslint --config website/eslint.config.js .

bench: book
	"$(BIN)/python" -m tests.support.browsers
	"$(BIN)/python" -m benchmarks $(ONLY)

# Needs uv. Keeps the present versions where it can; delete a lock file to take the newest.
LOCK := uv pip compile --quiet --universal --no-header --no-annotate
lock:
	echo "-e ." | $(LOCK) --python-version 3.15 - --group book --group test -o requirements.txt
	grep == requirements.txt | $(LOCK) --python-version 3.14 --group bench --constraint - -o benchmarks/requirements.txt

node:
	@node -e 'process.exit(+(parseInt(process.versions.node) < 26))' 2>/dev/null && command -v npm >/dev/null \
	  || { echo "The website needs Node.js 26 or later, with npm: https://nodejs.org. (make lab does not.)"; exit 1; }

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null \
	  || { echo "The course needs Python 3.15 or later. If it is not $(PYTHON), run: make PYTHON=python3.15"; exit 1; }
	@test -x .venv/bin/pip || $(PYTHON) -m venv .venv \
	  || { echo "Python's venv module is missing. On Debian or Ubuntu: apt install python3-venv"; exit 1; }
	"$(BIN)/pip" install --quiet -r requirements.txt
	touch $@
