# Ranges and indices, as the calls that make them.

show(io::IO, r::AbstractRange) = print(io, repr(first(r)), ':', repr(step(r)), ':', repr(last(r)))
show(io::IO, r::UnitRange) = print(io, repr(first(r)), ':', repr(last(r)))
show(io::IO, r::OneTo) = print(io, "Base.OneTo(", last(r), ')')
show(io::IO, r::Slice) = print(io, "Base.Slice(", r.indices, ')')
show(io::IO, r::LinRange{T}) where {T} =
    show_call(IOContext(io, :typeinfo => T), "LinRange{$T}", first(r), last(r), length(r))
show(io::IO, r::LogRange{T}) where {T} =
    show_call(IOContext(io, :typeinfo => T), "LogRange{$T}", first(r), last(r), length(r))
show(io::IO, ::PlainText, r::AbstractRange) = show(io, r)

function show(io::IO, r::StepRangeLen)
    iszero(step(r)) ? show_call(io, "StepRangeLen", first(r), step(r), length(r)) :
    invoke(show, Tuple{IO,AbstractRange}, io, r)
end

function show(io::IO, ::PlainText, r::Union{LinRange,LogRange})
    isempty(r) && return show(io, r)
    summary(io, r)
    print(io, ":\n ")
    row, inner = reshape(r, 1, :), IOContext(io, :compact => get(io, :compact, true))
    left, right = choose_columns(inner, row, 1:1, is_limited(io) ? displaysize(io)[2] - 1 : typemax(Int))
    print_cells(inner, row, 1, left, ", ")
    isempty(right) || print(io, ", …, ")
    print_cells(inner, row, 1, right, ", ")
end

show(io::IO, i::CartesianIndex) = print(io, "CartesianIndex", Tuple(i))
show(io::IO, indices::LinearIndices) = show_call(io, "LinearIndices", indices.indices)
show(io::IO, ::PlainText, indices::CartesianIndices) = show(io, indices)

function show(io::IO, indices::CartesianIndices)
    show_call(io, "CartesianIndices", map(r -> r isa OneTo ? last(r) : r, indices.indices))
end
