ascending(a, b)::Cint = cmp(a, b)
function sort_in_c!(values, compare)
    ccall(:qsort, Cvoid, (Ptr{Float64}, Csize_t, Csize_t, Ptr{Cvoid}), values, length(values), 8, compare)
    return values
end
println(sort_in_c!([2.5, -1.0, 7.0, 0.5], @cfunction(ascending, Cint, (Ref{Float64}, Ref{Float64}))))

function nearest_first(values, target)
    compare = (a, b) -> Cint(cmp(abs(unsafe_load(a) - target), abs(unsafe_load(b) - target)))
    return sort_in_c!(values, @cfunction($compare, Cint, (Ptr{Float64}, Ptr{Float64})))
end
println(nearest_first([2.5, -1.0, 7.0, 0.5], 6))

refuse(a, b)::Cint = error("no order")
try
    sort_in_c!([2.0, 1.0], @cfunction(refuse, Cint, (Ref{Float64}, Ref{Float64})))
catch e
    println(e)
end
