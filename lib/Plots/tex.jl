# Labels such as "\$\\alpha^2\$", set as well as plain Unicode text allows.

const GREEK_NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma " *
                    "sigma tau upsilon phi chi psi omega"

const TEX_SYMBOLS = Dict{String,String}(
    (name => string('α' + (i - 1)) for (i, name) in enumerate(split(GREEK_NAMES)))...,
    (uppercasefirst(name) => uppercase(string('α' + (i - 1))) for (i, name) in enumerate(split(GREEK_NAMES)))...,
    "varepsilon" => "ε", "varphi" => "φ", "partial" => "∂", "nabla" => "∇", "infty" => "∞", "times" => "×", "cdot" => "·",
    "pm" => "±", "leq" => "≤", "geq" => "≥", "approx" => "≈", "sim" => "~", "sum" => "∑", "int" => "∫", "sqrt" => "√",
    "langle" => "⟨", "rangle" => "⟩", "to" => "→", "circ" => "°", "," => " ", ";" => " ", "quad" => "  ",
    (style => "" for style in split("mathrm mathbf mathit mathcal text textrm rm left right"))...)

const SCRIPTED = "0123456789+-=()"
const SCRIPTS = Dict('^' => collect("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾"), '_' => collect("₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"))

function script_text(script::AbstractString)
    body = strip(script[2:end], ('{', '}'))
    all(in(SCRIPTED), body) ? map(c -> SCRIPTS[script[1]][findfirst(c, SCRIPTED)], body) : script
end

function math_text(tex::AbstractString)
    flat = replace(tex, r"\\frac\{([^{}]*)\}\{([^{}]*)\}" => s"(\1)/(\2)")
    named = replace(flat, r"\\([A-Za-z]+|.)" => command -> get(TEX_SYMBOLS, command[2:end], command[2:end]))
    replace(replace(named, r"[\^_](\{[^{}]*\}|.)" => script_text), ('{', '}') => "")
end

# As in Plots.jl, only a label that is math from end to end is read as TeX.
is_math(text::AbstractString) = length(text) > 2 && startswith(text, '$') && endswith(text, '$')
without_tex(text::String) =
    is_math(text) ? replace(text, r"\$[^$]*\$" => math -> math_text(chop(math; head=1))) : text
