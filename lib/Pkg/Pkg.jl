"""
What scripts ask of the package manager. Nothing is ever downloaded: a package is either bundled or the user's own, and
asking for any other is an error.
"""
module Pkg

export PackageSpec, @pkg_str

struct PkgError <: Exception
    msg::String
end
Base.showerror(io::IO, e::PkgError) = print(io, e.msg)

"Versions are accepted and ignored, since each bundled package has only one."
struct PackageSpec
    name::Union{Nothing,String}
    path::Union{Nothing,String}
end
PackageSpec(name::AbstractString; options...) = PackageSpec(; name, options...)
PackageSpec(; name=nothing, path=nothing, url=nothing, _...) =
    PackageSpec(name === nothing && url !== nothing ? chopsuffix(chopsuffix(basename(url), ".git"), ".jl") : name, path)

specs(spec::PackageSpec) = [spec]
specs(name::AbstractString) = [PackageSpec(name)]
specs(options::NamedTuple) = [PackageSpec(; options...)]
specs(list::AbstractVector) = PackageSpec[spec for item in list for spec in specs(item)]

function make_available(spec::PackageSpec)
    if spec.path !== nothing
        isdir(spec.path) || throw(PkgError("Path `$(spec.path)` does not exist."))
        abspath(spec.path) in LOAD_PATH || push!(LOAD_PATH, abspath(spec.path))
    elseif spec.name === nothing
        throw(PkgError("a package needs a name or a path"))
    elseif Base.find_package(spec.name) === nothing
        throw(PkgError(Base.missing_package_message(spec.name)))
    end
end

"Check that the packages can be loaded. One given by `path` joins `LOAD_PATH`."
add(packages; _...) = foreach(make_available, specs(packages))
add(; options...) = add(PackageSpec(; options...))
const develop = add

"Make a folder the active project, so that its own package can be loaded."
activate(path::AbstractString; _...) = (Base.set_active_project(isempty(path) ? pwd() : path); nothing)
activate(; temp::Bool=false, _...) = temp ? activate(mktempdir()) : (Base.set_active_project(nothing); nothing)

for name in (:instantiate, :resolve, :update, :precompile, :build, :gc, :pin, :free, :offline, :rm)
    @eval $name(packages...; _...) = nothing
end

"The active project's `name` and `path`, whether it `ispackage`, and as its `dependencies` all the bundled packages."
function project()
    path = Base.active_project()
    found = path !== nothing && isfile(path) ? match(r"^name\s*=\s*\"([^\"]*)\""m, read(path, String)) : nothing
    return (name=found === nothing ? nothing : String(found[1]), path, ispackage=found !== nothing,
            dependencies=Dict(package => package for package in Base.bundled_packages()))
end

# A bundled package has no version or UUID, so its name is its key.
installed() = Dict{String,Nothing}(name => nothing for name in Base.bundled_packages())
dependencies() = Dict(name => (; name, version=nothing, is_direct_dep=true) for name in Base.bundled_packages())

"There is no registry to fetch."
module Registry
add(registries...; _...) = nothing
update(registries...; _...) = nothing
end

"Run the active project's `test/runtests.jl`, in this process."
function test(; _...)
    file = joinpath(dirname(something(Base.active_project(), pwd() * "/")), "test", "runtests.jl")
    isfile(file) || throw(PkgError("there is no $file"))
    cd(() -> Base.include(Main, file), dirname(file))
    return nothing
end

function status(packages...; io::IO=stdout, _...)
    println(io, "Bundled with Kiln:")
    wanted = [spec.name for spec in specs(collect(packages))]
    foreach(name -> (isempty(wanted) || name in wanted) && println(io, "  ", name), Base.bundled_packages())
end

const COMMANDS = (; activate, add, develop, dev=develop, instantiate, resolve, update, up=update, precompile, build, status, st=status)

function run_command(line::AbstractString)
    words = split(line, (' ', ','); keepempty=false)
    isempty(words) && return
    command = get(() -> throw(PkgError("Kiln's Pkg has no command `$(words[1])`")), COMMANDS, Symbol(words[1]))
    words[2:end] == ["--temp"] && command === activate && return activate(; temp=true)
    command === activate && any(startswith('-'), words) && throw(PkgError("Kiln's Pkg does not follow `$line`"))
    command === add ? add([first(split(word, ('@', '#'))) for word in words[2:end]]) : command(words[2:end]...)
end

macro pkg_str(text::String)
    return :(foreach(run_command, split($text, (';', '\n'))))
end

end
