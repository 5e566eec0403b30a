VERSION := 1.0.0
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PYTHON ?= python3

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla -Wwrite-strings
PROJECT_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -DTTT_VERSION='"$(VERSION)"' $(WARNINGS)
# Homebrew keeps GNU readline off the default path, where macOS has libedit under that name.
readline = $(shell PKG_CONFIG_PATH="$$PKG_CONFIG_PATH:$(HOMEBREW_PREFIX)/opt/readline/lib/pkgconfig" \
	$(PKG_CONFIG) $(1) readline)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
ENGINE_PARTS := $(call objects,$(wildcard engine/*/*.c engine/*/*/*.c))
REPL_PARTS := $(call objects,$(filter-out repl/main.c,$(wildcard repl/*.c)))
TEST_SUPPORT := $(call objects,$(wildcard tests/support/*.c))
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(wildcard tests/unit/*.c))
FUZZERS := $(patsubst tests/fuzz/%.c,$(BUILD)/%,$(wildcard tests/fuzz/fuzz_*.c))
PROCESS_TESTS := $(patsubst tests/%/,test-%,$(sort $(dir $(wildcard tests/*/test_*.py))))

.PHONY: all engine test test-unit test-golden $(PROCESS_TESTS) coverage flags install uninstall dist clean
all: engine $(BUILD)/ttt
engine: $(BUILD)/ttt-engine

$(BUILD)/ttt-engine: $(BUILD)/obj/engine/main.o $(ENGINE_PARTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

$(BUILD)/ttt: $(BUILD)/obj/repl/main.o $(REPL_PARTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call readline,--libs)

$(UNIT_TESTS): $(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(TEST_SUPPORT) $(ENGINE_PARTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell $(PKG_CONFIG) --libs cmocka)

$(BUILD)/fuzz_requests $(BUILD)/fuzz_gomocup: $(ENGINE_PARTS)
$(BUILD)/fuzz_replies $(BUILD)/fuzz_saved_game: $(REPL_PARTS)
$(FUZZERS): $(BUILD)/%: $(BUILD)/obj/tests/fuzz/%.o
	$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(call readline,--libs)

$(BUILD)/obj/engine/%.o: INCLUDES = -Iengine
$(BUILD)/obj/repl/%.o: INCLUDES = $(call readline,--cflags-only-I)
$(BUILD)/obj/tests/%.o: INCLUDES = -Iengine -Irepl -Itests $(shell $(PKG_CONFIG) --cflags cmocka)

$(BUILD)/obj/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

export TTT_BUILD := $(abspath $(BUILD))
test: test-unit test-golden $(PROCESS_TESTS)

test-unit: $(UNIT_TESTS)
	@status=0; for program in $^; do $$program || status=1; done; exit $$status

test-golden: all
	$(PYTHON) scripts/golden

$(PROCESS_TESTS): test-%: all
	$(PYTHON) -m unittest discover -s tests/$* -t .

coverage:
	rm -rf $(BUILD)/coverage
	$(MAKE) BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-O1 -fno-inline --coverage' test
	scripts/coverage $(BUILD)/coverage

flags:
	@echo $(PROJECT_FLAGS)

DESTINATION = $(DESTDIR)$(PREFIX)
MANUALS := engine/ttt-engine.6 repl/ttt.6 scripts/ttt-gui.6

install: all
	for folder in bin share/ttt/ttt_gui share/man/man6 share/doc/ttt; do \
		install -d "$(DESTINATION)/$$folder" || exit; done
	install -m 755 $(BUILD)/ttt-engine $(BUILD)/ttt scripts/ttt-gui "$(DESTINATION)/bin"
	install -m 644 scripts/ttt_gui/*.py "$(DESTINATION)/share/ttt/ttt_gui"
	install -m 644 $(MANUALS) "$(DESTINATION)/share/man/man6"
	install -m 644 PROTOCOL.txt "$(DESTINATION)/share/doc/ttt"

uninstall:
	rm -rf $(foreach path,bin/ttt-engine bin/ttt bin/ttt-gui share/ttt share/doc/ttt \
		$(addprefix share/man/man6/,$(notdir $(MANUALS))),"$(DESTINATION)/$(path)")

RELEASE := ttt-$(VERSION)
SOURCES := engine repl tests scripts Makefile PROTOCOL.txt README.md .ci .clang-format .clang-tidy .flake8

dist: $(SOURCES)
	rm -rf $(BUILD)/$(RELEASE) && mkdir -p $(BUILD)/$(RELEASE)
	tar --exclude=__pycache__ -cf - $(SOURCES) | tar -xf - -C $(BUILD)/$(RELEASE)
	cd $(BUILD) && tar -czf $(RELEASE).tar.gz $(RELEASE) && rm -r $(RELEASE)

clean:
	rm -rf $(BUILD)

-include $(wildcard $(addprefix $(BUILD)/obj/,*/*.d */*/*.d */*/*/*.d))
