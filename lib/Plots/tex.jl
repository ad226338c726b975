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

const SCRIPTS = Dict('^' => Dict(zip("0123456789+-=()°abcdefghijklmnoprstuvwxyzT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾°ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ")),
                     '_' => Dict(zip("0123456789+-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")))

function script_text(script::AbstractString)
    body, moved = strip(script[2:end], ('{', '}')), SCRIPTS[script[1]]
    all(c -> haskey(moved, c), body) ? map(c -> moved[c], body) : script
end

function math_text(tex::AbstractString)
    flat = replace(tex, r"\\frac\{([^{}]*)\}\{([^{}]*)\}" => s"(\1)/(\2)")
    named = replace(flat, r"\\([A-Za-z]+|.)" => command -> get(TEX_SYMBOLS, command[2:end], command[2:end]))
    replace(replace(named, r"[\^_](\{[^{}]*\}|.)" => script_text), ('{', '}') => "")
end

# A label is read as TeX if it is math from end to end, or if its math has a command or a script. Prices are left alone.
is_math(text::AbstractString) =
    length(text) > 2 && startswith(text, '$') && endswith(text, '$') || occursin(r"\$[^$]*[\\^_][^$]*\$", text)
without_tex(text::String) =
    is_math(text) ? replace(text, r"\$[^$]*\$" => math -> math_text(chop(math; head=1))) : text
