VERSION_FILE := scripts/ttt/VERSION
VERSION := $(shell cat $(VERSION_FILE))
# The engine alone also builds for Windows: make engine CC=x86_64-w64-mingw32-gcc
WINDOWS := $(filter %mingw32 %windows-gnu,$(shell $(CC) -dumpmachine 2>/dev/null))
DARWIN := $(filter Darwin,$(shell uname -s))
BUILD ?= build$(if $(WINDOWS),/windows)
PREFIX ?= /usr/local
prefix = $(PREFIX)
exec_prefix = $(prefix)
bindir = $(exec_prefix)/bin
libdir = $(exec_prefix)/lib
includedir = $(prefix)/include
datarootdir = $(prefix)/share
datadir = $(datarootdir)
mandir = $(datarootdir)/man
docdir = $(datarootdir)/doc/ttt
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PYTHON ?= python3
OBJCOPY ?= objcopy
THREADS := -pthread

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla -Wwrite-strings
# mingw-w64 links a printf that follows the standard, but checks formats against Microsoft's.
WARNINGS := $(if $(WINDOWS),$(filter-out -Wformat=2,$(WARNINGS)) -Wno-format,$(WARNINGS))
PROJECT_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -DTTT_VERSION='"$(VERSION)"' $(THREADS) $(WARNINGS)
# Homebrew keeps GNU readline off the default path, where macOS has libedit under that name.
brewed = $(if $(HOMEBREW_PREFIX),$(HOMEBREW_PREFIX)/opt/readline,$$(brew --prefix readline 2>/dev/null))
readline = $(shell PKG_CONFIG_PATH="$$PKG_CONFIG_PATH:$(brewed)/lib/pkgconfig" $(PKG_CONFIG) $(1) readline)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
MAINS := engine/main.c engine/check/main.c repl/main.c repl/convert.c
parts = $(call objects,$(filter-out $(MAINS),$(wildcard $(1))))
CHECK_PARTS := $(call parts,engine/check/*.c)
ENGINE_PARTS := $(filter-out $(CHECK_PARTS),$(call parts,engine/*.c engine/*/*.c engine/*/*/*.c))
NETWORK := $(BUILD)/obj/engine/eval/trained_network
ENGINE_PARTS += $(NETWORK).o
LIBRARY_PARTS := $(filter-out $(BUILD)/obj/engine/shell/%,$(ENGINE_PARTS))
ENGINE_LIBRARY := $(BUILD)/obj/libengine.a
REPL_LIBRARIES := $(BUILD)/obj/librepl.a $(BUILD)/obj/libtext.a
TEST_LIBRARIES := $(BUILD)/obj/libsupport.a $(ENGINE_LIBRARY)
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(wildcard tests/unit/*.c))
# Apple's linker cannot stand in for malloc.
UNIT_TESTS := $(filter-out $(if $(DARWIN),%/test_memory),$(UNIT_TESTS))
FUZZERS := $(patsubst tests/fuzz/%.c,$(BUILD)/%,$(wildcard tests/fuzz/fuzz_*.c))
ENGINE_FUZZERS := $(addprefix $(BUILD)/fuzz_,requests gomocup certificates records)
PROCESS_TESTS := $(patsubst tests/process/test_%.py,test-%,$(wildcard tests/process/test_*.py))
PROGRAMS := $(addprefix $(BUILD)/,ttt-engine ttt ttt-convert ttt-check)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $(THREADS) -o $@ $^

.PHONY: all engine gui web node-tools check test test-browser test-unit test-golden $(PROCESS_TESTS) \
	coverage flags install install-engine uninstall dist clean distclean
all: $(PROGRAMS) $(BUILD)/libttt.a
engine: $(BUILD)/$(if $(WINDOWS),pbrain-ttt.exe,ttt-engine)
gui: engine

$(BUILD)/ttt-engine: $(call objects,engine/main.c) $(ENGINE_LIBRARY)
	$(LINK)

# It carries its threads library, and gets the usual 8 MB of stack where Windows would give one.
$(BUILD)/pbrain-ttt.exe: $(call objects,engine/main.c) $(ENGINE_PARTS)
	$(LINK) -static -Wl,--stack,8388608 -lntdll

# The library is one object, in which all names but those of ttt.h are local.
$(BUILD)/libttt.a: $(LIBRARY_PARTS)
ifneq ($(DARWIN),)
	$(CC) -r -nostdlib -Wl,-exported_symbol,'_ttt_*' -o $(BUILD)/obj/libttt.o $^
else
	$(CC) -r -nostdlib -o $(BUILD)/obj/libttt.o $^
	$(OBJCOPY) --wildcard --keep-global-symbol='ttt_*' $(BUILD)/obj/libttt.o
endif
	rm -f $@ && $(AR) qcs $@ $(BUILD)/obj/libttt.o

$(BUILD)/ttt-check: $(call objects,engine/check/main.c) $(CHECK_PARTS)
	$(LINK)

$(BUILD)/ttt: $(call objects,repl/main.c) $(REPL_LIBRARIES)
	$(LINK) $(call readline,--libs)

$(BUILD)/ttt-convert: $(call objects,repl/convert.c) $(REPL_LIBRARIES)
	$(LINK)

# The page as a static site. Its engine is the library, in a build folder of its own.
PAGE := $(wildcard scripts/gui/page/*)
WASI_SYSROOT ?= /usr
WASM_CC ?= clang --target=wasm32-wasi --sysroot=$(WASI_SYSROOT)
web:
	+$(MAKE) --no-print-directory BUILD=$(BUILD)/wasm CC='$(WASM_CC)' THREADS=-DTTT_NO_THREADS \
		CFLAGS='-O3 -msimd128 -mbulk-memory -msign-ext $(filter -Werror,$(CFLAGS))' CPPFLAGS= LDFLAGS= \
		$(BUILD)/wasm/engine.wasm
	rm -rf $(BUILD)/web && mkdir $(BUILD)/web && cp $(PAGE) $(BUILD)/wasm/engine.wasm $(BUILD)/web
	sed -e 's/@FILES@/$(notdir $(PAGE)) engine.wasm/' -e "s/@VERSION@/$$(cat $(BUILD)/web/* | cksum)/" \
		scripts/gui/offline.js >$(BUILD)/offline.js && mv $(BUILD)/offline.js $(BUILD)/web

$(BUILD)/engine.wasm: $(call objects,scripts/gui/wasm.c) $(LIBRARY_PARTS)
	$(LINK) -mexec-model=reactor -Wl,-z,stack-size=8388608,--stack-first,--strip-all \
		-Wl,--import-undefined,--export=request_room,--export=answer_request

# It plays the games that the evaluation is trained on, and needs no network.bin.
$(BUILD)/selfplay: $(call objects,$(wildcard scripts/train/*.c)) $(filter-out $(NETWORK).o,$(ENGINE_PARTS))
	$(LINK) -lm

$(UNIT_TESTS): $(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(CHECK_PARTS) $(TEST_LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $(shell $(PKG_CONFIG) --libs cmocka)

$(BUILD)/unit/test_memory: private override LDFLAGS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

$(ENGINE_FUZZERS): $(BUILD)/%: $(BUILD)/obj/tests/fuzz/%.o $(CHECK_PARTS) $(TEST_LIBRARIES)
	$(LINK) -fsanitize=fuzzer

$(filter-out $(ENGINE_FUZZERS),$(FUZZERS)): $(BUILD)/%: $(BUILD)/obj/tests/fuzz/%.o $(REPL_LIBRARIES)
	$(LINK) -fsanitize=fuzzer $(call readline,--libs)

$(ENGINE_LIBRARY): $(ENGINE_PARTS)
$(BUILD)/obj/librepl.a: $(call parts,repl/*.c repl/*/*.c)
$(BUILD)/obj/libtext.a: $(call objects,engine/base/text.c engine/base/buffer.c)
$(BUILD)/obj/libsupport.a: $(call parts,tests/unit/support/*.c)
$(BUILD)/obj/%.a:
	rm -f $@ && $(AR) qcs $@ $^

# A failed assertion would print and exit, so the library has them only beside a sanitizer.
$(LIBRARY_PARTS): PROJECT_FLAGS += $(if $(findstring -fsanitize,$(CFLAGS)),,-DNDEBUG)

INCLUDES = -Iengine
$(BUILD)/obj/repl/%.o: INCLUDES = -Irepl -Iengine
$(BUILD)/obj/repl/terminal/%.o: INCLUDES = -Irepl -Iengine $(call readline,--cflags-only-I)
$(BUILD)/obj/tests/%.o: INCLUDES = -Iengine -Irepl -Itests/unit $(shell $(PKG_CONFIG) --cflags cmocka)

$(BUILD)/obj/%.o: %.c Makefile $(VERSION_FILE)
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(NETWORK).c: engine/eval/network.bin scripts/embed-network
	@mkdir -p $(@D)
	scripts/embed-network $< >$@.part && mv $@.part $@

$(NETWORK).o: $(NETWORK).c Makefile
	$(CC) $(PROJECT_FLAGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

export TTT_BUILD := $(abspath $(BUILD))
check test: test-unit test-golden $(PROCESS_TESTS)

test-unit: $(UNIT_TESTS)
	@status=0; for program in $^; do $$program || status=1; done; exit $$status

test-golden: all
	$(PYTHON) scripts/golden

# A file's output is held back and printed whole, since several may run at once.
$(PROCESS_TESTS): test-%: all
	@output=$$($(PYTHON) -m unittest tests.process.test_$* 2>&1); status=$$?; \
		printf 'test_$*\n%s\n' "$$output"; exit $$status

NODE_TOOLS := tests/browser/node_modules/.package-lock.json
$(NODE_TOOLS): tests/browser/package-lock.json
	cd tests/browser && npm ci --no-audit --no-fund --ignore-scripts --loglevel=error >&2

node-tools: $(NODE_TOOLS)

test-browser: all web node-tools
	@output=$$(cd tests/browser && node --test --test-reporter=spec *.test.js 2>&1); status=$$?; \
		printf 'test-browser\n%s\n' "$$output"; exit $$status

coverage:
	rm -rf $(BUILD)/counted
	$(MAKE) BUILD=$(BUILD)/counted CC=gcc CFLAGS='-O2 --coverage' test
	scripts/coverage $(BUILD)/counted

flags:
	@echo $(PROJECT_FLAGS)

ENGINE_MANUALS := $(wildcard engine/*.6 engine/*/*.6)
OTHER_MANUALS := $(wildcard repl/*.6 scripts/*.6)
DOCUMENTS := PROTOCOL.txt $(wildcard engine/*/*.txt)
SCRIPTS := $(filter-out %.6 %.png,$(wildcard scripts/ttt-*))
MODULES := $(VERSION_FILE) $(PAGE) \
	$(filter-out scripts/ttt/bench/% scripts/train/%,$(wildcard scripts/*/*.py scripts/ttt/*/*.py))
