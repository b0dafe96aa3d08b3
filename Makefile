CARGO ?= cargo
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
ENGINE := $(or $(CARGO_TARGET_DIR),target)/release/clockmate$(SUFFIX)

.PHONY: engine run test tables bench clean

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

tables: engine
	"$(ENGINE)" tables build --men 5

bench: engine
	"$(ENGINE)" bench

clean:
	$(CARGO) clean
