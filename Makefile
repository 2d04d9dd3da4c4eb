PYTHON ?= python3
# Home Assistant needs a newer Python than the tray does.
HOME_ASSISTANT_PYTHON ?= python3.14
HOME_ASSISTANT := .venv-home-assistant
BIN := .venv/bin
OLDEST := .venv-oldest/bin
# What Pi OS Bookworm ships.
OLDEST_STACK := opencv-python-headless==4.6.0.66 numpy==1.24.2 flask==2.2.2 werkzeug==2.2.2 waitress==2.1.2
WEBKIT_TESTS ?= evening dice_first fight phone link preparing
# One thread a process: the tests run side by side, and the benchmarks count one core.
export OMP_NUM_THREADS := 1
export OPENBLAS_NUM_THREADS := 1

.PHONY: demo test test-oldest test-webkit integration lint wheel-check hardware-check trials screenshots animation soak recordings nets

demo: .venv/.run
	$(BIN)/tray demo

test: .venv/.test
	$(BIN)/pytest -n 2 --dist worksteal

test-oldest: .venv/.run .venv-oldest/.test
	$(OLDEST)/pytest -n 2 tests/vision tests/labelled tests/server --deselect tests/vision/test_real_photos.py
	$(BIN)/python .ci/same_answers.py $(BIN)/tray $(OLDEST)/tray

test-webkit: .venv/.test node_modules/.package-lock.json
	TEST_BROWSER=webkit xvfb-run -a -s "-screen 0 2800x1400x24" \
		$(BIN)/pytest $(WEBKIT_TESTS:%=tests/browser/test_%.py)

integration: .venv/.test $(HOME_ASSISTANT)/.installed node_modules/.package-lock.json
	$(BIN)/pytest tests/integration/test_*.py

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 tray
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin tray
	$(BIN)/lint-imports
	npm run --silent check

wheel-check:
	PYTHON=$(PYTHON) .ci/wheel-check

hardware-check: .venv/.run
	$(MAKE) -C hardware check

# Short runs of the two checks that need more than the tests do: pybullet and Schemathesis.
trials: .venv/.dev
	$(BIN)/python -m benchmarks.evening --throws 15
	$(BIN)/python -m tests.server.fuzz

screenshots: .venv/.test
	$(BIN)/python -m tests.browser.screenshots

animation: .venv/.test
	$(BIN)/python -m tests.browser.animation

soak: .venv/.test
	$(BIN)/python -m benchmarks.soak

recordings: .venv/.physics
	$(BIN)/python -m vision_models.training.motion

# Training is a sixth faster if malloc keeps its large blocks.
nets: export MALLOC_MMAP_THRESHOLD_ := 1000000000
nets: export MALLOC_TRIM_THRESHOLD_ := 2000000000
nets: .venv/.train
	$(BIN)/python -m vision_models.training $(FLAGS)

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

.venv/.run: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

.venv/.test: .venv/.run tests/camera/requirements.txt
	$(BIN)/pip install -q -e '.[test]'
	$(BIN)/pip install -q --no-deps -r tests/camera/requirements.txt
	touch $@

.venv/.dev: .venv/.test
.venv/.dev .venv/.physics .venv/.train: .venv/.%: .venv/.run
	$(BIN)/pip install -q -e '.[$*]'
	touch $@

# Without its own constraints, which come with it, pip searches old releases for many minutes.
$(HOME_ASSISTANT)/.installed: tests/integration/requirements.txt
	$(HOME_ASSISTANT_PYTHON) -m venv $(HOME_ASSISTANT)
	$(HOME_ASSISTANT)/bin/pip install -q --no-compile --no-deps -r $<
	$(HOME_ASSISTANT)/bin/pip install -q --no-compile --prefer-binary -r $< \
		-c $(HOME_ASSISTANT)/lib/python*/site-packages/homeassistant/package_constraints.txt
	touch $@

.venv-oldest/.test: pyproject.toml
	$(PYTHON) -m venv .venv-oldest
	$(OLDEST)/pip install -q -e '.[test]' $(OLDEST_STACK)
	touch $@
