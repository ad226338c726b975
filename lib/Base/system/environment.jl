# The process's environment variables.

struct EnvDict <: AbstractDict{String,String} end

const ENV = EnvDict()

function get(default::Callable, ::EnvDict, name::AbstractString)
    value = ccall(:getenv, Ptr{UInt8}, (Cstring,), name)
    value == C_NULL ? default() : unsafe_string(value)
end

get(env::EnvDict, name::AbstractString, default) = get(Returns(default), env, name)
getindex(env::EnvDict, name::AbstractString) = get(() -> throw(KeyError(name)), env, name)
haskey(env::EnvDict, name::AbstractString) = get(env, name, nothing) !== nothing
get!(default::Callable, env::EnvDict, name::AbstractString) = get(() -> env[name] = default(), env, name)
get!(env::EnvDict, name::AbstractString, default) = get!(Returns(default), env, name)

function setindex!(env::EnvDict, value, name::AbstractString)
    systemerror("setenv", ccall(:setenv, Cint, (Cstring, Cstring, Cint), name, string(value), 1) != 0)
    env
end

function delete!(env::EnvDict, name::AbstractString)
    systemerror("unsetenv", ccall(:unsetenv, Cint, (Cstring,), name) != 0)
    env
end

pop!(env::EnvDict, name::AbstractString) = (value = env[name]; delete!(env, name); value)
pop!(env::EnvDict, name::AbstractString, default) = haskey(env, name) ? pop!(env, name) : default

environment_block() = unsafe_load(cglobal(:environ, Ptr{Ptr{UInt8}}))

function split_setting(setting::AbstractString)
    parts = split(setting, '='; limit=2)
    String(parts[1]) => String(get(parts, 2, ""))
end

function iterate(::EnvDict, i::Int=1)
    entry = unsafe_load(environment_block(), i)
    entry == C_NULL ? nothing : (split_setting(unsafe_string(entry)), i + 1)
end

length(env::EnvDict) = count(Returns(true), env)
copy(env::EnvDict) = Dict(env)

set_variable(name::AbstractString, value) = value === nothing ? delete!(ENV, name) : setindex!(ENV, value, name)

function withenv(f, settings::Pair{<:AbstractString}...)
    previous = [name => get(ENV, name, nothing) for (name, _) in settings]
    foreach(splat(set_variable), settings)
    try
        f()
    finally
        foreach(splat(set_variable), previous)
    end
end

function get_bool_env(name::String, default::Bool)
    value = lowercase(get(ENV, name, ""))
    isempty(value) ? default : value in ("t", "true", "y", "yes", "1") ? true :
    value in ("f", "false", "n", "no", "0") ? false : nothing
end
