# Numbers written as text, to a buffer and to standard output.
using Printf

function write_table(io, rows)
    for i in 1:rows
        @printf(io, "%6d %12.5f %10.3e\n", i, i / 7, i^2 / 3)
        println(io, i, ",", i / 8, ",row $(i % 100)")
    end
end

buffer = IOBuffer()
write_table(buffer, 100_000)
text = String(take!(buffer))
println(length(text), " ", sum(line -> length(split(line, ',')), eachline(IOBuffer(text))))
for i in 1:30_000
    println("step ", i, ": t = ", i * 0.25)
end
