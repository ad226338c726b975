# The passes of Stockham's algorithm, which sorts its output as it goes by moving between two buffers.
#
# A pass sees `width` interleaved sequences of length `radix * m`, and leaves `radix * width` of length `m`.
# `roots[k * spacing + 1]` is the kth power of the root of unity for the present length.

function pass2!(y::AbstractVector, x::AbstractVector, width::Int, m::Int, roots::Vector, spacing::Int)
    @inbounds for p in 0:(m-1)
        w, from, to = roots[p*spacing+1], width * p, width * 2p
        for q in 1:width
            a, b = x[from+q], x[from+width*m+q]
            y[to+q], y[to+width+q] = a + b, (a - b) * w
        end
    end
end

function pass4!(y::AbstractVector, x::AbstractVector, width::Int, m::Int, roots::Vector, spacing::Int)
    turn, gap = imag(roots[m*spacing+1]), width * m
    @inbounds for p in 0:(m-1)
        w1, w2, w3 = roots[p*spacing+1], roots[2p*spacing+1], roots[3p*spacing+1]
        from, to = width * p, width * 4p
        for q in 1:width
            a, b, c, d = x[from+q], x[from+gap+q], x[from+2gap+q], x[from+3gap+q]
            turned = Complex(-turn * imag(b - d), turn * real(b - d))
            y[to+q] = (a + c) + (b + d)
            y[to+width+q] = ((a - c) + turned) * w1
            y[to+2width+q] = ((a + c) - (b + d)) * w2
            y[to+3width+q] = ((a - c) - turned) * w3
        end
    end
end

# An odd radix. Opposite inputs are paired, which halves the work and keeps a real input's symmetry exact.
function odd_pass!(y::AbstractVector, x::AbstractVector, width::Int, m::Int, roots::Vector, spacing::Int, radix::Int)
    gap = width * m
    @inbounds for p in 0:(m-1), j in 0:(radix÷2), q in 1:width
        from, to = width * p + q, width * radix * p + q
        even, odd, power = x[from], zero(eltype(x)), 0
        for k in 1:(radix÷2)
            power += power + j >= radix ? j - radix : j
            a, b, w = x[from+k*gap], x[from+(radix-k)*gap], roots[power*m*spacing+1]
            even += (a + b) * real(w)
            odd += (a - b) * imag(w)
        end
        turned = Complex(-imag(odd), real(odd))
        y[to+j*width] = (even + turned) * roots[j*p*spacing+1]
        j > 0 && (y[to+(radix-j)*width] = (even - turned) * roots[(radix-j)*p*spacing+1])
    end
end

# The radix to take out of `n` next, or 0 if its prime factors are all too large for a direct pass.
function next_radix(n::Int)
    n % 4 == 0 && return 4
    for radix in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31)
        n % radix == 0 && return radix
    end
    return 0
end

is_smooth(n::Int) = n == 1 || (next_radix(n) != 0 && is_smooth(n ÷ next_radix(n)))

# Transforms `width` interleaved sequences of length `length(roots)`. `work` has the size and type of `data`.
function stockham!(data::V, work::V, width::Int, roots::Vector) where {V<:AbstractVector}
    x, y, n, spacing = data, work, length(roots), 1
    while n > 1
        radix = next_radix(n)
        n ÷= radix
        radix == 4 ? pass4!(y, x, width, n, roots, spacing) :
        radix == 2 ? pass2!(y, x, width, n, roots, spacing) : odd_pass!(y, x, width, n, roots, spacing, radix)
        x, y, width, spacing = y, x, width * radix, spacing * radix
    end
    return x === data ? data : copyto!(data, x)
end
