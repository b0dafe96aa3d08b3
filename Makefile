CARGO ?= cargo
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
TARGET := $(or $(CARGO_TARGET_DIR),target)
PROFILE ?= release
ENGINE := $(TARGET)/$(PROFILE)/clockmate$(SUFFIX)
BUILD := $(CARGO) build --profile $(PROFILE) --locked $(if $(FEATURES),--features $(FEATURES))

.PHONY: engine run test test-browser test-workflow tables bench network tune sprt dist clean

# OpenBench passes EXE, the place where it wants the executable.
engine:
	$(BUILD)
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

# Each plays games/SEED.games, trains an evaluation on every file in games/, and builds with it.
SEED ?= 1
GAMES ?= 20000
NETWORK := src/eval/nnue/clockmate.nnue
PLAY ?= --nodes 100 --chess960 10
TRAIN ?= --epochs 3 --rate 0.001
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
