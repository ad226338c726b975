# What Tab makes of `\name`: LaTeX's names for the characters that programs use.

const NAMED_SYMBOLS = """
    alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ varkappa ϰ
    lambda λ mu μ nu ν xi ξ pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ
    omega ω Alpha Α Beta Β Gamma Γ Delta Δ Epsilon Ε Zeta Ζ Eta Η Theta Θ Iota Ι Kappa Κ Lambda Λ Xi Ξ Pi Π Rho Ρ
    Sigma Σ Tau Τ Upsilon Υ Phi Φ Chi Χ Psi Ψ Omega Ω
    le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ napprox ≉ equiv ≡ nequiv ≢ sim ∼ simeq ≃ cong ≅ propto ∝ ll ≪ gg ≫
    in ∈ notin ∉ ni ∋ nni ∌ subset ⊂ supset ⊃ subseteq ⊆ supseteq ⊇ subsetneq ⊊ supsetneq ⊋ nsubseteq ⊈ nsupseteq ⊉
    cup ∪ cap ∩ emptyset ∅ forall ∀ exists ∃ neg ¬ wedge ∧ vee ∨ xor ⊻ veebar ⊻ nand ⊼ nor ⊽
    div ÷ times × cdot ⋅ circ ∘ pm ± mp ∓ sqrt √ cbrt ∛ fourthroot ∜ oplus ⊕ ominus ⊖ otimes ⊗ odot ⊙ oslash ⊘
    star ⋆ ast ∗ bullet ∙ dagger † perp ⟂ parallel ∥ top ⊤ bot ⊥ angle ∠ degree ° prime ′ pprime ″
    partial ∂ nabla ∇ infty ∞ sum ∑ prod ∏ int ∫ iint ∬ oint ∮ hbar ħ ell ℓ euler ℯ Re ℜ Im ℑ aleph ℵ AA Å
    bbN ℕ bbZ ℤ bbQ ℚ bbR ℝ bbC ℂ bbE 𝔼 bbP ℙ scrF ℱ scrH ℋ scrL ℒ scrN 𝒩 scrO 𝒪
    to → rightarrow → leftarrow ← uparrow ↑ downarrow ↓ leftrightarrow ↔ Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔
    mapsto ↦ ldots … cdots ⋯ vdots ⋮ ddots ⋱ langle ⟨ rangle ⟩ checkmark ✓
    hat \u0302 tilde \u0303 bar \u0304 dot \u0307 ddot \u0308 vec \u20d7
    """

const SUBSCRIPTS = "0123456789+-=()aehijklmnoprstuvx" => "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"
const SUPERSCRIPTS = "0123456789+-=()abcdefghijklmnoprstuvwxyzHT" => "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴴᵀ"

const LATEX_SYMBOLS = let words = split(NAMED_SYMBOLS)
    symbols = Dict{String,String}("\\" * words[i] => words[i+1] for i in 1:2:length(words))
    for (mark, (plain, moved)) in ('_' => SUBSCRIPTS, '^' => SUPERSCRIPTS), (from, to) in zip(plain, moved)
        symbols[string('\\', mark, from)] = string(to)
    end
    symbols
end
