"Lets a script say `using Revise`. Files are not watched: `revise()` evaluates the tracked ones again."
module Revise

export includet, revise

const tracked = Pair{Module,String}[]

"Include a file, and again at each `revise()`."
includet(mod::Module, path::AbstractString) = (Base.include(mod, track(mod, path)); nothing)
includet(path::AbstractString) = includet(Main, path)

function track(mod::Module, path::AbstractString)
    file = abspath(dirname(something(Base.source_path(nothing), "")), path)
    (mod => file) in tracked || push!(tracked, mod => file)
    return file
end
track(path::AbstractString) = track(Main, path)

revise() = foreach(((mod, file),) -> Base.include(mod, file), tracked)

end
