# A call on values of unknown type is resolved while its function has one method, and no longer once it has two.
is_absent(x) = x === nothing

function count_absent(items)
    total = 0
    for item in items
        total += is_absent(item)
    end
    return total
end

items = Any[isodd(i) ? nothing : i % 4 == 0 ? missing : i for i in 1:1000]
println(count_absent(items))
is_absent(::Missing) = true
println(count_absent(items))