# Usage: $(call put,MODE,FILES,FOLDER)
put = install -d "$(DESTDIR)$(3)" && install -m $(1) $(2) "$(DESTDIR)$(3)"
# Usage: $(call remove,FILES,FOLDER)
remove = rm -f $(foreach file,$(notdir $(1)),"$(DESTDIR)$(2)/$(file)")

install-engine: $(addprefix $(BUILD)/,ttt-engine ttt-check libttt.a)
	{ echo 'includedir=$(includedir)'; echo 'libdir=$(libdir)'; \
		sed 's/@VERSION@/$(VERSION)/' engine/ttt.pc.in; } >$(BUILD)/ttt.pc
	$(call put,755,$(filter-out %.a,$^),$(bindir))
	$(call put,644,$(BUILD)/libttt.a,$(libdir))
	$(call put,644,$(BUILD)/ttt.pc,$(libdir)/pkgconfig)
	$(call put,644,engine/ttt.h,$(includedir))
	$(call put,644,$(ENGINE_MANUALS),$(mandir)/man6)
	$(call put,644,$(DOCUMENTS),$(docdir))

# In the usual layout the scripts find their modules by a relative path, so the tree can be moved.
install: all install-engine
	mkdir -p $(BUILD)/bin
	[ "$(bindir):$(datadir)" = "$(prefix)/bin:$(prefix)/share" ] && data=../share || data="$(datadir)"; \
	for script in $(notdir $(SCRIPTS)); do \
		sed "s|\.\./share|$$data|" scripts/$$script >$(BUILD)/bin/$$script || exit; done
	$(call put,755,$(BUILD)/ttt $(BUILD)/ttt-convert $(SCRIPTS:scripts/%=$(BUILD)/bin/%),$(bindir))
	for module in $(MODULES:scripts/%=%); do \
		$(call put,644,scripts/$$module,$(datadir)/ttt/$${module%/*}) || exit; done
	$(call put,644,$(OTHER_MANUALS),$(mandir)/man6)

uninstall:
	$(call remove,$(PROGRAMS) $(SCRIPTS),$(bindir))
	$(call remove,libttt.a,$(libdir))
	$(call remove,ttt.pc,$(libdir)/pkgconfig)
	$(call remove,ttt.h,$(includedir))
	$(call remove,$(ENGINE_MANUALS) $(OTHER_MANUALS),$(mandir)/man6)
	$(call remove,$(DOCUMENTS),$(docdir))
	rmdir "$(DESTDIR)$(docdir)" 2>/dev/null || true
	rm -rf "$(DESTDIR)$(datadir)/ttt"

# The last commit, with its date on every file, so the bytes are the same each time.
dist:
	mkdir -p $(BUILD)
	git -c tar.umask=022 -c core.autocrlf=false archive --prefix=ttt-$(VERSION)/ \
		-o $(abspath $(BUILD))/ttt-$(VERSION).tar.gz HEAD

clean distclean:
	rm -rf $(BUILD)

-include $(wildcard $(addprefix $(BUILD)/obj/,*/*.d */*/*.d */*/*/*.d))
