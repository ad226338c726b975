# A user's package may have extensions: modules in its `ext` folder, each loaded once the packages that it names are.

struct Extension
    parent::Symbol
    name::Symbol
    triggers::Vector{Symbol}
    path::String
end

# The loader adds to the first, and reads the second.
const loaded_packages = Any[]
const known_extensions = Any[]

# The [extensions] of a package's project, whose lines are `Name = "Package"` or `Name = ["One", "Other"]`.
function read_extensions(parent::Symbol, folder::String)
    project = project_file_in(folder)
    section = project === nothing ? nothing : match(r"^\[extensions\](.*?)(?:^\[|\z)"ms, read(project, String))
    section === nothing && return Extension[]
    return map(eachmatch(r"^\s*(\w+)\s*=\s*(\[[^\]]*\]|\"\w+\")"m, section[1])) do entry
        name = entry[1]
        flat = joinpath(folder, "ext", name * ".jl")
        Extension(parent, Symbol(name), [Symbol(word.match) for word in eachmatch(r"\w+", entry[2])],
                  isfile(flat) ? flat : joinpath(folder, "ext", name, name * ".jl"))
    end
end

function load_extension(extension::Extension)
    push!(loaded_packages, extension.name)
    try
        Core.package_require(extension.name)
    catch e
        @error "Error during loading of extension $(extension.name) of $(extension.parent)" exception=e
    end
end

# For the loader, once it has loaded the package of that name.
function load_extensions(name::Symbol)
    folder = pkgdir(Core.package_find(name))
    is_extension = any(extension -> extension.name === name, known_extensions)
    folder === nothing || is_extension || append!(known_extensions, read_extensions(name, folder))
    for extension in known_extensions
        extension.name in loaded_packages || !issubset(extension.triggers, loaded_packages) || load_extension(extension)
    end
    return nothing
end

"The extension of `parent` with that name, or `nothing` if it is not loaded."
function get_extension(parent::Module, name::Symbol)
    is_its_own = any(extension -> extension.parent === nameof(parent) && extension.name === name, known_extensions)
    return is_its_own && name in loaded_packages ? Core.package_find(name) : nothing
end
