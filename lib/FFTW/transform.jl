# Complex transforms of any length, along any dimensions.

const MOST_TABLES = 32
const ROOT_TABLES = Pair{Tuple{DataType,Int,Int},Vector}[]

# The powers of the nth root of unity, kept for the lengths that were used last.
function roots_of_unity(::Type{C}, n::Int, direction::Int)::Vector{C} where {C}
    key = (C, n, direction)
    k = findfirst(entry -> entry.first === key, ROOT_TABLES)
    k === nothing || return ROOT_TABLES[k].second
    length(ROOT_TABLES) < MOST_TABLES || popfirst!(ROOT_TABLES)
    roots = C[cispi(direction * 2k / n) for k in 0:(n-1)]
    push!(ROOT_TABLES, key => roots)
    return roots
end

function AbstractFFTs.complex_transform!(::Base.Local, Y::DenseArray, X::DenseArray, region::Tuple, direction::Int)
    Y === X || copyto!(Y, X)
    for d in region
        width, n = prod(size(Y)[1:(d-1)]; init=1), size(Y, d)
        slabs = reshape(Y, width, n, :)
        is_smooth(n) ? transform_smooth!(slabs, direction) : transform_by_chirps!(slabs, direction)
    end
    return Y
end

# These two transform along the second of three dimensions.
function transform_smooth!(A::AbstractArray{C,3}, direction::Int) where {C}
    width, n, count = size(A)
    roots, work = roots_of_unity(C, n, direction), Vector{C}(undef, width * n)
    for k in 1:count
        stockham!(view(vec(A), ((k-1)*width*n+1):(k*width*n)), view(work, 1:(width*n)), width, roots)
    end
end

# Bluestein's method: with jk = (j² + k² - (k - j)²) / 2 the transform is a convolution, which can be padded to any
# length.
function transform_by_chirps!(A::AbstractArray{C,3}, direction::Int) where {C}
    n = size(A, 2)
    m = nextpow(2, 2n - 1)
    chirp = [cispi(direction * (k * k % 2n) / n) for k in 0:(n-1)]
    forward, backward = roots_of_unity(ComplexF64, m, FORWARD), roots_of_unity(ComplexF64, m, BACKWARD)
    line, work = zeros(ComplexF64, m), zeros(ComplexF64, m)
    response = stockham!([conj(chirp); zeros(m - 2n + 1); conj(chirp[n:-1:2])] ./ m, work, 1, forward)
    for k in axes(A, 3), i in axes(A, 1)
        fill!(line, 0)
        view(line, 1:n) .= view(A, i, :, k) .* chirp
        stockham!(line, work, 1, forward) .*= response
        view(A, i, :, k) .= view(stockham!(line, work, 1, backward), 1:n) .* chirp
    end
end
