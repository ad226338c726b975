# Prints each expression of a block, rounded, or the type of the exception that it throws.
macro cases(block)
    lines = [:(show_case($(esc(:(() -> $ex))), $k)) for (k, ex) in enumerate(filter(x -> !(x isa LineNumberNode), block.args))]
    return Expr(:block, lines...)
end

tidy(x) = x
tidy(x::AbstractFloat) = round(x; digits=x isa Float32 ? 3 : 7) + 0
tidy(z::Complex) = complex(tidy(real(z)), tidy(imag(z)))
tidy(t::Tuple) = map(tidy, t)
tidy(A::AbstractArray) = (nameof(typeof(A)), map(tidy, collect(A)))

function show_case(f, k)
    println(k, ": ", try repr(tidy(f())) catch e nameof(typeof(e)) end)
end
