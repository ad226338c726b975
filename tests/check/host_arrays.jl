# A large launch on KernelAbstractions' CPU() is a kernel on the host's own arrays, and is checked like any other.
# flags: --check
# expect: a data race in global memory
using KernelAbstractions

@kernel double!(a) = (a[@index(Global)] *= 2)
@kernel tally!(a) = (a[1] += 1) # <- here

a = ones(Int, 2^14)
double!(CPU())(a; ndrange=length(a))
println(sum(a))
tally!(CPU())(a; ndrange=length(a))
