# Trees of benchmarks or of their results, by name.

struct BenchmarkGroup
    tags::Vector{Any}
    data::Dict{Any,Any}
end

BenchmarkGroup(tags::Vector, entries::Pair...) = BenchmarkGroup(collect(Any, tags), Dict{Any,Any}(entries...))
BenchmarkGroup(entries::Pair...) = BenchmarkGroup([], entries...)

for f in (:length, :isempty, :keys, :values, :pairs)
    @eval Base.$f(group::BenchmarkGroup) = $f(group.data)
end

# Several keys make one, and a vector of keys is a path. Reading a missing key makes a group there.
group_key(keys::Tuple) = length(keys) == 1 ? keys[1] : keys

Base.iterate(group::BenchmarkGroup, state...) = iterate(group.data, state...)
Base.haskey(group::BenchmarkGroup, key) = haskey(group.data, key)
Base.delete!(group::BenchmarkGroup, keys...) = (delete!(group.data, group_key(keys)); group)
Base.getindex(group::BenchmarkGroup, keys...) = get!(BenchmarkGroup, group.data, group_key(keys))
Base.getindex(group::BenchmarkGroup, path::Vector) = foldl(getindex, path; init=group)
Base.setindex!(group::BenchmarkGroup, x, keys...) = (group.data[group_key(keys)] = x; group)
Base.setindex!(group::BenchmarkGroup, x, path::Vector) = (group[path[1:end-1]][path[end]] = x; group)
Base.get(group::BenchmarkGroup, key, default) = get(group.data, key, default)
Base.copy(group::BenchmarkGroup) = BenchmarkGroup(copy(group.tags), copy(group.data))
Base.similar(group::BenchmarkGroup) = BenchmarkGroup(group.tags)
Base.empty!(group::BenchmarkGroup) = (empty!(group.data); group)
Base.merge!(group::BenchmarkGroup, others::BenchmarkGroup...) = (foreach(other -> merge!(group.data, other.data), others); group)
Base.merge(group::BenchmarkGroup, others::BenchmarkGroup...) = merge!(copy(group), others...)
Base.filter(keep, group::BenchmarkGroup) = BenchmarkGroup(group.tags, filter(keep, group.data))

addgroup!(group::BenchmarkGroup, key, arguments...) = group[key] = BenchmarkGroup(arguments...)

"The `(path, entry)` of everything in the tree that is not a group."
leaves(group::BenchmarkGroup) =
    Any[(Any[key, path...], leaf) for (key, entry) in group for (path, leaf) in leaves(entry)]
leaves(entry) = [((), entry)]

# Applies `f` to the entries that all the groups have.
function mapvals(f, group::BenchmarkGroup, others::BenchmarkGroup...)
    shared = filter(key -> all(other -> haskey(other, key), others), collect(keys(group)))
    BenchmarkGroup(group.tags, (key => f(map(g -> g.data[key], (group, others...))...) for key in shared)...)
end

for f in (:(Base.minimum), :(Base.maximum), :(Base.time), :mean, :median, :std, :var, :gctime,
          :memory, :allocs, :params, :rmskew)
    @eval $f(group::BenchmarkGroup) = mapvals($f, group)
end

ratio(groups::BenchmarkGroup...) = mapvals(ratio, groups...)
judge(groups::BenchmarkGroup...; settings...) = mapvals((entries...) -> judge(entries...; settings...), groups...)
warmup(group::BenchmarkGroup; verbose::Bool=true) = mapvals(warmup, group)
tune!(group::BenchmarkGroup; settings...) = (foreach(entry -> tune!(entry; settings...), values(group)); group)
loadparams!(group::BenchmarkGroup, source::BenchmarkGroup, names::Symbol...) =
    (mapvals((entry, p) -> loadparams!(entry, p, names...), group, source); group)

function Base.run(group::BenchmarkGroup; verbose::Bool=false, settings...)
    results = BenchmarkGroup(group.tags)
    for (i, (key, entry)) in enumerate(group)
        verbose && println('(', i, '/', length(group), ") benchmarking ", repr(key), "...")
        seconds = @elapsed results.data[key] = run(entry; verbose, settings...)
        verbose && println("done (took ", seconds, " seconds)")
    end
    results
end

# The tree with only the leaves for which `keep(leaf, labels)` holds. A leaf's labels are the keys and tags above it.
function prune(keep, group::BenchmarkGroup, labels::Vector=[])
    kept = BenchmarkGroup(group.tags)
    for (key, entry) in group
        inner = Any[labels..., group.tags..., key, (key isa Tuple ? key : ())...]
        branch = entry isa BenchmarkGroup ? prune(keep, entry, inner) : entry
        (entry isa BenchmarkGroup ? !isempty(branch) : keep(entry, inner)) && (kept.data[key] = branch)
    end
    kept
end

regressions(group::BenchmarkGroup) = prune((leaf, _) -> isregression(leaf), group)
improvements(group::BenchmarkGroup) = prune((leaf, _) -> isimprovement(leaf), group)
invariants(group::BenchmarkGroup) = prune((leaf, _) -> isinvariant(leaf), group)
isregression(group::BenchmarkGroup) = any(isregression, values(group))
isimprovement(group::BenchmarkGroup) = any(isimprovement, values(group))
isinvariant(group::BenchmarkGroup) = all(isinvariant, values(group))

struct TagFilter
    holds::Function
end

Base.getindex(group::BenchmarkGroup, filter::TagFilter) = prune((_, labels) -> filter.holds(labels), group)

function tag_test(ex)
    (isexpr(ex, :&&) || isexpr(ex, :||)) && return Expr(ex.head, map(tag_test, ex.args)...)
    isexpr(ex, :call) && ex.args[1] === :! && return :(!$(tag_test(ex.args[2])))
    ex === :ALL ? true : :($(esc(ex)) in labels)
end

"Selects from a group by tags and keys, as in `suite[@tagged \"gpu\" && !\"slow\"]`."
macro tagged(ex)
    :(TagFilter(labels -> $(tag_test(ex))))
end
