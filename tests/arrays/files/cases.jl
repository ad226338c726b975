# Prints each expression of a block with its value and type, or with the type of the exception that it throws.
macro cases(block)
    lines = [:(show_case($(esc(:(() -> $ex))), $k)) for (k, ex) in enumerate(filter(x -> !(x isa LineNumberNode), block.args))]
    return Expr(:block, lines...)
end

describe(x) = repr(x)
describe(A::AbstractArray) = string(nameof(typeof(A)), "{", eltype(A), "} ", size(A), " ", collect(A))

function show_case(f, k)
    println(k, ": ", try describe(f()) catch e nameof(typeof(e)) end)
end
