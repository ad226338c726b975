# Functions made from functions, promotion, and absent values.
println(((sqrt ∘ abs)(-4), 3 |> Base.Fix1(-, 10), Base.Fix{2}(tuple, :x)(1, 3), splat(+)((1, 2)), Returns(7)(1; k=2), (!isodd)(2), >(1)(2)))
println((promote(1, 2f0, true), promote_type(Int8, UInt8), promote_type(Int, Missing), promote_type(Int, String), typeof([1, nothing, 2.0])))
println((missing + 1, missing & false, 1 in (missing, 2), coalesce(missing, 2), something(nothing, Some(nothing)), @something(nothing, 3, error())))
println((convert(Union{Nothing,Float64}, 1), isless(1, missing), sum(skipmissing([1, missing, 2])), Symbol(:a, 12, "b")))
for T in (Union{Nothing,Float64}, Union{Missing,Float64}, Union{Nothing,Missing,Float64}, Union{Int,Float64}, Any)
    println([try convert(T, x) catch; :refused end for x in (1, 2.5, nothing, missing, "a")])
end
