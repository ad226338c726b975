using Statistics

x, y, a = [2, 4, 4, 5, 9], [1.0, 3, 2, 5, 7], [1 2; 3 5; 4 11]
short(v) = round.(v; digits=10)
println((mean(x), mean(abs2, x), mean(i for i in 1:4), mean(a; dims=1), mean(Float32[1, 2]), mean(Float64[]), mean(1:4)))
println(short.((var(x), std(x; corrected=false), var(a; dims=1), stdm(x, 4), cov(x, y), cor(x, y))))
println((median(x), median([1, 2]), median(a; dims=2), median([1, NaN]), middle(1:4), short(quantile(x, [0, 0.3, 1]))))
println(try median(Int[]) catch e typeof(e) end)
