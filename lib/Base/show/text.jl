# Characters, strings, symbols and regexes, as literals.

function show(io::IO, c::AbstractChar)
    print(io, '\'', c == '\'' || c == '\\' ? '\\' * c : isprint(c) ? c : escape_sequence(Char(c)), '\'')
end

function show(io::IO, ::PlainText, c::AbstractChar)
    show(io, c)
    is_compact(io) && return
    if ismalformed(c)
        print(io, ": Malformed UTF-8")
    else
        code = decode_overlong(Char(c))
        print(io, ": ", isoverlong(c) ? "[overlong] " : "", isascii(c) ? "ASCII/" : "", "Unicode U+",
              uppercase(hex_text(code, 4)))
    end
    print(io, " (category ", Unicode.category_abbrev(c), ": ", Unicode.category_string(c), ')')
end

function show(io::IO, s::AbstractString)
    print(io, '"')
    Core.string_is_plain(dense(s)) ? print(io, s) : escape_string(io, s, ('"', '$'))
    print(io, '"')
end

# A long string loses its middle: it gets one line in a container, and seven alone.
function show(io::IO, ::PlainText, s::AbstractString; limit::Union{Int,Nothing}=nothing)
    limit === nothing && !is_limited(io) && return show(io, s)
    room = something(limit, max(20, displaysize(io)[2]) * (get(io, :typeinfo, nothing) === nothing ? 7 : 1))
    textwidth(s) + 2 <= room && return show(io, s)
    kept = max(0, room - textwidth("\"\" ⋯ $(sizeof(s)) bytes ⋯ \"\""))
    head, tail = head_within(s, cld(kept, 2)), tail_within(s, fld(kept, 2))
    show(io, head)
    printstyled(io, " ⋯ ", sizeof(s) - sizeof(head) - sizeof(tail), " bytes ⋯ "; color=:light_yellow, bold=true)
    show(io, tail)
end

const BRACKETED_OPERATORS = (:(:), :(::), :(:=), :(=), :(==), :(===), :(=>))

function show(io::IO, name::Symbol)
    if name in BRACKETED_OPERATORS
        print(io, ":(", name, ')')
    elseif isidentifier(name) || (isoperator(name) && name !== Symbol("'"))
        print(io, ':', name)
    else
        show_call(io, "Symbol", String(name))
    end
end

show(io::IO, s::SubstitutionString) = print(io, "s\"", escape_raw_string(s.string), '"')

function show(io::IO, re::Regex)
    print(io, "r\"", escape_raw_string(re.pattern), '"', regex_flags(re.compile_options))
    re.compile_options & PCRE.UTF == 0 && print(io, 'a')
    nothing
end

function show(io::IO, m::RegexMatch)
    print(io, "RegexMatch(", repr(m.match))
    for (key, capture) in zip(keys(m), m.captures)
        print(io, ", ", key, '=', repr(capture))
    end
    print(io, ')')
end

function print(io::IO, v::VersionNumber)
    print(io, v.major, '.', v.minor, '.', v.patch)
    isempty(v.prerelease) || print(io, '-', join(v.prerelease, '.'))
    isempty(v.build) || print(io, '+', join(v.build, '.'))
    nothing
end

show(io::IO, v::VersionNumber) = print(io, "v\"", v, '"')
show(io::IO, g::Unicode.GraphemeIterator{S}) where {S} =
    print(io, "length-", length(g), " GraphemeIterator{", S, "} for \"", g.s, '"')
