# flags: --native=forced
# What range analysis must not conclude.

# A counter that is its own step.
function doubled(n)
    r = Int8(3)
    for _ in 1:n
        r += r
    end
    return r
end
println(doubled(4))

# A narrow counter that wraps leaves its stride.
function reaches_top(::Type{T}, n) where {T}
    x = T(0)
    for _ in 1:n
        x == typemax(T) && return true
        x += T(7)
    end
    return false
end
println(reaches_top(Int8, 300), reaches_top(UInt8, 300), reaches_top(Int16, 70000))

# Subtracting from an unsigned number adds a constant above typemax(Int).
function below(x)
    y = x & UInt(3)
    return y - UInt(5) < typemax(UInt) - UInt(2) ? y + UInt(10) : y
end
println(Int.(below.(UInt.(0:3))))

# A number's low bit says nothing of its size.
same_parity(x, odd) = odd && (x % Bool) == odd ? x > Int8(1) : false
println(same_parity(Int8(5), true))
