# Hashing, iterators, dictionaries, sets and sorting.

include("hash.jl")
include("generator.jl")
include("iterators/Iterators.jl")
using .Iterators: zip, enumerate, only, Flatten, Filter, product

include("abstract_dict.jl")
include("dict.jl")
include("immutable_dict.jl")
include("set.jl")
include("set_operations.jl")
include("bit_set.jl")
include("unique.jl")
include("replace.jl")

include("order.jl")
using .Order: Ordering, ForwardOrdering, ReverseOrdering, Forward, Reverse, By, Lt, Perm, ord, lt
include("sort_algorithms.jl")
include("sort.jl")
include("search_sorted.jl")

export hash, objectid, Iterators, zip, enumerate, only,
    Dict, IdDict, keytype, valtype, get!, getkey, delete!, merge!, mergewith, mergewith!,
    Set, IdSet, BitSet, union, union!, ∪, intersect, intersect!, ∩, setdiff, setdiff!, symdiff, symdiff!,
    issubset, ⊆, ⊇, ⊈, ⊉, ⊊, ⊋, issetequal, isdisjoint, in!,
    unique, unique!, allunique, allequal, replace, replace!,
    sort, sort!, sortperm, sortperm!, sortslices, issorted, partialsort, partialsort!, partialsortperm,
    partialsortperm!, searchsorted, searchsortedfirst, searchsortedlast, insorted,
    InsertionSort, QuickSort, MergeSort, PartialQuickSort
