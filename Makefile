# Kiln's build. `make build`, `make run` and `make test` each do all the set-up they need.
#
# The build has two stages: kiln-boot evaluates lib/ and writes its image, which
# the command and the shared library then embed.

MAKEFLAGS += --no-builtin-rules
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc)
endif
.DELETE_ON_ERROR:

BUILD ?= build
CFLAGS ?= -O2 -g
KILN_CFLAGS = -std=gnu11 -D_GNU_SOURCE -Isrc -Iinclude -Wall -Wextra -fPIC -fvisibility=hidden \
              -ffp-contract=off -ffile-prefix-map=$(CURDIR)=.
STATIC_LIBS = -l:libutf8proc.a -l:libpcre2-8.a -l:libffi_pic.a -l:libxxhash.a
LIBS = $(STATIC_LIBS) -Wl,--no-as-needed -lm -pthread -ldl

objects = $(patsubst src/%.c,$(BUILD)/obj/%.o,$(1))
SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
CLI := $(call objects,$(filter src/cli/%,$(SOURCES)))
BOOT := $(call objects,$(filter src/boot/%,$(SOURCES)))
API := $(call objects,$(filter src/api/%,$(SOURCES)))
PRELUDES := $(patsubst %.h,$(BUILD)/obj/embedded/%.o,$(notdir $(wildcard src/*/prelude_*.h)))
RUNTIME := $(filter-out $(CLI) $(BOOT) $(API),$(call objects,$(SOURCES))) $(PRELUDES)
IMAGE := $(BUILD)/obj/embedded/library_image.o
LIBRARY := $(shell find lib -name '*.jl' -o -type d 2>/dev/null)

VERSION := $(shell sed -n 's/^.define KILN_VERSION "\(.*\)"/\1/p' include/kiln.h)
SONAME = libkiln.so.0

.PHONY: command build run test bench clean
command: $(BUILD)/kiln
build: $(BUILD)/kiln $(BUILD)/libkiln.so

run: $(BUILD)/kiln
	$(BUILD)/kiln examples/mandelbrot.jl

test: build
	@scripts/require nm=binutils libedit.so.2=libedit2 libopenblas.so.0=libopenblas0 libcairo.so.2=libcairo2 \
	    libgif.so.7=libgif7 fc-list=fontconfig mpirun=openmpi-bin valgrind=valgrind
	BUILD=$(BUILD) tests/run

# SECTIONS names the folders of bench/ to run; all of them by default.
bench: $(BUILD)/kiln
	KILN=$(BUILD)/kiln bench/run $(SECTIONS)

$(BUILD)/obj/required:
	@CC='$(CC)' scripts/require stdio.h=libc6-dev utf8proc.h=libutf8proc-dev pcre2.h=libpcre2-dev ffi.h=libffi-dev \
	    xxhash.h=libxxhash-dev
	@mkdir -p $(@D) && touch $@

$(BUILD)/obj/%.o: src/%.c | $(BUILD)/obj/required
	@mkdir -p $(@D)
	$(CC) $(KILN_CFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# Makes the first prerequisite's bytes, and a NUL, the C array that is named after the target.
define embed
@mkdir -p $(@D)
$(CC) -c -DNAME=$(basename $(@F)) -DFILE='"$<"' src/support/embed.S -o $@
endef

vpath prelude_%.h src/emit src/device
$(BUILD)/obj/embedded/%.o: %.h src/support/embed.S
	$(embed)

$(BUILD)/kiln-boot: $(BOOT) $(RUNTIME)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(BUILD)/library.image: $(BUILD)/kiln-boot $(LIBRARY)
	$(BUILD)/kiln-boot lib $@

$(IMAGE): $(BUILD)/library.image src/support/embed.S
	$(embed)

$(BUILD)/kiln: $(CLI) $(API) $(RUNTIME) $(IMAGE)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(BUILD)/libkiln.so: $(API) $(RUNTIME) $(IMAGE) src/api/exports.map
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--version-script=src/api/exports.map,-z,nodelete \
	    $(filter %.o,$^) $(LIBS) -o $@
	ln -sf libkiln.so $(BUILD)/$(SONAME)

clean:
	rm -rf $(BUILD)

include packaging/install.mk .ci/checks.mk tools/fuzz/fuzz.mk
-include $(patsubst %.o,%.d,$(call objects,$(SOURCES)))
