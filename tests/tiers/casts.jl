# The cast of a float that does not fit has one answer in every tier.
casts(x) = (unsafe_trunc(Int, x), unsafe_trunc(UInt8, x), unsafe_trunc(Int32, Float32(x)), unsafe_trunc(UInt64, x))

function count_changes(inputs, first)
    changes = 0
    for _ in 1:300, (x, expected) in zip(inputs, first)
        changes += casts(x) != expected
    end
    return changes
end

inputs = [NaN, Inf, -Inf, 1e19, -1e19, 1e30, 3e9, -1.5, 300.7]
println(count_changes(inputs, casts.(inputs)))
