@enum Fruit::UInt8 apple = 1 pear kiwi = 7
println(instances(Fruit), " ", Int(kiwi), " ", Fruit(2), " ", apple < pear, " ", typemax(Fruit), " ", sizeof(Fruit))
display(pear)
try
    Fruit(3)
catch e
    println(e.msg)
end

@kwdef struct Settings{T<:Real}
    rate::T = 0.5
    steps::Int
    total = rate * steps
end
println(Settings(steps=4), " ", Settings{Float32}(steps=2, rate=1))

println(@fastmath(sqrt(16.0) / 2 + 3^2), " ", @__LINE__, " ", basename(@__FILE__))

using Base.Cartesian
function total(A)
    s = 0
    @nloops 2 i A begin
        s += @nref(2, A, i) * i_2
    end
    return s, @ntuple(3, d -> d * d), @nall(2, d -> size(A, d) == 2)
end
println(total([1 2; 3 4]))

macro twice(ex)
    return :($(esc(ex)) + $(esc(ex)))
end
println(eval(@macroexpand @twice 4), " ", (@macroexpand1 @twice @twice 1).args[2].head)

# In plain parentheses a macro takes a `for` loop. In a call's, and inside those or brackets, `for` starts a generator.
tally = Ref(0)
(@inbounds for i in 1:4; tally[] += i; end)
println(tally[], " ", sum(@twice i for i in 1:4), " ", collect.([(@twice i for i in 1:2)]))

@enum Wide::Int128 low = -1 middle high
println(Wide(1), " ", Base.Enums.basetype(Wide), " ", Base.Enums.namemap(Wide)[0])
println(Base.FastMath.mul_fast(2.0, 3.0), " ", @ncallkw(1, round, (digits=1,), d -> d + 0.26))
println(Meta.unescape(Expr(:block, esc(:x))), " ", :(.!a), " ", :(*(a, b...)))

macro constant(name)
    return :(Base.@__doc__ $(esc(name))() = 1)
end
"One."
@constant one_more
println(one_more())
