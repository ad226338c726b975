# Making symbols. Strings, symbols and Ints join here without the strings area, which needs them to be defined.

Symbol(name::Symbol) = name
Symbol(name::String) = Core.string_to_symbol(name)

function Symbol(parts...)
    name = ""
    for part in parts
        name = join_two(name, name_part(part))
    end
    return Core.string_to_symbol(name)
end

name_part(part) = string(part)
name_part(part::String) = part
name_part(part::Symbol) = Core.symbol_to_string(part)

function name_part(n::Int)
    n < 0 && return string(n)
    place = decimal_length(n)
    digits = Core.string_new(place)
    while place > 0
        place -= 1
        Core.store!(digits, Core.data_pointer(digits), place, cast_number(UInt8, 48 + rem_int(n, 10)))
        n = div_int(n, 10)
    end
    return digits
end

decimal_length(n::Int) = n < 10 ? 1 : 1 + decimal_length(div_int(n, 10))

function join_two(a::String, b::String)
    m, n = Core.string_length(a), Core.string_length(b)
    joined = Core.string_new(m + n)
    Core.memory_copy!(Core.data_pointer(joined), Core.data_pointer(a), m)
    Core.memory_copy!(add_ptr(Core.data_pointer(joined), m), Core.data_pointer(b), n)
    Core.keep_alive(a, b)
    return joined
end

const GENSYM_COUNT = Int[0]

function gensym(tag::Union{String,Symbol}="")
    GENSYM_COUNT[1] += 1
    return tag === "" ? Symbol("##", GENSYM_COUNT[1]) : Symbol("##", tag, "#", GENSYM_COUNT[1])
end
