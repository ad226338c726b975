"Doubles."
twice(x) = 2x
"Holds."
struct Holder{T} <: Number
    "A field."
    x::T
end
"Repeats."
macro again(ex)
    return :($(esc(ex)); $(esc(ex)))
end
"Limits at $(1 + 1)."
const LIMIT = 2
"Only a signature, which is not called."
twice(::String)
"Contains."
module Box
"Inside."
@inline inside() = 1
end

print(@doc(twice), @doc(Holder), @doc(@again), @doc(LIMIT), @doc(Box), @doc(Box.inside))
println(twice(2), " ", Docs.hasdoc(Main, :twice), " ", Docs.hasdoc(Main, :nowhere))
