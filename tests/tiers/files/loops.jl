function scale!(y, x)
    for i in 2:length(y)
        y[i] = 2 * x[i-1]
    end
end
scale!(zeros(9), zeros(9))

function total_length(rows)
    total = 0
    for i in 1:length(rows)
        total += length(rows[i])
    end
    return total
end
total_length([[1], [2, 3]])

function magnitudes(n)
    total = 0
    for i in 1:n
        total += ccall(:labs, Int, (Int,), -i)
    end
    return total
end
magnitudes(3)

rate, amount = 0.5, 1.0
for i in 1:3
    global amount += rate * i
end
