CARGO ?= cargo
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
TARGET := $(or $(CARGO_TARGET_DIR),target)
ENGINE := $(TARGET)/release/clockmate$(SUFFIX)

.PHONY: engine run test test-browser test-workflow tables bench tune sprt dist clean

# OpenBench passes EXE, the place where it wants the executable.
engine:
	$(CARGO) build --release --locked
ifdef EXE
	cp "$(ENGINE)" "$(EXE)"
endif

run: engine
	"$(ENGINE)"

test:
	$(CARGO) test --workspace --locked

# Needs Node.js, and Chromium on the PATH or in CHROMIUM.
test-browser: node_modules
	$(CARGO) build --locked
	CLOCKMATE="$(TARGET)/debug/clockmate$(SUFFIX)" npm test

test-workflow: .venv
	$(CARGO) test --locked --test binary --no-run
	CLOCKMATE="$(abspath $(TARGET))/debug/clockmate$(SUFFIX)" .venv/bin/python -m unittest discover tests/workflow

.venv: workflow/requirements.txt
	python3 -m venv .venv
	.venv/bin/pip install --quiet --requirement workflow/requirements.txt
	touch .venv

node_modules: package-lock.json
	npm ci

tables: engine
	"$(ENGINE)" tables build --men 5

bench: engine
	"$(ENGINE)" bench

# Plays games/SEED.games, fits the weights to every file in games/, and builds with them.
SEED ?= 1
GAMES ?= 20000
tune: engine
	mkdir -p games
	"$(ENGINE)" selfplay games/$(SEED).games --seed $(SEED) --games $(GAMES)
	"$(ENGINE)" tune games/*.games --output src/eval/weights.txt
	$(CARGO) build --release --locked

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

NAME = clockmate-$(shell sed -n 's/^version = "\(.*\)".*/\1/p' Cargo.toml)-$(shell rustc --print host-tuple)
STAGE = $(TARGET)/dist/$(NAME)
dist: engine
	rm -rf "$(STAGE)"
	mkdir -p "$(STAGE)/completions"
	cp -R "$(ENGINE)" README.md LICENSE docs workflow "$(STAGE)"
	"$(ENGINE)" manual "$(STAGE)/man"
	"$(ENGINE)" completions bash > "$(STAGE)/completions/clockmate.bash"
	"$(ENGINE)" completions zsh > "$(STAGE)/completions/_clockmate"
	"$(ENGINE)" completions fish > "$(STAGE)/completions/clockmate.fish"
	"$(ENGINE)" completions powershell > "$(STAGE)/completions/_clockmate.ps1"
	cd "$(TARGET)/dist" && tar -czf "$(NAME).tar.gz" "$(NAME)"

clean:
	$(CARGO) clean
