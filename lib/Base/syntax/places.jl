# Where in the source a macro was called.

macro __LINE__()
    return __source__.line
end

macro __FILE__()
    return __source__.file === nothing ? nothing : String(__source__.file)
end

macro __DIR__()
    __source__.file === nothing && return nothing
    folder = dirname(String(__source__.file))
    return isempty(folder) ? pwd() : abspath(folder)
end
