# Result types, ranges, tuples, custom styles and lazy trees.
include("files/cases.jl")

struct Tagged{T,N} <: AbstractArray{T,N}
    data::Array{T,N}
end
Base.size(t::Tagged) = size(t.data)
Base.getindex(t::Tagged{T,N}, I::Vararg{Int,N}) where {T,N} = t.data[I...]
Base.setindex!(t::Tagged{T,N}, x, I::Vararg{Int,N}) where {T,N} = t.data[I...] = x
Base.BroadcastStyle(::Type{<:Tagged}) = Broadcast.ArrayStyle{Tagged}()
Base.similar(bc::Broadcast.Broadcasted{Broadcast.ArrayStyle{Tagged}}, ::Type{T}) where {T} = Tagged(similar(Array{T}, axes(bc)))

@cases begin
    (1:3) .+ 1
    (1:3) .- 1
    2 .* (1:3) .- 0.5
    1 .- (1:3)
    (1:3) ./ 2
    (1:3) .+ (2:2:6)
    (1:3) .* (1:3)
    (0x02:0x04) .- 0x01
    (1, 2) .+ (3, 4.0)
    (1, 2) .+ 1
    (1,) .+ (1, 2)
    (1, 2) .+ (1, 2, 3)
    (1, 2) .+ [10 20]
    Ref(1) .+ fill(2)
    round.(Int, [1.2, 2.7])
    round.(Int, [1.2, 2.7], RoundUp)
    round.([1.25, 2.75]; digits=1)
    Float32.([1, 2])
    isa.([1, 2.0], Int)
    (x -> x > 1 ? x : nothing).([1, 2])
    (x -> x > 1 ? x : 0.5).([1, 2])
    [1, missing] .+ 1
    Any[1, 2] .* 2
    [1, 2] .=> [:a, :b]
    "a" .* ["b", "c"]
    Set([1]) .+ 1
    Dict(1 => 2) .+ 1
    [0, 2] .!= 0 .&& 4 .÷ [1, 2] .> 1
    map(.+, [[1], [2]], [[3], [4]])
    Tagged([1 2; 3 4]) .+ [10, 20]
    1 .+ 2 .* Tagged([1.5])
    (t = Tagged([1, 2]); t .= t .* (3, 4))
    zeros(2, 2) .= [1 2]
    zeros(2) .= ones(2, 1)
    zeros(2) .= ones(2, 2)
    fill(0) .= 1
    zeros(Int, 0) .= 1
    (v = [1, 2, 3]; v[v .> 1] .= 0; v)
    (v = [[1], [2]]; v[1] .= 5; v)
    (m = [1 2; 3 4]; m .-= view(m, :, 1))
    sum(Broadcast.instantiate(Broadcast.broadcasted(*, [1, 2], [3 4])))
    Broadcast.flatten(Broadcast.broadcasted(+, Broadcast.broadcasted(*, [1], 2), 3)).f(4, 5, 6)
    @. ifelse(0 < [1, 5] < 3, sqrt(4), -1.0)
    @. let y = [1, 2]; y * y end
    -fill(1)
    [1, 2] + [1.5, 2]
    [1, 2] + [1 2]
    [1, 2] // 2
    [1, NaN] == [1, NaN], isequal([1, NaN], [1, NaN]), [1, missing] == [1, 2], [1, 2] == 1:2, hash([1, 2]) == hash(1:2)
    [1, 2] < [1, 3], [1e-9, 1] ≈ [0, 1]
end
