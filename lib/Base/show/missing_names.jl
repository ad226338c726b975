# Advice on an undefined name: Julia has it and Kiln doesn't, a package has it, or it is a near miss.

const JULIA_ONLY_NAMES = """
    BigInt BigFloat setprecision setrounding AtomicMemory AtomicMemoryRef GenericMemory GenericMemoryRef MemoryRef
    memoryref WeakKeyDict WeakRef Cwstring InitError ReadOnlyMemoryError SegmentationFault @lock_conflicts
    @polly @threadcall @world atreplinit detach diskstat download disable_sigint reenable_sigint setcpuaffinity
    modifyglobal! replaceglobal! swapglobal! setglobalonce! unsafe_modify! unsafe_replace! unsafe_swap!
    unsafe_pointer_to_objref edit less @edit @less @functionloc @time_imports apropos clipboard llvmcall peakflops
    """

# The number of insertions, deletions, replacements and swaps that turn one word into the other.
function edit_distance(a::Vector{Char}, b::Vector{Char})
    cost = [i + j for i in 0:length(a), j in 0:length(b)]
    for j in eachindex(b), i in eachindex(a)
        best = min(cost[i, j+1] + 1, cost[i+1, j] + 1, cost[i, j] + (a[i] != b[j]))
        is_swap = i > 1 && j > 1 && a[i] == b[j-1] && a[i-1] == b[j]
        cost[i+1, j+1] = is_swap ? min(best, cost[i-1, j-1] + 1) : best
    end
    cost[end, end]
end

function nearest_name(name::Symbol, known)
    letters(word) = collect(lowercase(String(word)))
    wanted = letters(name)
    nearest, limit = nothing, min(2, (length(wanted) - 1) ÷ 3)
    for candidate in known
        candidate !== name && abs(length(String(candidate)) - length(wanted)) <= limit || continue
        distance = edit_distance(wanted, letters(candidate))
        distance <= limit && ((nearest, limit) = (candidate, distance - 1))
    end
    nearest
end

function undefined_name_advice(scope::Module, name::Symbol)
    String(name) in eachsplit(JULIA_ONLY_NAMES) && return "Julia has `$name`, but Kiln does not support it."
    packages = filter(package -> isexported(Core.package_peek(Symbol(package)), name), bundled_packages())
    sort!(packages; by=package -> string(which(Core.package_peek(Symbol(package)), name)) != package)
    isempty(packages) || return "Suggestion: it comes with `using $(packages[1])`."
    nearest = nearest_name(name, filter(known -> isdefined(scope, known), names(scope; all=true, usings=true)))
    nearest === nothing || return "Suggestion: did you mean `$nearest`?"
    is_bundled = string(moduleroot(scope)) in ("Base", "Core", bundled_packages()...)
    is_bundled && return "If the spelling is right, this is a part of `$scope` that Kiln does not support."
    "Suggestion: check for spelling errors or missing imports."
end
