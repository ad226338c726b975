# GC.@preserve keeps an object on the paths that leave its body early too.
mutable struct Handle
    number::Int
end
const CLOSED = Set{Int}()
@noinline open_handle(number) = finalizer(h -> push!(CLOSED, h.number), Handle(number))
@noinline is_open(number) = (GC.gc(); !(number in CLOSED))

function by_return(n)
    handle = open_handle(n)
    GC.@preserve handle begin
        number = handle.number
        n > 0 && return is_open(number)
    end
    return false
end

function by_throw(n)
    handle = open_handle(n)
    GC.@preserve handle begin
        number = handle.number
        n < 0 && throw(is_open(number))
    end
end
caught(n) = try by_throw(n) catch e; e end

println((count(by_return, 1:400), count(caught, -400:-1)))
