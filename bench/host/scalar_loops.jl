# Integer and floating-point loops in functions, with their bounds checks left on.
function longest_collatz(limit)
    best = 0
    for start in 1:limit
        n, steps = start, 0
        while n != 1
            n = iseven(n) ? n ÷ 2 : 3n + 1
            steps += 1
        end
        best = max(best, steps)
    end
    return best
end

function count_primes(limit)
    is_prime = fill(true, limit)
    for p in 2:isqrt(limit)
        is_prime[p] || continue
        for multiple in p*p:p:limit
            is_prime[multiple] = false
        end
    end
    return count(is_prime) - 1
end

function multiply!(c, a, b)
    for j in axes(b, 2), k in axes(a, 2), i in axes(a, 1)
        c[i, j] += a[i, k] * b[k, j]
    end
    return c
end

fibonacci(n) = n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2)

println(longest_collatz(1_000_000))
println(count_primes(20_000_000))
a = [Float64((i + 2j) % 7) for i in 1:600, j in 1:600]
println(sum(multiply!(zeros(600, 600), a, a)))
println(fibonacci(36))
