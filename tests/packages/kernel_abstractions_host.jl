# On CPU() a kernel may do what any function does, on either side of a barrier.
using KernelAbstractions

@kernel function narrate!(log)
    i = @index(Local)
    seen = @localmem Int (3,)
    seen[i] = @index(Global)
    i == 2 && return
    @synchronize
    push!(log, "$(@index(Global)) sees $(seen[2])")
end
log = String[]
narrate!(CPU(), 3)(log; ndrange=6)
println(sort(log))

@kernel function fail_late!(log)
    @synchronize
    @index(Local) == 2 && throw(KeyError(log))
    @synchronize
end
println(try fail_late!(CPU(), 3)(log; ndrange=3) catch e typeof(e) end)

@kernel overrun!(a) = (a[@index(Global)+1] = 1)
println(try overrun!(CPU())(zeros(3); ndrange=3) catch e typeof(e) end)

# Large launches, one that compiles and one that has to stay host code.
@kernel scale!(a, by) = (a[@index(Global)] *= by)
@kernel digit_counts!(a) = (a[@index(Global)] = length(repr(@index(Global); context=:compact => true)))
big = ones(Int, 2^14)
scale!(CPU())(view(big, :), 3; ndrange=length(big))
print(sum(big), " ")
digit_counts!(CPU())(big; ndrange=length(big))
println(sum(big) == sum(ndigits, eachindex(big)))

# One that is compiled still has room for large temporaries.
@kernel sum_many!(a) = (a[@index(Global)] = sum(fill(a[@index(Global)], 1000)))
big .= 2
sum_many!(CPU())(big; ndrange=length(big))
println(extrema(big))
