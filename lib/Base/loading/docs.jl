# Looking docstrings up. Core.@doc files them, under the module that they were written in.

# What `@doc name` gives. It prints as the docstrings' Markdown source.
struct Documentation
    name::Symbol
    texts::Vector{String}
end

# Whether the name means the same in both modules, so that what one says of it holds for the other.
extends(other::Module, mod::Module, name::Symbol) =
    isdefined(other, name) && isdefined(mod, name) && getglobal(other, name) === getglobal(mod, name)

function documentation(mod::Module, name::Symbol)
    places = Module[mod]
    isdefined(mod, name) && push!(places, binding_module(mod, name))
    if isdefined(mod, name) && getglobal(mod, name) isa Module
        subject = getglobal(mod, name)
        push!(places, parentmodule(subject) === subject ? Core.var"#packages" : parentmodule(subject))
    end
    for package in Core.package_names()
        isdefined(mod, package) && extends(Core.package_find(package), mod, name) && push!(places, Core.package_find(package))
    end
    extends(Main, mod, name) && push!(places, Main)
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
