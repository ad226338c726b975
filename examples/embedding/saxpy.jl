using CUDA

function saxpy!(y, a, x)
    i = (blockIdx().x - 1) * blockDim().x + threadIdx().x
    if i <= length(y)
        y[i] += a * x[i]
    end
end

mean_square(x) = sum(abs2, x) / length(x)
