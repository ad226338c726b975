# Results are collected in a table, summarised, saved and read back.
using DataFrames, CSV, Statistics

df = DataFrame(n=Int[], device=String[], seconds=Float64[])
push!(df, (8, "cpu", 12.5))
push!(df, (device="gpu, \"new\"", n=8, seconds=0.25))
push!(df, Dict("n" => 16, "device" => "cpu", "seconds" => 100))
df.rate = df.n ./ df.seconds
df[!, :run] .= 1
df[2, :run] = 2
println(df)
println(size(df), names(df), df[end, :n], df[df.n.>8, [:n, :rate]] == DataFrame(n=16, rate=0.16), [row.n for row in eachrow(df)])
println(sort(df, :seconds; rev=true).n, filter(:n => <(10), df).seconds, names(select(df, Not(:device))), Matrix(df[:, [1, 5]]))
println(combine(groupby(df, :n), :seconds => mean, :rate => maximum => :best, nrow))
println(vcat(DataFrame([1 2], :auto), rename(DataFrame(a=[0.5], x2=[3]), :a => :x1)).x1, DataFrame([(a=1,), (a=2,)]).a)

path = CSV.write(joinpath(mktempdir(), "results.csv"), df)
println(CSV.read(path, DataFrame) == df)
CSV.write(path, df[1:1, :]; append=true)
print(read(path, String))
println(eachcol(DataFrame(CSV.File(IOBuffer("1;a;true\r\n;b;false\r\n"); header=false))))

for mistake in (() -> push!(df, (1, "cpu")), () -> df.size, () -> DataFrame(a=1:2, b=1:3), () -> CSV.File(IOBuffer("a\n\"b")))
    println(try mistake() catch e; e.msg end)
end
println(try push!(df, (1, "cpu", "slow", 1, 1)) catch e; typeof(e) end, length.(eachcol(df)))

runs = DataFrame([Dict(:n => 2, :t => 4.0), Dict(:n => 1, :t => 3.0), Dict(:n => 2, :t => 6.0)])
held = runs.t
sort!(runs, :t)
for (key, group) in pairs(groupby(runs, :n))
    group.t .*= key.n
end
println(held, [name for (name, _) in pairs(eachcol(runs))], transform(runs, [:t, :n] => ByRow(/) => :t, :n => sum)[end, :])
println(try DataFrame([[1, 2], [3, 4]]) catch e; e.msg end)
