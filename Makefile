CARGO ?= cargo
# scripts/cross sets CARGO_BUILD_TARGET and EMULATOR.
TRIPLE := $(or $(CARGO_BUILD_TARGET),$(shell rustc --print host-tuple))
WINDOWS := $(findstring windows,$(TRIPLE))
SUFFIX := $(if $(WINDOWS),.exe)
NATIVE := $(or $(CARGO_TARGET_DIR),target)
TARGET := $(NATIVE)$(addprefix /,$(CARGO_BUILD_TARGET))
PROFILE ?= release
ENGINE := $(TARGET)/$(PROFILE)/clockmate$(SUFFIX)
BUILD := $(CARGO) build --profile $(PROFILE) --locked $(if $(FEATURES),--features $(FEATURES))

.PHONY: engine run test test-browser test-workflow test-c test-python test-windows test-arm test-foreign
.PHONY: debug library header wheel tables bench network tune sprt dist dist-windows clean

# OpenBench passes EXE, the place where it wants the executable.
engine:
	$(BUILD)
ifdef EXE
	cp "$(ENGINE)" "$(EXE)"
endif

run: engine
	"$(ENGINE)"

test:
	$(CARGO) test --workspace --locked --no-fail-fast

# With the whole workspace, its crates are those that the tests were built from.
debug:
	$(CARGO) build --workspace --locked

# Needs Node.js, and Chromium on the PATH or in CHROMIUM.
test-browser: debug node_modules
	CLOCKMATE="$(TARGET)/debug/clockmate$(SUFFIX)" npm test

test-workflow: debug .venv
	CLOCKMATE="$(abspath $(TARGET))/debug/clockmate$(SUFFIX)" .venv/bin/python -m unittest discover tests/workflow

# The example, linked both ways. For Linux and macOS, like test-python.
EXAMPLE := $(CC) -std=c99 -Wall -Wextra -Wpedantic -Werror -Ibindings/c/include bindings/c/example.c -o "$(TARGET)/debug/example"
test-c: debug
	$(EXAMPLE) "$(TARGET)/debug/libclockmate_tb.a" -lm -lpthread -ldl
	"$(TARGET)/debug/example" | diff - bindings/c/example.txt
	$(EXAMPLE) -L"$(TARGET)/debug" -Wl,-rpath,"$(abspath $(TARGET))/debug" -lclockmate_tb
	"$(TARGET)/debug/example" | diff - bindings/c/example.txt

# The package is put together here, since maturin would compile the generator once more.
test-python: debug .venv
	rm -rf "$(TARGET)/python" && mkdir "$(TARGET)/python"
	cp -R bindings/python/clockmate "$(TARGET)/python"
	cp "$(TARGET)/debug/libclockmate_python.$(if $(findstring apple,$(TRIPLE)),dylib,so)" "$(TARGET)/python/clockmate/_native.abi3.so"
	PYTHONPATH="$(TARGET)/python" .venv/bin/python -m unittest discover bindings/python/tests

test-windows test-arm: test-%:
	scripts/cross $* true
	$(CARGO) build --workspace --locked --bin clockmate
	scripts/cross $* $(MAKE) test-foreign

test-foreign: test
	scripts/compare "$(NATIVE)/debug/clockmate" $(EMULATOR) "$(TARGET)/debug/clockmate$(SUFFIX)"

library:
	$(CARGO) build --profile $(PROFILE) --locked --package clockmate-c

header:
	WRITE_HEADER=1 $(CARGO) test --workspace --locked --test interface the_header

wheel:
	python3 -m pip wheel --no-deps --wheel-dir "$(TARGET)/dist" .

.venv: requirements-dev.txt workflow/requirements.txt
	python3 -m venv .venv
	.venv/bin/pip install --quiet --requirement requirements-dev.txt
	touch .venv

node_modules: package-lock.json
	npm ci

tables: engine
	"$(ENGINE)" tables build --men 5

bench: engine
	"$(ENGINE)" bench

# Each plays games/SEED.games, trains an evaluation on every file in games/, and builds with it.
SEED ?= 1
GAMES ?= 20000
NETWORK := src/eval/nnue/clockmate.nnue
PLAY ?= --nodes 2000 --taper --chess960 10
TRAIN ?= --epochs 2 --batch 16384 --rate 0.0001 --blend 0.9 --lambda 0.75 --result-share 0.03
network: engine
	mkdir -p games
	"$(ENGINE)" selfplay games/$(SEED).games --seed $(SEED) --games $(GAMES) $(PLAY)
	"$(ENGINE)" train games/*.games --from $(NETWORK) --output $(NETWORK) $(TRAIN)
	$(BUILD)

tune: engine
	mkdir -p games
	"$(ENGINE)" selfplay games/$(SEED).games --seed $(SEED) --games $(GAMES) --hand-written
	"$(ENGINE)" tune games/*.games --output src/eval/weights.txt
	$(BUILD)

# Plays NEW against BASE until it is clear whether it gains ELO1 rather than ELO0.
NEW ?= $(ENGINE)
RUNNER ?= fastchess
TC ?= 5+0.05
ELO0 ?= 0
ELO1 ?= 5
CONCURRENCY ?= 2
sprt: engine
	$(if $(and $(BASE),$(BOOK)),,$(error name the other build and the openings: make sprt BASE=FILE BOOK=FILE))
	"$(RUNNER)" -engine name=new cmd="$(NEW)" -engine name=base cmd="$(BASE)" -each proto=uci tc=$(TC) \
		-openings file="$(BOOK)" format=$(if $(filter %.pgn,$(BOOK)),pgn,epd) order=random \
		-repeat -games 2 -rounds 50000 -concurrency $(CONCURRENCY) -ratinginterval 20 \
		-sprt elo0=$(ELO0) elo1=$(ELO1) alpha=0.05 beta=0.05

NAME = clockmate-$(shell sed -n 's/^version = "\(.*\)".*/\1/p' Cargo.toml)-$(TRIPLE)
STAGE = $(TARGET)/dist/$(NAME)
RUN = $(EMULATOR) "$(ENGINE)"
dist: engine library
	rm -rf "$(STAGE)" "$(STAGE).zip"
	mkdir -p "$(STAGE)/completions" "$(STAGE)/lib"
	cp -R "$(ENGINE)" README.md LICENSE docs workflow bindings/c/include "$(STAGE)"
	find "$(TARGET)/$(PROFILE)" -maxdepth 1 -name '*clockmate_tb.*' ! -name '*.d' ! -name '*.rlib' -exec cp {} "$(STAGE)/lib" ';'
	$(RUN) manual "$(STAGE)/man"
	$(RUN) completions bash > "$(STAGE)/completions/clockmate.bash"
	$(RUN) completions zsh > "$(STAGE)/completions/_clockmate"
	$(RUN) completions fish > "$(STAGE)/completions/clockmate.fish"
	$(RUN) completions powershell > "$(STAGE)/completions/_clockmate.ps1"
	cd "$(TARGET)/dist" && $(if $(WINDOWS),zip -qr "$(NAME).zip",tar -czf "$(NAME).tar.gz") "$(NAME)"

dist-windows:
	scripts/cross windows $(MAKE) dist

clean:
	$(CARGO) clean
