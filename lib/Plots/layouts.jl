# Where subplots go. A layout is a list of cells in the unit square, in reading order.

# `y` runs downwards.
struct Rect
    x::Float64
    y::Float64
    width::Float64
    height::Float64
end

right(r::Rect) = r.x + r.width
bottom(r::Rect) = r.y + r.height
within(cell::Rect, r::Rect) =
    Rect(r.x + cell.x * r.width, r.y + cell.y * r.height, cell.width * r.width, cell.height * r.height)
inset(r::Rect, left, top, right, bottom) =
    Rect(r.x + left, r.y + top, max(1, r.width - left - right), max(1, r.height - top - bottom))

struct Layout
    cells::Vector{Rect}
end

const SINGLE = Layout([Rect(0, 0, 1, 1)])

# Parts side by side, or one under another. Those whose share is `nothing` split what the others leave.
function stack(parts::Vector{Layout}, shares::Vector, is_vertical::Bool)
    spare = (1 - sum(share -> something(share, 0), shares)) / max(1, count(isnothing, shares))
    sizes = Float64[something(share, spare) for share in shares]
    sizes ./= sum(sizes)
    strips = [is_vertical ? Rect(0, stop - size, 1, size) : Rect(stop - size, 0, size,
                                                                 1) for (stop, size) in zip(cumsum(sizes), sizes)]
    Layout(Rect[within(cell, strip) for (part, strip) in zip(parts, strips) for cell in part.cells])
end

function grid(rows::Integer, columns::Integer; widths=fill(nothing, columns), heights=fill(nothing, rows))
    stack(fill(stack(fill(SINGLE, columns), collect(widths), false), rows), collect(heights), true)
end

to_layout(layout::Layout) = layout
to_layout((rows, columns)::Tuple{Integer,Integer}) = grid(rows, columns)

# A colon stands for as many rows or columns as `count` subplots need.
to_layout(layout, ::Int) = to_layout(layout)
to_layout((_, columns)::Tuple{Colon,Integer}, count::Int) = grid(cld(count, columns), columns)
to_layout((rows, _)::Tuple{Integer,Colon}, count::Int) = grid(rows, cld(count, rows))

function to_layout(count::Integer)
    columns = ceil(Int, sqrt(count))
    Layout(grid(cld(count, columns), columns).cells[1:count])
end

# The share that `a{0.3h}` or `a{0.3w}` asks for along this direction.
function layout_share(ex, unit::Symbol)
    Meta.isexpr(ex, :curly) || return ex isa Expr && ex.head === :row ? layout_share(ex.args[1], unit) : nothing
    i = findfirst(size -> Meta.isexpr(size, :call) && size.args[3] === unit, ex.args)
    i === nothing ? nothing : esc(ex.args[i].args[2])
end

function layout_expression(ex)
    ex === :_ && return Layout(Rect[])
    ex isa Symbol && return SINGLE
    ex.head === :curly && return layout_expression(ex.args[1])
    ex.head === :call && return esc(ex)
    is_vertical = ex.head in (:vcat, :vect)
    shares = [layout_share(part, is_vertical ? :h : :w) for part in ex.args]
    :(stack(Layout[$(map(layout_expression, ex.args)...)], Any[$(shares...)], $is_vertical))
end

"A layout drawn as a matrix, as in `@layout [a{0.3h}; b c]`."
macro layout(ex)
    layout_expression(ex)
end
