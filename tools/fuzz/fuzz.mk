# Fuzzing; docs/testing.md describes it. SEED chooses other programs, and JOBS how many cores they get.

SEED ?= 0
JOBS ?= $(shell nproc)
FRONT_END_SECONDS ?= 3600
FUZZ_WITH = python3 -m tools.fuzz --out $(BUILD)/fuzz --seed $(SEED) --jobs $(JOBS) --kiln
FUZZ = $(FUZZ_WITH) $(BUILD)/kiln
SANITIZED_FUZZ = ASAN_OPTIONS=detect_leaks=0 $(FUZZ_WITH) $(BUILD)/sanitized/kiln

.PHONY: fuzz fuzz-tiers fuzz-julia fuzz-sanitized fuzz-quick fuzz-gpu fuzz-front-end
fuzz: $(BUILD)/kiln
	$(MAKE) fuzz-tiers
	$(MAKE) fuzz-sanitized
	$(if $(shell command -v julia),$(MAKE) fuzz-julia,@echo 'fuzz: julia is not on the PATH, so it is not compared with')
	if $< --info | grep '^Backend: cuda'; then $(MAKE) fuzz-gpu; else echo 'fuzz: there is no GPU to compare with'; fi
	$(MAKE) fuzz-front-end

fuzz-tiers: $(BUILD)/kiln
	$(FUZZ) host --count 20000 --batch 100 --tiers plain,warm,optimised
	$(FUZZ) host --count 500 --tiers plain,native
	$(FUZZ) kernel --count 1000 --tiers cpu-trapping
	$(FUZZ) kernel --count 200 --tiers cpu,cpu-variants,check
	$(FUZZ) array --count 300 --tiers plain,optimised
	$(FUZZ) array --count 60 --batch 10 --tiers plain,cpu
	$(FUZZ) array --count 20 --batch 5 --tiers plain,cpu-trapping,cpu-wide

# The same programs again.
fuzz-sanitized:
	$(MAKE) BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g1 $(SANITIZE)'
	$(SANITIZED_FUZZ) host --count 20000 --batch 100 --tiers optimised
	$(SANITIZED_FUZZ) host --count 500 --tiers warm,native-trapping
	$(SANITIZED_FUZZ) kernel --count 1000 --tiers cpu-trapping
	$(SANITIZED_FUZZ) array --count 300 --batch 10 --tiers warm

fuzz-julia: $(BUILD)/kiln
	$(FUZZ) host --count 1000 --batch 50 --tiers julia,plain
	$(FUZZ) kernel --count 100 --tiers julia,cpu-trapping
	$(FUZZ) array --count 200 --batch 10 --tiers julia,plain

fuzz-quick: $(BUILD)/kiln
	$(FUZZ) host --count 400 --batch 100 --tiers plain,warm,optimised --shrink 0 --quiet
	$(FUZZ) host --count 8 --batch 4 --tiers plain,native --shrink 0 --quiet
	$(FUZZ) kernel --count 40 --batch 10 --tiers cpu-trapping --shrink 0 --quiet
	$(FUZZ) kernel --count 6 --batch 3 --tiers cpu-variants --shrink 0 --quiet

fuzz-gpu: $(BUILD)/kiln
	$(FUZZ) kernel --count 1000 --batch 21 --tiers gpu,gpu-variants --shrink 0
	$(FUZZ) array --count 300 --batch 10 --tiers plain,gpu --shrink 0

# Only the front end is instrumented, so that coverage of the rest does not distract the search.
INSTRUMENTED := $(filter src/syntax/% src/lower/% src/support/stack.c,$(SOURCES)) tools/fuzz/front_end.c
FUZZER_FLAGS = -O1 -g1 -fsanitize=fuzzer,address,undefined -fno-sanitize=pointer-overflow -fno-sanitize-recover=undefined

$(BUILD)/instrumented/%.o: %.c $(wildcard src/*/*.h)
	@mkdir -p $(@D)
	clang $(KILN_CFLAGS) $(FUZZER_FLAGS) -c $< -o $@

$(BUILD)/fuzz-front-end: $(INSTRUMENTED:%.c=$(BUILD)/instrumented/%.o) $(API) $(IMAGE) \
                         $(filter-out $(call objects,$(INSTRUMENTED)),$(RUNTIME))
	clang $(FUZZER_FLAGS) $^ $(LIBS) -o $@

# The first inputs are the paragraphs of the tests.
fuzz-front-end: $(BUILD)/fuzz-front-end
	mkdir -p $(BUILD)/fuzz/corpus
	awk -v RS= '{ path = "$(BUILD)/fuzz/corpus/test" NR; print >path; close(path) }' tests/language/*.jl tests/syntax/*.jl
	$< -max_len=400 -max_total_time=$(FRONT_END_SECONDS) -detect_leaks=0 -artifact_prefix=$(BUILD)/fuzz/ $(BUILD)/fuzz/corpus
