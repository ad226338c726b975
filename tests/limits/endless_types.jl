# expect: the program has made over 512 MiB of types
wider(n) = wider(fieldcount(NTuple{n + 1,Any})) # <- here
wider(10^6)
