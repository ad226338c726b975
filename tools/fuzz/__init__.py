"""A differential fuzzer: random programs must print the same in Julia and in each of Kiln's tiers."""
