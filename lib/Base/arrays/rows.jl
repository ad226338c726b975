# A transposed vector stays one under the operations that keep its shape, so that its product with a vector is a number.

for (Row, flip) in ((:AdjointAbsVec, :adjoint), (:TransposeAbsVec, :transpose))
    @eval begin
        -(v::$Row) = $flip(-v.parent)
        +(u::$Row, v::$Row) = $flip(u.parent + v.parent)
        -(u::$Row, v::$Row) = $flip(u.parent - v.parent)
        *(x::Number, v::$Row) = $flip(v.parent * $flip(x))
        *(v::$Row, x::Number) = $flip($flip(x) * v.parent)
        /(v::$Row, x::Number) = $flip($flip(x) \ v.parent)
        hcat(rows::Union{Number,$Row}...) = $flip(vcat(map($flip, rows)...))
    end
end

real(v::AdjOrTransAbsVec{<:Complex}) = map(real, v)
imag(v::AdjOrTransAbsVec{<:Complex}) = map(imag, v)

function map(f, v::AdjOrTransAbsVec{<:Number})
    flip = flip_of(v)
    items = map(x -> f(flip(x)), v.parent)
    eltype(items) <: Number || return reshape(items, 1, length(items))
    return v isa Adjoint ? adjoint(conj(items)) : transpose(items)
end
