# expect: a tuple may take at most 64 MiB
double(x) = double((x, x))
double(1)
