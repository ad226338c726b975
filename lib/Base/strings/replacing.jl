# Replacing what patterns find in a string.

"A replacement in which `\\1` and `\\g<name>` stand for a regex's groups."
struct SubstitutionString{T<:AbstractString} <: AbstractString
    string::T
end

macro s_str(s)
    SubstitutionString(s)
end

ncodeunits(s::SubstitutionString) = ncodeunits(s.string)
codeunit(s::SubstitutionString) = codeunit(s.string)
codeunit(s::SubstitutionString, i::Integer) = codeunit(s.string, i)
isvalid(s::SubstitutionString, i::Integer) = isvalid(s.string, i)
iterate(s::SubstitutionString, i::Int) = iterate(s.string, i)

function substitution_group(m::Union{RegexMatch,Nothing}, whole::AbstractString, name::AbstractString)
    key = something(tryparse(Int, name), name)
    key == 0 && return whole
    m !== nothing && haskey(m, key) || error("Bad replacement string: Group $name not found in the pattern")
    something(m[key], "")
end

function write_replacement(io::IO, template::SubstitutionString, s::String, found, pattern)
    m = pattern isa Regex ? match(pattern, s, first(found)) : nothing
    whole = between(s, first(found), index_after(s, found))
    text = unescape_string(template.string, ('\\', 'g', '0':'9'...))
    i = 1
    while (slash = findnext('\\', text, i)) !== nothing
        print(io, between(text, i, slash))
        name, i = group_reference(text, slash + 1)
        print(io, name === nothing ? '\\' : substitution_group(m, whole, name))
    end
    print(io, between(text, i, ncodeunits(text) + 1))
end

# What follows a backslash at `i`: the group's number or name, or `nothing` for another backslash; and where it ends.
function group_reference(text::String, i::Int)
    Core.string_has_at(text, '\\', i - 1) && return nothing, i + 1
    stop = something(findnext(!isdigit, text, i), ncodeunits(text) + 1)
    stop > i && return between(text, i, stop), stop
    close = Core.string_has_at(text, "g<", i - 1) ? findnext('>', text, i) : nothing
    close === nothing && error("Bad replacement string: $text")
    between(text, i + 2, close), close + 1
end

write_replacement(io::IO, replacement, ::String, found, pattern) = print(io, replacement)
write_replacement(io::IO, f::Function, s::String, found, pattern) =
    print(io, f(pattern isa Union{Function,AbstractChar} ? s[first(found)] : SubString(s, first(found), last(found))))

# Of the patterns' next finds, the number of the earliest.
function earliest_find(finds::Vector)
    best = 0
    for (k, found) in enumerate(finds)
        found !== nothing && (best == 0 || first(found) < first(finds[best])) && (best = k)
    end
    best
end

function replace(io::IO, text::AbstractString, rules::Pair...; count::Integer=typemax(Int))
    count < 0 && throw(DomainError(count, "`count` must be non-negative."))
    s = String(text)
    patterns = map(rule -> as_pattern(rule.first), rules)
    finds = Any[findnext(pattern, s, 1) for pattern in patterns]
    copied = 1
    while count > 0 && (k = earliest_find(finds)) != 0
        found = finds[k]
        print(io, between(s, copied, first(found)))
        trails_last_find = isempty(found) && first(found) == copied > 1
        trails_last_find || write_replacement(io, rules[k].second, s, found, patterns[k])
        copied = index_after(s, found)::Int
        copied > ncodeunits(s) && isempty(found) && break
        resume = isempty(found) ? nextind(s, copied) : copied
        for j in eachindex(finds)
            finds[j] !== nothing && first(finds[j]) < resume && (finds[j] = findnext(patterns[j], s, resume))
        end
        count -= 1
    end
    print(io, between(s, copied, ncodeunits(s) + 1))
    io
end

# Whether the rule only swaps one run of bytes for another.
is_literal((old, new)::Pair) =
    old isa Union{DenseString,Char} && new isa Union{DenseString,Char} && !isempty(old) && isvalid(old)

function replace(s::AbstractString, rules::Pair...; count::Integer=typemax(Int))
    length(rules) == 1 && count == typemax(Int) && is_literal(rules[1]) &&
        return Core.string_replace(dense(s), rules[1]...)
    take_string!(replace(IOBuffer(), s, rules...; count))
end
