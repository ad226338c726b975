# expect: the program has made over 512 MiB of symbols
name(i) = Symbol("x"^10^6, i)
try foreach(name, 1:10^6) catch e; e isa ErrorException || exit(2) end
foreach(name, -10^6:-1) # <- here
