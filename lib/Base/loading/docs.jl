# Looking docstrings up. Core.@doc files them, under the module that they were written in.

# What `@doc name` gives. It prints as the docstrings' Markdown source.
struct Documentation
    name::Symbol
    texts::Vector{String}
end

function documentation(mod::Module, name::Symbol)
    places = Module[mod]
    if isdefined(mod, name)
        value = getglobal(mod, name)
        value isa Union{Function,DataType,UnionAll,Module} && push!(places, parentmodule(value))
    end
    for package in Core.package_names()
        isdefined(mod, package) && getglobal(mod, package) isa Module && push!(places, getglobal(mod, package))
    end
    push!(places, Main)
    return Documentation(name, String[string(text) for place in unique(places) for text in Core.doc_get(place, name)])
end

function show(io::IO, docs::Documentation)
    isempty(docs.texts) && return println(io, "No documentation found for `", docs.name, "`.")
    join(io, (rstrip(text) * "\n" for text in docs.texts), "\n---\n\n")
end

module Docs

using Base: documentation

export @doc

hasdoc(mod::Module, name::Symbol) = !isempty(documentation(mod, name).texts)
doc(x::Union{Function,Type,Module}) = documentation(parentmodule(x), nameof(x))

end
