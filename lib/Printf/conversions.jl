# The text of one value under one conversion.

has_flag(spec::Spec, flag::Char) = Core.string_find(spec.flags, flag, 0) >= 0

function padded(spec::Spec, text::String)
    spec.width == 0 ? text : has_flag(spec, '-') ? rpad(text, spec.width) : lpad(text, spec.width)
end

sign_text(spec::Spec, is_negative::Bool) =
    is_negative ? "-" : has_flag(spec, '+') ? "+" : has_flag(spec, ' ') ? " " : ""

# A `*` takes the width or the precision from an argument.
function formatted(spec::Spec{kind}, count::Integer, next, others...) where {kind}
    if spec.width == FROM_ARGUMENT
        settled = Spec{kind}(spec.letter, count < 0 ? spec.flags * '-' : spec.flags, Int(abs(count)), spec.precision)
    else
        settled = Spec{kind}(spec.letter, spec.flags, spec.width, max(Int(count), UNSPECIFIED))
    end
    formatted(settled, next, others...)
end

function float_text(spec::Spec, x::Float64, precision::Int)
    isfinite(x) && return Core.float_format(spec.c_format, spec.width, precision, x)
    padded(spec, sign_text(spec, x < 0) * (isnan(x) ? "NaN" : "Inf"))
end

tofloat(x) = Float64(x)

formatted(spec::Spec{:float}, x) = float_text(spec, Float64(tofloat(x)), spec.precision)
formatted(spec::Spec{:integer}, x::AbstractFloat) = float_text(spec, Float64(x), 0)
formatted(spec::Spec{:integer}, x::Rational) = formatted(spec, Integer(x))
formatted(spec::Spec{:integer}, x) = formatted(spec, x isa AbstractChar ? Int(x) : Float64(tofloat(x)))
formatted(spec::Spec{:integer}, n::Bool) = formatted(spec, Int(n))

function formatted(spec::Spec{:integer}, n::Integer)
    base = spec.letter == 'o' ? 8 : spec.letter == 'x' || spec.letter == 'X' ? 16 : 10
    base == 10 && isempty(spec.flags) && spec.precision < 0 && return padded(spec, string(n))
    marker = !has_flag(spec, '#') || base == 10 ? "" : base == 8 ? "0" : '0' * spec.letter
    prefix = sign_text(spec, n < 0) * marker
    fills_with_zeros = has_flag(spec, '0') && !has_flag(spec, '-') && spec.precision < 0
    digits = lpad(lstrip(string(n; base), '-'), fills_with_zeros ? spec.width - sizeof(prefix) : spec.precision, '0')
    padded(spec, prefix * (spec.letter == 'X' ? uppercase(digits) : digits))
end

function formatted(spec::Spec{:string}, x)
    text = has_flag(spec, '#') && x isa Union{AbstractString,Symbol} ? repr(x) : string(x)
    padded(spec, spec.precision < 0 ? text : Base.head_within(text, spec.precision))
end

formatted(spec::Spec{:char}, c) = padded(spec, string(Char(first(c))))
formatted(spec::Spec{:pointer}, p) = padded(spec, "0x" * string(UInt(p); base=16, pad=16))
