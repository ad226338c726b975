# Hot top-level loops guess the types of globals. A wrong guess must not show.
total = 0
scale = 2
for i in 1:3000
    parts = [i, 2i]
    global total += parts[2] * scale
    i == 1000 && (global scale = 0.5)
    i == 2000 && (global scale = 3 // 2)
end
println(total)

flip = 1
seen = Any[]
for i in 1:5000
    global flip = iseven(i) ? i : string(i)
    i % 1111 == 0 && push!(seen, (i, flip, length(seen)))
end
println(seen)

data = [1, 2, 3]
swap() = (global data = [0.5, 1.5])
count = 0.0
for i in 1:2000
    old = data
    i == 1500 && swap()
    global count += old[1] + data[end]
end
println(count)

step = 1
function walk(n)
    position = 0
    try
        for i in 1:n
            position += step
            i == 700 && (global step = 0.25)
            i == 900 && (global step = nothing)
        end
    catch e
        println(typeof(e))
    end
    return position
end
println(walk(1000))
