# @kwdef: a struct whose constructor takes its fields by keyword.

# Strips the defaults from the fields in `block`, and records each field as a keyword parameter.
function take_defaults!(parameters::Vector{Any}, block::Expr)
    for (i, field) in enumerate(block.args)
        block.args[i] = take_default!(parameters, field)
    end
    return block
end

function take_default!(parameters::Vector{Any}, field)
    isexpr(field, :block) && return take_defaults!(parameters, field)
    isexpr(field, (:const, :atomic)) && return Expr(field.head, take_default!(parameters, field.args[1]))
    declaration = isexpr(field, :(=)) ? field.args[1] : field
    name = isexpr(declaration, :(::), 2) ? declaration.args[1] : declaration
    name isa Symbol || return field
    push!(parameters, declaration === field ? name : Expr(:kw, name, field.args[2]))
    return declaration
end

type_variable_name(variable) = variable isa Symbol ? variable : variable.args[isexpr(variable, :comparison) ? 3 : 1]

macro kwdef(definition)
    definition = macroexpand(__module__, definition)
    isexpr(definition, :struct) || error("@kwdef must be followed by a struct definition")
    header = definition.args[2]
    isexpr(header, :<:) && (header = header.args[1])
    parameters = Any[]
    take_defaults!(parameters, definition.args[3])
    isempty(parameters) && return esc(definition)
    names = Any[parameter isa Symbol ? parameter : parameter.args[1] for parameter in parameters]
    signature(T) = Expr(:call, T, Expr(:parameters, parameters...))
    body(T) = Expr(:block, __source__, Expr(:call, T, names...))
    name = isexpr(header, :curly) ? header.args[1] : header
    result = Expr(:block, definition, Expr(:function, signature(name), body(name)))
    if isexpr(header, :curly)
        variables = header.args[2:end]
        applied = Expr(:curly, name, map(type_variable_name, variables)...)
        push!(result.args, Expr(:function, Expr(:where, signature(applied), variables...), body(applied)))
    end
    push!(result.args, nothing)
    return esc(result)
end
