using CUDA

struct Affine
    scale::Float32
    shift::Int8
end

# Sums each column in shared memory, after mapping its elements.
function column_sums!(sums, matrix, f, by::Affine)
    partial = CuDynamicSharedArray(Float64, blockDim().x)
    t, column = threadIdx().x, blockIdx().x
    partial[t] = by.scale * f(matrix[t, column]) + by.shift
    width = blockDim().x ÷ 2
    while width > 0
        sync_threads()
        t <= width && (partial[t] += partial[t+width])
        width ÷= 2
    end
    t == 1 && (sums[column] = partial[1])
end

function median_of_three!(a)
    values = zeros(eltype(a), 3)
    values .= a[1:3]
    a[threadIdx().x+3] = sum(values) - minimum(values) - maximum(values)
end

shuffle!(a) = (a[threadIdx().x] = shfl_sync(0xffffffff, a[threadIdx().x], 1))
