# The wording of exceptions.

showerror(io::IO, e) = show(io, e)
showerror(io::IO, e::ErrorException) = print(io, e.msg)

const NamedMessage = Union{ArgumentError,AssertionError,DimensionMismatch,OverflowError,MissingException,
                           Core.ParseError,Core.KernelCompileError}

showerror(io::IO, e::NamedMessage) = print(io, nameof(typeof(e)), ": ", e.msg)
showerror(io::IO, ::DivideError) = print(io, "DivideError: integer division error")
showerror(io::IO, ::EOFError) = print(io, "EOFError: read end of file")
showerror(io::IO, ::UndefRefError) = print(io, "UndefRefError: access to undefined reference")
showerror(io::IO, ::StackOverflowError) = print(io, "StackOverflowError:")
showerror(io::IO, ::InterruptException) = print(io, "InterruptException:")
showerror(io::IO, e::KeyError) = print(io, "KeyError: key ", repr(e.key; context=:limit => true), " not found")
showerror(io::IO, e::UndefKeywordError) = print(io, "UndefKeywordError: keyword argument `", e.var, "` not assigned")
showerror(io::IO, e::DomainError) = print(io, "DomainError with ", e.val, isempty(e.msg) ? ":" : ":\n", e.msg)

function showerror(io::IO, e::SystemError)
    print(io, "SystemError", e.extrainfo === nothing ? "" : " (with $(e.extrainfo))", ": ",
          e.prefix, ": ", Libc.strerror(e.errnum))
end

function showerror(io::IO, e::InexactError)
    T = first(e.args)
    print(io, "InexactError: ")
    show_call(io, e.func, (T isa Type && nameof(T) === e.func ? tail(e.args) : e.args)...)
end

bounds_index_text(i) = i isa AbstractArray && eltype(i) === Bool ? summary(i) : repr(i; context=:limit => true)
bounds_index_text(i::LogicalIndex) = summary(i.mask)
bounds_index_text(r::AbstractUnitRange) = "$(first(r)):$(last(r))"
bounds_index_text(::Colon) = ":"
bounds_index_text(i::Integer) = string(i)

function showerror(io::IO, e::BoundsError)
    print(io, "BoundsError")
    isdefined(e, :a) && print(io, ": attempt to access ", summary(e.a))
    isdefined(e, :i) || return
    indices = e.i isa Union{Tuple,Vector{Int}} ? e.i : (e.i,)
    print(io, " at index [", join(map(bounds_index_text, indices), ", "), ']')
end

function showerror(io::IO, e::StringIndexError)
    s = e.string
    print(io, "StringIndexError: invalid index [", e.index, ']')
    checkbounds(Bool, s, e.index) || return
    nearby = filter(<=(ncodeunits(s)), [thisind(s, e.index), nextind(s, e.index)])
    print(io, ", valid nearby ", length(nearby) == 1 ? "index " : "indices ")
    join(io, ("[$i]=>$(repr(s[i]))" for i in nearby), ", ")
end

function showerror(io::IO, e::TypeError)
    e.expected === Bool && return print(io, "TypeError: non-boolean (", typeof(e.got), ") used in boolean context")
    place = e.context == "" ? "" : e.func === Symbol("keyword argument") ? " $(e.context)" : ", in $(e.context)"
    got = e.got isa Type ? "Type{$(e.got)}" : "a value of type $(typeof(e.got))"
    print(io, "TypeError: in ", e.func, place, ", expected ", e.expected, ", got ", got)
end

function showerror(io::IO, e::FieldError)
    name, fields = unwrap_unionall(e.type).name.wrapper, fieldnames(e.type)
    print(io, "FieldError: type ", name, " has no field `", e.field, '`')
    print(io, isempty(fields) ? "; $name has no fields at all." : ", available fields: " *
          join(("`$f`" for f in fields), ", "))
end

function showerror(io::IO, e::UndefVarError)
    print(io, "UndefVarError: `", e.var, "` not defined")
    isdefined(e, :scope) || return
    if e.scope isa Module
        print(io, " in `", e.scope, "`\n", undefined_name_advice(e.scope, e.var))
    elseif e.scope === :static_parameter
        print(io, " in static parameter matching\nSuggestion: the arguments of this call do not determine it.")
    else
        print(io, " in local scope\n",
              "Suggestion: check for an assignment to a local variable that shadows a global of the same name.")
    end
end
