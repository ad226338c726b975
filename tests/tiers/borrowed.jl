# A reference outlives the place that it was loaded from.
mutable struct Holder
    items::Vector{Int}
    name::String
end

@noinline function renew!(holder, items, i)
    holder.items = [i, i + 1]
    return sum(fill(0, 2)) + items[1]
end

function churn(n)
    holder, total = Holder([0, 0], ""), 0
    names = ["a", "b"]
    for i in 1:n
        total += renew!(holder, holder.items, i)
        first, second = names[1], names[2]
        names[1] = string(i)
        names[2] = first
        old = Holder([i], second).items
        total += length(second) + length(fill(7, 1)) + old[1]
    end
    return total
end
println(churn(2000))
