# expect: a tuple may take at most 64 MiB
println(sizeof(NTuple{2^16,NTuple{2^16,Int}}))
