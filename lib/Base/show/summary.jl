# One-line descriptions of values. A wrapped array is described by the call that made it.

summary(x) = sprint(summary, x)
summary(io::IO, x) = print(io, typeof(x))
summary(io::IO, f::Function) = show(io, PlainText(), f)
summary(io::IO, s::AbstractString) = print(io, isempty(s) ? "empty" : "$(ncodeunits(s))-codeunit", ' ', typeof(s))

dims2string(dims) = isempty(dims) ? "0-dimensional" : length(dims) == 1 ? "$(dims[1])-element" : join(dims, '×')
axis_text(axis) = string(axis isa Union{IdentityUnitRange,Slice} ? UnitRange(axis) : axis)

function summary(io::IO, a::AbstractArray)
    print(io, dims2string(size(a)), ' ')
    showarg(io, a, true)
    all(axis -> axis isa OneTo, axes(a)) || print(io, " with indices ", join(map(axis_text, axes(a)), '×'))
    nothing
end

showarg(io::IO, x, is_outermost) = print(io, is_outermost ? "" : "::", x isa Type ? Type{x} : typeof(x))

function show_wrapper(io::IO, a::AbstractArray, is_outermost::Bool, opening::AbstractString, arguments...)
    print(io, opening)
    showarg(io, parent(a), false)
    foreach(argument -> print(io, ", ", argument), arguments)
    print(io, ')')
    is_outermost && print(io, " with eltype ", eltype(a))
    nothing
end

index_text(i) = i isa Union{Slice,Colon} ? ":" : string(i)

showarg(io::IO, a::SubArray, is_outermost) =
    show_wrapper(io, a, is_outermost, "view(", map(index_text, parentindices(a))...)
showarg(io::IO, a::ReshapedArray, is_outermost) = show_wrapper(io, a, is_outermost, "reshape(", size(a)...)
showarg(io::IO, a::Adjoint, is_outermost) = show_wrapper(io, a, is_outermost, "adjoint(")
showarg(io::IO, a::Transpose, is_outermost) = show_wrapper(io, a, is_outermost, "transpose(")
showarg(io::IO, a::PermutedDimsArray{T,N,perm}, is_outermost) where {T,N,perm} =
    show_wrapper(io, a, is_outermost, "PermutedDimsArray(", perm)

function showarg(io::IO, a::ReinterpretArray{T,N,S,A,is_reshaped}, is_outermost) where {T,N,S,A,is_reshaped}
    show_wrapper(io, a, is_outermost && is_reshaped, is_reshaped ? "reinterpret(reshape, $T, " : "reinterpret($T, ")
end
