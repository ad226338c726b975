# What runs how often. Times themselves are not checked.
using BenchmarkTools
const calls = Dict(:setup => 0, :body => 0, :made => 0)
made() = (calls[:made] += 1; [1, 2, 3])
job = @benchmarkable (calls[:body] += n; sum($(made()))) setup = (calls[:setup] += 1; n = 1) evals = 3 samples = 4
trial = run(job; warmup=false)
println(job, " ", length(trial), " ", sort!(collect(calls)))
println(redirect_stdout(() -> @btime(2 * $21, samples = 2), devnull), " ", @ballocated(zeros($1000), samples = 2) >= 8000)

suite = BenchmarkGroup()
suite["small"]["add"] = job
suite["large"] = BenchmarkGroup(["slow"], "add" => job)
results = run(suite[@tagged !"slow"])
println(first.(leaves(results)), " ", isinvariant(judge(minimum(results), minimum(results))))
fixed(times) = BenchmarkTools.Trial(params(job), times, zero(times), 2048, 3)
display(judge(median(fixed([2e3, 3e3, 9e3])), minimum(fixed([2e3]))))
display(fixed([1e3, 1.1e3, 1.1e3, 2.5e3]))
