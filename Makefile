VERSION := 1.0.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla -Wwrite-strings
PROJECT_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -DTTT_VERSION='"$(VERSION)"' $(WARNINGS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
ENGINE_PARTS := $(call objects,$(wildcard engine/*/*.c))
REPL_OBJECTS := $(call objects,$(wildcard repl/*.c))
TEST_SUPPORT := $(call objects,$(wildcard tests/support/*.c))
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(wildcard tests/unit/*.c))

.PHONY: all engine clean
all: engine $(BUILD)/ttt
engine: $(BUILD)/ttt-engine

$(BUILD)/ttt-engine: $(BUILD)/obj/engine/main.o $(ENGINE_PARTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

$(BUILD)/ttt: $(REPL_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell $(PKG_CONFIG) --libs readline)

$(UNIT_TESTS): $(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(TEST_SUPPORT) $(ENGINE_PARTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell $(PKG_CONFIG) --libs cmocka)

$(BUILD)/obj/engine/%.o: INCLUDES = -Iengine
$(BUILD)/obj/repl/%.o: INCLUDES = $(shell $(PKG_CONFIG) --cflags-only-I readline)
$(BUILD)/obj/tests/%.o: INCLUDES = -Iengine -Itests $(shell $(PKG_CONFIG) --cflags cmocka)

$(BUILD)/obj/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
