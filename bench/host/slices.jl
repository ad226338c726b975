# Array code in the style of NumPy, where each slice and each dotted result is a new array.
function diffuse(u, steps)
    for _ in 1:steps
        flux_x = u[2:end, 2:end-1] .- u[1:end-1, 2:end-1]
        flux_y = u[2:end-1, 2:end] .- u[2:end-1, 1:end-1]
        u[2:end-1, 2:end-1] += 0.2 * (diff(flux_x; dims=1) + diff(flux_y; dims=2))
    end
    return u
end

function nearest_distances(points)
    total = 0.0
    for i in axes(points, 2)
        distances = [sum((points[:, i] - points[:, j]) .^ 2) for j in axes(points, 2) if j != i]
        total += sqrt(minimum(distances))
    end
    return total
end

u = diffuse([Float64((i * j) % 11) for i in 1:256, j in 1:256], 300)
println(round(sum(u); digits=3), " ", round(maximum(u[2:end-1, 2:end-1]); digits=6))
println(round(nearest_distances([sin(i * j) for i in 1:3, j in 1:700]); digits=6))
