# Where `using` finds a package that is not bundled.

"""
The places where `using` looks for a package that is not bundled: folders, projects, and `"@"` for the active project.
`"@env"` stands for the entries of `JULIA_LOAD_PATH`.
"""
const LOAD_PATH = ["@", "@env"]

"Empty: Kiln installs no packages."
const DEPOT_PATH = String[]

const PROJECT_FILES = ("JuliaProject.toml", "Project.toml")

chosen_project::Union{String,Nothing} = nothing
const package_paths = Pair{Symbol,String}[]

function project_file_in(folder::AbstractString)
    for name in PROJECT_FILES
        isfile(joinpath(folder, name)) && return joinpath(folder, name)
    end
    return nothing
end

function nearest_project(folder::AbstractString)
    file = project_file_in(folder)
    return file !== nothing || dirname(folder) == folder ? file : nearest_project(dirname(folder))
end

function project_named(place::AbstractString)
    place == "@." && return nearest_project(pwd())
    place == "@script" && return nearest_project(dirname(abspath(PROGRAM_FILE)))
    startswith(place, "@script/") && return project_named(dirname(abspath(PROGRAM_FILE)) * chopprefix(place, "@script"))
    (isempty(place) || startswith(place, '@')) && return nothing
    path = abspath(expanduser(place))
    return endswith(path, ".toml") ? path : something(project_file_in(path), joinpath(path, "Project.toml"))
end

set_active_project(place::Union{AbstractString,Nothing}) =
    (global chosen_project = place === nothing ? nothing : project_named(place))

"The active project's file, or `nothing`."
active_project() = chosen_project !== nothing ? chosen_project : project_named(get(ENV, "JULIA_PROJECT", ""))

function load_path()
    places = String[]
    for entry in LOAD_PATH
        for place in (entry == "@env" ? split(get(ENV, "JULIA_LOAD_PATH", ""), ':'; keepempty=false) : (entry,))
            path = place == "@" ? active_project() : startswith(place, '@') ? project_named(place) : abspath(place)
            path === nothing || push!(places, path)
        end
    end
    return places
end

# The project's own package, or one that is developed in its Manifest.toml or named in its [sources].
function project_candidates(folder::String, name::String)
    candidates = [joinpath(folder, "src", name * ".jl")]
    for file in (PROJECT_FILES..., "Manifest.toml")
        isfile(joinpath(folder, file)) || continue
        section = ""
        for line in strip.(readlines(joinpath(folder, file)))
            startswith(line, '[') && (section = line)
            is_about_it = section == "[[deps.$name]]" || (section == "[sources]" && first(split(line, (' ', '='))) == name)
            found = is_about_it ? match(r"\bpath\s*=\s*\"([^\"]*)\"", line) : nothing
            found === nothing || push!(candidates, normpath(joinpath(folder, found[1], "src", name * ".jl")))
        end
    end
    return candidates
end

function package_candidates(place::String, name::String)
    endswith(place, ".toml") && return project_candidates(dirname(place), name)
    file = name * ".jl"
    candidates = [joinpath(place, file), joinpath(place, name, "src", file), joinpath(place, file, "src", file)]
    return project_file_in(place) === nothing ? candidates : [project_candidates(place, name); candidates]
end

function users_package(name::String)
    for extension in known_extensions
        extension.name === Symbol(name) && return extension.path
    end
    for place in load_path(), path in package_candidates(place, name)
        isfile(path) && return path
    end
    return nothing
end

bundled_packages() =
    sort!([String(name) for name in Core.package_names() if name !== :Base && !any(p -> p.first === name, package_paths)])

"The source file of the package with that name, or `nothing`."
find_package(name::AbstractString) = name in bundled_packages() ? "lib/$name/$name.jl" : users_package(String(name))

function missing_package_message(name::String)
    bundled = bundled_packages()
    near = findfirst(other -> lowercase(other) == lowercase(chopsuffix(name, ".jl")), bundled)
    near === nothing || return "Package $name not found. Did you mean `$(bundled[near])`?"
    return "Package $name not found: Kiln does not include it, and cannot install Julia's packages.\n" *
           "If it is your own, add its folder to LOAD_PATH or JULIA_LOAD_PATH, or run with --project.\n" *
           "Kiln includes " * join(bundled, ", ", " and ") * "."
end

# For the loader.
function package_source(name::Symbol)
    path = users_package(String(name))
    path === nothing && throw(ArgumentError(missing_package_message(String(name))))
    push!(package_paths, name => path)
    return path
end

require(::Module, name::Symbol) = Core.package_require(name)

"The file that a user's package was loaded from. A bundled package, or another module, has none."
function pathof(mod::Module)
    at = parentmodule(mod) === mod ? findlast(p -> p.first === nameof(mod), package_paths) : nothing
    return at === nothing ? nothing : package_paths[at].second
end

"The folder of the user's package that `mod` is in, joined with `parts`."
function pkgdir(mod::Module, parts::AbstractString...)
    parentmodule(mod) === mod || return pkgdir(parentmodule(mod), parts...)
    path = pathof(mod)
    return path === nothing ? nothing : joinpath(dirname(dirname(path)), parts...)
end

# The releases whose interfaces the bundled packages follow.
const BUNDLED_VERSIONS = (CUDA="6.3.0", KernelAbstractions="0.9.0", MPI="0.20.0")

"The version of the package that `mod` is in, or `nothing` if that is not known."
function pkgversion(mod::Module)
    parentmodule(mod) === mod || return pkgversion(parentmodule(mod))
    folder = pkgdir(mod)
    folder === nothing && return haskey(BUNDLED_VERSIONS, nameof(mod)) ? VersionNumber(BUNDLED_VERSIONS[nameof(mod)]) : nothing
    project = project_file_in(folder)
    found = project === nothing ? nothing : match(r"^version\s*=\s*\"([^\"]*)\""m, read(project, String))
    return found === nothing ? nothing : VersionNumber(found[1])
end
