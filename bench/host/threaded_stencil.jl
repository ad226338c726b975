# Heat diffusion, with each step's columns shared between threads.
function step!(next, u, rate)
    nx, ny = size(u)
    Threads.@threads for j in 2:ny-1
        for i in 2:nx-1
            next[i, j] = u[i, j] + rate * (u[i-1, j] + u[i+1, j] + u[i, j-1] + u[i, j+1] - 4u[i, j])
        end
    end
end

function diffuse(n, steps)
    u = [Float64((i * j) % 11) for i in 1:n, j in 1:n]
    next = copy(u)
    for _ in 1:steps
        step!(next, u, 0.2)
        u, next = next, u
    end
    return u
end

println(round(sum(diffuse(512, 1000)); digits=3))
