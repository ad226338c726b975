# Arrays as `display` shows them: aligned tables, cut to the screen under `:limit`.

const COLUMN_GAP = "  "
const ROW_DOTS, COLUMN_DOTS, DIAGONAL_DOTS = "  …  ", "⋮", "  ⋱  "
const DOTS_EVERY = 5

struct Column
    index::Int
    left::Int
    right::Int
end

column_width(column::Column) = column.left + column.right
table_width(columns::Vector{Column}) = sum(column -> column_width(column) + length(COLUMN_GAP), columns; init=0)

cell_alignment(io::IO, a::AbstractVecOrMat, i::Int, j::Int) =
    is_set(a, i, j) ? alignment(io, a[i, j])::Tuple{Int,Int} : (3, 3)

function measure_column(io::IO, a::AbstractVecOrMat, rows, j::Int)
    left = right = 0
    for i in rows
        l, r = cell_alignment(io, a, i, j)
        left, right = max(left, l), max(right, r)
    end
    Column(j, left, right)
end

# As many of these columns as stay below `width`, and at least one.
function fitting_columns(io::IO, a::AbstractVecOrMat, rows, indices, width::Int)
    columns, used = Column[], 0
    for j in indices
        column = measure_column(io, a, rows, j)
        used += column_width(column) + length(COLUMN_GAP)
        used >= width && !isempty(columns) && break
        push!(columns, column)
    end
    columns
end

# The columns to the left and to the right of the dots. There are none to the right if all fit.
function choose_columns(io::IO, a::AbstractVecOrMat, rows, width::Int)
    indices = axes(a, 2)
    columns = fitting_columns(io, a, rows, indices, width)
    length(columns) == length(indices) && return columns, Column[]
    right = reverse!(fitting_columns(io, a, rows, reverse(indices), (width - length(ROW_DOTS) + 1) ÷ 2 + 1))
    room = width - (table_width(right) - length(COLUMN_GAP)) - length(ROW_DOTS)
    fitting_columns(io, a, rows, indices, room), right
end

function cell_text(io::IO, a::AbstractVecOrMat, i::Int, j::Int)
    is_set(a, i, j) || return "#undef"
    text = sprint(show, PlainText(), a[i, j]; context=io)
    replace_in_print_matrix(a, i, j, '\n' in text ? sprint(show, a[i, j]; context=io) : text)
end

function print_cells(io::IO, a::AbstractVecOrMat, i::Int, columns::Vector{Column}, gap::String=COLUMN_GAP)
    for (k, column) in enumerate(columns)
        left, right = cell_alignment(io, a, i, column.index)
        is_last = column.index == last(axes(a, 2))
        print(io, k > 1 ? gap : "", ' '^(column.left - left), cell_text(io, a, i, column.index),
              ' '^(is_last ? 0 : column.right - right))
    end
end

# The row that stands for those left out, with dots under every fifth column of the matrix.
function print_dots(io::IO, a::AbstractVecOrMat, columns::Vector{Column})
    for (k, column) in enumerate(columns)
        has_dots = (column.index - first(axes(a, 2))) % DOTS_EVERY == 0
        text = has_dots ? lpad(COLUMN_DOTS, column.left) : ""
        print(io, k > 1 ? COLUMN_GAP : "", column.index == last(axes(a, 2)) ? text : rpad(text, column_width(column)))
    end
end

function print_matrix(io::IO, a::AbstractVecOrMat, indent::AbstractString=" ")
    height, width = is_limited(io) ? displaysize(io) .- (4, length(indent)) : (typemax(Int), typemax(Int))
    all_rows = axes(a, 1)
    is_cut = length(all_rows) > height
    top = is_cut ? first(all_rows, height ÷ 2) : all_rows
    rows = is_cut ? vcat(top, last(all_rows, (height - 1) ÷ 2)) : all_rows
    left, right = choose_columns(io, a, rows, width)
    for (k, i) in enumerate(rows)
        print(io, k > 1 ? "\n" : "", indent)
        print_cells(io, a, i, left)
        isempty(right) || print(io, (i - first(all_rows)) % DOTS_EVERY == 0 ? ROW_DOTS : ' '^length(ROW_DOTS))
        print_cells(io, a, i, right)
        is_cut && k == length(top) || continue
        print(io, '\n', indent)
        print_dots(io, a, left)
        isempty(right) || print(io, DIAGONAL_DOTS)
        print_dots(io, a, right)
    end
end

print_array(io::IO, a::AbstractArray{<:Any,0}) = show_element(io, a)
print_array(io::IO, a::AbstractVecOrMat) = print_matrix(io, a)
print_array(io::IO, a::AbstractArray) = print_slices(io, a)

# The matrices in the part of `a` that has these last indices.
function print_slices(io::IO, a::AbstractArray, last_indices::Int...)
    dim = ndims(a) - length(last_indices)
    if dim == 2
        print(io, "[:, :, ", join(last_indices, ", "), "] =\n")
        may_be_unset = a isa Array && !isbitstype(eltype(a))
        print_matrix(io, may_be_unset ? copy_slice(a, last_indices) : view(a, :, :, last_indices...))
    else
        join_limited(k -> print_slices(io, a, k, last_indices...), io, axes(a, dim), "\n\n",
                     "\n\n$(';'^dim) … \n\n", 10, 3)
    end
end

# Unlike indexing, this lets elements be unset.
function copy_slice(a::Array, last_indices::Tuple)
    slice = similar(a, size(a, 1), size(a, 2))
    unsafe_copyto!(slice, 1, a, LinearIndices(a)[1, 1, last_indices...], length(slice))
end

function show(io::IO, ::PlainText, array::AbstractArray)
    isempty(array) && (is_compact(io) || array isa Vector) && return show(io, array)
    summary(io, array)
    isempty(array) && return
    print(io, ':')
    show_circular(io, array) && return
    is_limited(io) && displaysize(io)[1] <= 4 && return print(io, " …")
    println(io)
    compact = get(io, :compact, size(array, 2) > 1)
    print_array(IOContext(io, :compact => compact, :typeinfo => eltype(array), :SHOWN_SET => array), printable(array))
end
