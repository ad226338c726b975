# Tuples and named tuples, short and long.
t, long = (1, 2.0, 'c'), ntuple(identity, 100)
a, middle..., z = (1, 2, 3, 4)
println((t[2:end], t[[3, 1]], reverse(t), Base.front(t), Base.setindex(t, 0, 2), middle, circshift(t, 1), eltype((1, 2.0))))
println((map(+, (1, 2), (3, 4), (5, 6)), filter(isodd, (1, 2, 3)), foldr(-, (1, 2, 3)), sum((Int8(100), Int8(100))), findlast(isodd, (1, 2, 3))))
println((sum(long), map(-, long)[end], long == reverse(reverse(long)), +(long...), 77 in long))
println(((1, 2) < (1, 3), (1,) < (1, 0), (1, missing) == (1, 2), isequal((NaN,), (NaN,)), convert(Tuple{Float64,Int}, (1, 2.0)), NTuple{2,Float32}(1:5)))
nt = (a=1, b="two")
println((merge(nt, (b=2, c=3)), nt[(:b,)], map(string, nt), keys(nt), get(nt, :z, 0), Base.structdiff(nt, (a=0,)), collect(pairs(nt))))
println((NamedTuple([:x => 1]), @NamedTuple{x::Float64}((1,)), (; nt..., a=5)))

# What is left of anything but an array, a tuple or a string stays lazy.
_, endless... = Iterators.countfrom(1)
_, squares..., nine = (i^2 for i in 1:3)
_, named..., three = (x=1, y=2, z=3)
println((first(endless, 2), squares, nine, named, three))

# Fields that are picked from a named tuple keep their declared types.
row = @NamedTuple{a::Union{Missing,Int},b::Int}((1, 2))
println((typeof(row[(:a,)]), typeof(Base.structdiff(row, (b=0,))), typeof(Base.tail(row))))
