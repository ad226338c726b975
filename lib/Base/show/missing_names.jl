# Advice on an undefined name: Julia has it and Kiln doesn't, a package has it, or it is a near miss.

const JULIA_ONLY_NAMES = """
    BigInt BigFloat setprecision setrounding AtomicMemory AtomicMemoryRef GenericMemory GenericMemoryRef MemoryRef
    memoryref WeakKeyDict WeakRef Cwstring InitError ReadOnlyMemoryError SegmentationFault @lock_conflicts
    @polly @threadcall @world atreplinit detach diskstat download disable_sigint reenable_sigint setcpuaffinity
    modifyglobal! replaceglobal! swapglobal! setglobalonce! unsafe_modify! unsafe_replace! unsafe_swap!
    unsafe_pointer_to_objref edit less @edit @less @functionloc @time_imports apropos clipboard llvmcall peakflops
    PersistentDict TTY UUID BufferStream AsyncCondition julia_cmd JLOptions gc_live_bytes
    BunchKaufman CholeskyPivoted GeneralizedEigen GeneralizedSVD GeneralizedSchur Hessenberg LQ RankDeficientException
    RowNonZero TimeZone daysofweekinmonth @test_deprecated detect_ambiguities detect_unbound_args GenericArray
    GenericDict GenericOrder GenericSet GenericString
    """

# What the packages that Kiln follows export, and its own versions lack.
const PACKAGE_ONLY_NAMES = (
    CUDA="BFloat16 CUPTI NVML",
    ProgressMeter="progress_pmap",
    SpecialFunctions="airyaix airybix besselhx hankelh1x hankelh2x ncbeta ncF",
    StaticArrays="SHermitianCompact",
    BenchmarkTools="@bprofile @benchmarkset @case",
    KernelAbstractions="@ka_code_typed @ka_code_llvm",
    Plots="@recipe @userplot lens! bbox apng twiny contour3d hexbin ohlc curves mesh3d scatterhist",
    Makie="volume volume! mesh mesh! meshscatter poly poly! streamplot errorbars! Slider GridLayout set_theme! with_theme",
    Distributions="Beta Binomial Categorical Cauchy Chisq Gamma Geometric Laplace MvNormal TDist Weibull truncated fit_mle",
    StatsBase="ecdf corspearman crosscor entropy fweights aweights sample! summarystats",
    DataFrames="AsTable Between Cols")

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
    for (package, lacking) in pairs(PACKAGE_ONLY_NAMES)
        String(name) in eachsplit(lacking) && return "$package.jl has `$name`, but Kiln's $package does not."
    end
    packages = filter(package -> isexported(Core.package_find(Symbol(package)), name), bundled_packages())
    sort!(packages; by=package -> string(which(Core.package_find(Symbol(package)), name)) != package)
    is_package = string(moduleroot(scope)) in bundled_packages() # whose own names no other package provides
    isempty(packages) || is_package || return "Suggestion: it comes with `using $(packages[1])`."
    nearest = nearest_name(name, filter(known -> isdefined(scope, known), names(scope; all=true, usings=true)))
    nearest === nothing || return "Suggestion: did you mean `$nearest`?"
    is_bundled = is_package || moduleroot(scope) in (Base, Core)
    is_bundled && return "If the spelling is right, this is a part of `$scope` that Kiln does not support."
    "Suggestion: check for spelling errors or missing imports."
end
