# The checks beyond `make test`, for .ci/run.

VENV = $(BUILD)/python/venv
C_FILES = $(shell find src include python tests examples bench tools -name '*.[ch]' -o -name '*.cu' -o -name '*.cc')
SCRIPTS = $(shell find tests -name '*.sh'; grep -rlE '^.!.*/(env ba)?sh$$' .ci bench scripts tests/run tools)
PYTHON_PROGRAMS = $(shell grep -rl '^.!/usr/bin/env python' bench scripts)
TIDIED = $(patsubst %,$(BUILD)/tidy/%,$(filter-out %/exported.c bench/mpi/%,$(filter %.c,$(C_FILES)))) # those need generated headers, or MPI's
PYTHON_HEADERS = $(shell $(VENV)/bin/python -c 'import sysconfig; print(sysconfig.get_path("include"))')
SANITIZE = -fsanitize=address,undefined -fno-sanitize-recover=undefined

.PHONY: format lint test-sanitized test-races test-cuda-12
$(VENV): .ci/requirements.txt
	python3 -m venv --clear $@
	$@/bin/pip install -q --disable-pip-version-check -r $<

format: | $(VENV)
	clang-format -i $(C_FILES)
	$(VENV)/bin/ruff format -q . $(PYTHON_PROGRAMS)

lint: $(TIDIED) | $(VENV)
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck --shell=bash --severity=warning $(SCRIPTS)
	$(VENV)/bin/ruff check -q . $(PYTHON_PROGRAMS)
	$(VENV)/bin/ruff format -q --check . $(PYTHON_PROGRAMS)
	$(VENV)/bin/mypy --no-error-summary
	for program in $(PYTHON_PROGRAMS); do $(VENV)/bin/mypy --no-error-summary $$program || exit; done

$(BUILD)/tidy/%: % .clang-tidy $(filter %.h,$(C_FILES)) | $(VENV)
	@mkdir -p $(@D)
	clang-tidy --quiet $< -- $(KILN_CFLAGS) -fopenmp-simd -isystem $(PYTHON_HEADERS) >$@ 2>&1 || { cat $@; false; }

test-sanitized:
	$(MAKE) build BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g1 $(SANITIZE)'
	BUILD=$(BUILD)/sanitized KILN_CACHE_DIR=$(abspath $(BUILD))/test-cache KILN_LEAK_CHECK=1 SANITIZERS='$(SANITIZE)' \
	    LSAN_OPTIONS=suppressions=$(CURDIR)/.ci/foreign-leaks:print_suppressions=0 tests/run --once

# Generated code is instrumented too. Without its record of calls, TSan need not be told when Kiln switches stacks.
RACES = -fsanitize=thread --param=tsan-instrument-func-entry-exit=0
THREADED = $(filter $(foreach part,device/% object/% support/% jit/% ir/ops.o ir/atomic.o,$(BUILD)/obj/$(part)),$(RUNTIME))

$(BUILD)/races/obj/%.o: $(BUILD)/obj/%.o
	@mkdir -p $(@D)
	$(CC) $(KILN_CFLAGS) -O1 -g1 $(RACES) -c src/$*.c -o $@

$(BUILD)/races/kiln: $(THREADED:$(BUILD)/%=$(BUILD)/races/%) $(filter-out $(THREADED),$(CLI) $(API) $(RUNTIME) $(IMAGE))
	$(CC) $(RACES) $^ $(LIBS) -o $@

$(BUILD)/races/cc: .ci/checks.mk
	@mkdir -p $(@D)
	printf '#!/bin/sh\nexec cc "$$@" -O1 $(RACES)\n' >$@ && chmod +x $@

test-races: $(BUILD)/races/kiln $(BUILD)/races/cc
	BUILD=$(BUILD)/races KILN_CC=$(abspath $(BUILD))/races/cc KILN_NUM_THREADS=4 TSAN_OPTIONS=halt_on_error=1 \
	    tests/run --once tests/parallel tests/tiers/threads.jl tests/tasks/threaded_loop.jl tests/kernels/streams.jl
	KILN_CC=$(abspath $(BUILD))/races/cc KILN_NUM_THREADS=4 KILN_CACHE_DIR=$(BUILD)/test-cache $(BUILD)/races/kiln -t 2 \
	    tests/parallel/files/race.jl 2>&1 | grep 'data race' >/dev/null # so TSan does see generated code

# CUDA 12's first and last NVRTC, each for Turing and Hopper. GPU_TESTS narrows it to some files or folders.
NVRTC_VERSIONS = 12.0.76 12.9.86
GPU_TARGETS = sm_75 sm_90

$(BUILD)/nvrtc/%: | $(VENV)
	$(VENV)/bin/pip install -q --disable-pip-version-check --no-deps --target $@ nvidia-cuda-nvrtc-cu12==$*

test-cuda-12: build $(NVRTC_VERSIONS:%=$(BUILD)/nvrtc/%)
	for version in $(NVRTC_VERSIONS); do for target in $(GPU_TARGETS); do \
	    KILN_NVRTC=$(abspath $(BUILD))/nvrtc/$$version/nvidia/cuda_nvrtc/lib/libnvrtc.so.12 BUILD=$(BUILD) \
	    tests/run --for $$target $(GPU_TESTS) || exit; done; done
