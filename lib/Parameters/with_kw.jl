# What @with_kw makes of a struct.

struct Layout
    members::Vector{Any}      # the struct's body without defaults
    fields::Vector{Any}       # `name` or `name::T`
    keywords::Vector{Any}
    checks::Vector{Any}       # the `@assert`s
    constructors::Vector{Any}
end

leading_name(ex) = ex isa Expr ? leading_name(ex.args[ex.head === :comparison ? 3 : 1]) : ex
is_macro(ex, name::String) = isexpr(ex, :macrocall) && endswith(string(ex.args[1]), name)

function add_field!(layout::Layout, line, default_type)
    is_const = isexpr(line, :const)
    line = is_const ? line.args[1] : line
    field = isexpr(line, :(=)) ? line.args[1] : line
    name = leading_name(field)
    field isa Symbol && default_type !== nothing && (field = :($name::$default_type))
    required = :($error($("Field '$name' has no default, supply it with keyword.")))
    push!(layout.members, is_const ? Expr(:const, field) : field)
    push!(layout.fields, field)
    push!(layout.keywords, Expr(:kw, name, isexpr(line, :(=)) ? line.args[2] : required))
end

function read_body!(layout::Layout, body::Expr, default_type=nothing)
    for line in body.args
        if line isa Union{LineNumberNode,String}
            push!(layout.members, line)
        elseif is_macro(line, "@deftype")
            default_type = line.args[end]
        elseif is_macro(line, "assert")
            push!(layout.checks, line)
        elseif isexpr(line, :block)
            read_body!(layout, line, default_type)
        elseif Base.find_definition(line) !== nothing
            push!(layout.constructors, line)
        else
            add_field!(layout, line, default_type)
        end
    end
    return layout
end

# Whether the positional arguments determine every type parameter.
mentions(ex, name::Symbol) = ex === name || (ex isa Expr && any(arg -> mentions(arg, name), ex.args))
is_inferable(layout::Layout, parameters) =
    all(p -> any(field -> field isa Expr && mentions(field.args[2], leading_name(p)), layout.fields) ||
             any(q -> q !== p && mentions(q, leading_name(p)), parameters), parameters)

function unpacking_macros(name::Symbol, names::Vector, is_mutable::Bool)
    reading = :(macro $(Symbol(:unpack_, name))(x)
        return $unpack_all(x, $names)
    end)
    writing = :(macro $(Symbol(:pack_, name, :!))(x)
        return $pack_all(x, $names)
    end)
    building = :(macro $(Symbol(:pack_, name))()
        return esc($(QuoteNode(Expr(:call, name, names...))))
    end)
    return is_mutable ? (reading, writing, building) : (reading, building)
end

unpack_all(x, names::Vector) = esc(:($UnPack.@unpack ($(names...),) = $x))
pack_all(x, names::Vector) = esc(:($UnPack.@pack! $x = ($(names...),)))

function struct_with_keywords(definition::Expr, is_shown::Bool)
    is_mutable, head, body = definition.args
    declared = isexpr(head, :<:) ? head.args[1] : head
    name, parameters = leading_name(declared), isexpr(declared, :curly) ? declared.args[2:end] : Any[]
    applied = isempty(parameters) ? name : Expr(:curly, name, map(leading_name, parameters)...)
    layout = read_body!(Layout([], [], [], [], []), body)
    names, keywords = map(leading_name, layout.fields), Expr(:parameters, layout.keywords...)
    method(signature, result) = Expr(:function, Expr(:where, signature, parameters...), Expr(:block, result))

    is_plain = isempty(layout.constructors)
    is_plain || isempty(layout.checks) || error("Assertions are only allowed in type-definitions which have no inner constructors.")
    is_plain && push!(layout.constructors, method(:($applied($(names...))), Expr(:block, layout.checks..., :(new($(names...))))))
    result = Expr(:block, Expr(:struct, is_mutable, head, Expr(:block, layout.members..., layout.constructors...)))
    isempty(names) || push!(result.args, method(Expr(:call, applied, keywords), :($applied($(names...)))))
    if !isempty(parameters) && !isempty(names)
        is_inferable(layout, parameters) && push!(result.args, method(:($name($(layout.fields...))), :($applied($(names...)))))
        push!(result.args, :($(Expr(:call, name, keywords)) = $name($(names...))))
    end
    push!(result.args, :($name(old::$name; changes...) = $reconstruct($name, old, changes)))
    push!(result.args, :($name(old::$name, changes::Union{AbstractDict,Tuple{Vararg{Pair}}}) = $reconstruct($name, old, changes)))
    isempty(parameters) || push!(result.args, method(:($applied(old::$name; changes...)), :($reconstruct($applied, old, changes))))
    is_shown && push!(result.args, :($Base.show(io::IO, x::$name) = $show_fields(io, x)))
    push!(result.args, unpacking_macros(name, names, is_mutable)..., name)
    return result
end

function tuple_with_keywords(tuple::Expr)
    entries = isexpr(get(tuple.args, 1, nothing), :parameters) ? tuple.args[1].args : tuple.args
    all(entry -> isexpr(entry, (:(=), :kw)), entries) || error("each entry of a tuple under @with_kw needs a name and a default")
    keywords = Expr(:parameters, (Expr(:kw, entry.args...) for entry in entries)...)
    return Expr(:->, Expr(:tuple, keywords), Expr(:tuple, Expr(:parameters, (entry.args[1] for entry in entries)...)))
end

function with_keywords(ex, is_shown::Bool)
    isexpr(ex, :tuple) && return esc(tuple_with_keywords(ex))
    isexpr(ex, :struct) || error("@with_kw works on a struct definition or a named tuple")
    return esc(struct_with_keywords(ex, is_shown))
end

"""
    @with_kw struct Settings{T}
        step::T = 0.1
        count::Int = round(Int, 1 / step)
        @assert step > 0
    end

Allow defaults and assertions in a struct. `Settings(; step)` builds one, and `Settings(old; step)` a changed copy.
"""
macro with_kw(ex)
    return with_keywords(ex, true)
end

"As `@with_kw`, but the struct prints in the usual way."
macro with_kw_noshow(ex)
    return with_keywords(ex, false)
end
