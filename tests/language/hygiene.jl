# A macro's names stay apart from its caller's.
module Tools
helper(x) = 100x
const size = :module_size
macro scaled(ex)
    quote
        tmp = $(esc(ex))
        helper(tmp) + length([n for n in 1:2]), size
    end
end
macro set(name, value)
    :($(esc(name)) = $(esc(value)))
end
macro through_another(ex)
    quote
        @set(own, 5)
        @inbounds other = own + $(esc(ex))
        other
    end
end
macro define(name)
    :(function $(esc(name))(a, b=2; scale=1, kws...)
        named = (a=a, b=b)
        scale * (a + b), (; a), named.b, sum([a, b]; init=0)
    end)
end
macro record(name)
    quote
        struct $(esc(name)){T<:Real}
            value::T
            $(esc(name))(value::T) where {T} = new{T}(helper(value))
        end
    end
end
macro guarded(ex)
    :(try $(esc(ex)) catch e; let e = e; typeof(e) end end)
end
macro countdown(n)
    quote
        k = $(esc(n))
        @label top
        k -= 1
        k > 0 && @goto top
        k
    end
end
macro last_of(v)
    :($(esc(v))[end] .+ [1, 2] .^ 2)
end
macro statements(name)
    Expr(:toplevel, :(macro $(esc(name))() 42 end), :($(esc(:made)) = helper(1)))
end
macro quoting(ex)
    :(:(f($$(esc(ex)), y)))
end
macro where_am_i()
    (__module__, __source__.line)
end
end

using .Tools: @scaled, @through_another, @define
helper(x) = -1
tmp, own, other, e = 1, 2, 3, 4
println(@scaled(tmp + 1), " ", @through_another(own + other), " ", (tmp, own, other))
@define added
println(added(1; scale=10))
Tools.@record Hundreds
println(Hundreds(2).value, " ", Tools.@guarded(error(e)), " ", Tools.@guarded(e))
twice() = (Tools.@countdown(3), Tools.@countdown(0))
println(twice(), " ", Tools.@last_of([5, 6]))
Tools.@statements answer
println(@answer, " ", made, " ", Tools.@quoting(tmp + 1), " ", Tools.@where_am_i)

name, items = :field, [1, :b]
println(:(x.$name + f($(items...), $(QuoteNode(name)))), " ", :(:($a + $$tmp)))
make() = :(a + b)
push!(make().args, 1)
println(make(), " ", (@macroexpand Tools.@set(a, 1)), " ", macroexpand(Main, :(Tools.@last_of(v))).head)

macro applied(f, x)
    :($(esc(f))($(esc(x))))
end
macro ignoring_keywords(ex)
    :((; kws...) -> $(esc(ex)))
end
macro pair_of()
    :(Twice{T} = Tuple{T,T}; Twice{Int})
end
println(@applied(2) do x
    10x
end, " ", (kws -> @ignoring_keywords(kws)(a=1))(7), " ", @pair_of)

module Counting
count = 0
macro bump()
    :(global count += 1)
end
macro lone(name)
    :($name(x) = 2x)
end
end
count = 10
Counting.@bump
Counting.@lone doubled
println((count, Counting.count), " ", Counting.doubled(4))

# An update alone declares nothing, so it is about a global of the macro's module.
module Counter
count = 0
macro tick() :(count += 1) end
end
tick(count) = (Counter.@tick; count)
println(tick(5), " ", Counter.count)

macro later(ex) :(fetch(@async $(esc(ex)))) end
println(@later 1 + 1)
