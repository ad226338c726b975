# Writing and reading dates by a pattern such as "yyyy-mm-dd".

# A run of one code letter. It is read at a fixed width if another field follows it directly.
struct Field
    code::Char
    width::Int
    is_fixed::Bool
end

struct DateFormat
    pattern::String
    tokens::Vector{Union{Field,Char}}
end

const CODES = "yYmuUdHIMSseEp"

function DateFormat(pattern::AbstractString, locale::AbstractString="english")
    locale == "english" || throw(ArgumentError("Kiln's Dates has only the \"english\" locale"))
    letters, tokens, i = collect(pattern), Union{Field,Char}[], 1
    while i <= length(letters)
        c, next = letters[i], i + 1
        if c == '\\' && i < length(letters)
            push!(tokens, letters[next])
            next += 1
        elseif c in CODES
            next = something(findnext(!=(c), letters, i), length(letters) + 1)
            push!(tokens, Field(c, next - i, next <= length(letters) && letters[next] in CODES))
        else
            push!(tokens, c)
        end
        i = next
    end
    return DateFormat(pattern, tokens)
end

macro dateformat_str(pattern)
    return DateFormat(pattern)
end

show(io::IO, f::DateFormat) = print(io, "dateformat\"", f.pattern, "\"")
Base.Broadcast.broadcastable(f::DateFormat) = Ref(f)

const ISODateFormat = DateFormat("yyyy-mm-dd")
const ISODateTimeFormat = DateFormat("yyyy-mm-dd\\THH:MM:SS.s")
const ISOTimeFormat = DateFormat("HH:MM:SS.s")
const RFC1123Format = DateFormat("e, dd u yyyy HH:MM:SS")

default_format(::Type{Date}) = ISODateFormat
default_format(::Type{DateTime}) = ISODateTimeFormat
default_format(::Type{Time}) = ISOTimeFormat

function field_text(t::TimeType, field::Field)
    code, width = field.code, field.width
    code == 'y' && return last(string(year(t); pad=width), width + (year(t) < 0))
    code == 's' && return rpad(rstrip(string(millisecond(t); pad=3), '0'), width, '0')
    code == 'p' && return hour(t) < 12 ? "AM" : "PM"
    code == 'I' && return string(mod1(hour(t), 12); pad=width)
    getters = (year, month, day, hour, minute, second, monthabbr, monthname, dayabbr, dayname)
    part = getters[findfirst(code, "YmdHMSuUeE")](t)
    return part isa Integer ? string(part; pad=width) : part
end

format(t::TimeType, pattern::AbstractString; locale::AbstractString="english") = format(t, DateFormat(pattern, locale))
format(t::TimeType, f::DateFormat) = sprint(format, t, f)

function format(io::IO, t::TimeType, f::DateFormat)
    shown = t isa Date ? DateTime(t) : t
    for token in f.tokens
        print(io, token isa Field ? field_text(shown, token) : token)
    end
end

two_digits(n::Integer) = string(n; pad=2)

print(io::IO, t::Date) = print(io, string(year(t); pad=4), "-", two_digits(month(t)), "-", two_digits(day(t)))

function print(io::IO, t::DateTime)
    print(io, Date(t), "T", two_digits(hour(t)), ":", two_digits(minute(t)), ":", two_digits(second(t)))
    millisecond(t) == 0 || print(io, ".", string(millisecond(t); pad=3))
    return nothing
end

function print(io::IO, t::Time)
    print(io, two_digits(hour(t)), ":", two_digits(minute(t)), ":", two_digits(second(t)))
    value(t) % 10^9 == 0 || print(io, ".", rstrip(string(value(t) % 10^9; pad=9), '0'))
    return nothing
end

show(io::IO, ::MIME"text/plain", t::TimeType) = print(io, t)
Base.typeinfo_implicit(::Type{T}) where {T<:Union{Dated,Period}} = isconcretetype(T)
show(io::IO, t::Dated) = print(io, typeof(t), "(\"", t, "\")")

function show(io::IO, t::Time)
    get(io, :compact, false) && return print(io, t)
    fields = [hour(t), minute(t), second(t), millisecond(t), microsecond(t), nanosecond(t)]
    print(io, Time, "(", join(fields[1:something(findlast(!iszero, fields), 1)], ", "), ")")
end

# The number that `field` stands for at letters[i], or `nothing`, and the index after it.
function read_field(letters::Vector{Char}, i::Int, field::Field)
    is_word = field.code in "uUeEp"
    start = i + (field.code in "yY" && letters[i] == '-')
    next = something(findnext(is_word ? !isletter : !isdigit, letters, start), length(letters) + 1)
    if field.is_fixed && !is_word
        next - start < field.width && next > length(letters) && return nothing, next
        next = min(next, start + field.width)
    end
    text = String(letters[i:next-1])
    is_word && return word_number(lowercase(text), field.code), next
    field.code == 's' && return isempty(text) ? nothing : tryparse(Int, first(rpad(text, 9, '0'), 9)), next
    return tryparse(Int, text), next
end

function word_number(word::String, code::Char)
    names = code == 'p' ? ("am", "pm") : code in "uU" ? MONTH_NAMES : DAY_NAMES
    return findfirst(name -> lowercase(code in "ue" ? name[1:3] : name) == word, names)
end

# The numbers in `text` by their code letters, or `nothing`. The text may stop before the pattern does.
function read_fields(text::AbstractString, f::DateFormat)
    letters, found, i = collect(text), Dict{Char,Int}(), 1
    for token in f.tokens
        i > length(letters) && break
        if token isa Char
            letters[i] == token || return nothing
            i += 1
        else
            number, i = read_field(letters, i, token)
            number === nothing && return nothing
            found[token.code in "uU" ? 'm' : token.code == 'Y' ? 'y' : token.code == 'I' ? 'H' : token.code] = number
        end
    end
    return i > length(letters) && !isempty(found) ? found : nothing
end

function parse(::Type{T}, text::AbstractString, f::DateFormat=default_format(T)) where {T<:TimeType}
    found = read_fields(text, f)
    found === nothing && throw(ArgumentError("Unable to parse $(repr(text)) as a $(nameof(T)) with $f"))
    date = Date(get(found, 'y', 1), get(found, 'm', 1), get(found, 'd', 1))
    T === Date && return date
    h = get(found, 'H', 0)
    haskey(found, 'p') && (h = in_range("Hour", h, 1:12) % 12 + 12 * (found['p'] - 1))
    clock = (h, get(found, 'M', 0), get(found, 'S', 0))
    T === DateTime && clock == (24, 0, 0) && get(found, 's', 0) == 0 && return DateTime(date + Day(1))
    time = Time(clock...) + Nanosecond(get(found, 's', 0))
    return T === Time ? time : DateTime(date, time)
end

function tryparse(::Type{T}, text::AbstractString, f::DateFormat=default_format(T)) where {T<:TimeType}
    try
        return parse(T, text, f)
    catch e
        e isa Union{ArgumentError,InexactError} || rethrow()
        return nothing
    end
end

for T in (:Date, :DateTime, :Time)
    @eval $T(text::AbstractString, f::DateFormat=default_format($T)) = parse($T, text, f)
    @eval $T(text::AbstractString, pattern::AbstractString; locale="english") =
        parse($T, text, DateFormat(pattern, locale))
end
