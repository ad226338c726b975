println(include("files/nested/first.jl"))
module Holder end
println(Base.include(Holder, split("files/second.jl extra")[1]))
try
    include("files/absent.jl")
catch e
    println(typeof(e), " ", occursin("absent.jl", sprint(showerror, e)))
end
