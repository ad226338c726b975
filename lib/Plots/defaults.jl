# What a program sets for all its later plots: defaults, a backend, a theme and font sizes.

"Sets attributes for all later plots. With no arguments, forgets them."
default(; keywords...) = (isempty(keywords) ? empty!(USER_DEFAULTS) : merge!(USER_DEFAULTS, settled(keywords)); nothing)
default(name::Symbol, value) = default(; name => value)
default(name::Symbol) =
    merge(SERIES_DEFAULTS, SUBPLOT_DEFAULTS, AXES_DEFAULTS, PLOT_DEFAULTS, USER_DEFAULTS)[get(ALIASES, name, name)]

reset_defaults() = default()

"Calls `f` with these defaults."
function with(f::Function, backends...; keywords...)
    before = copy(USER_DEFAULTS)
    merge!(USER_DEFAULTS, settled(keywords))
    try
        f()
    finally
        copy!(USER_DEFAULTS, before)
    end
end

struct GRBackend end

gr(; keywords...) = (merge!(USER_DEFAULTS, settled(keywords)); GRBackend())

backend() = GRBackend()
backend_name() = :gr

for name in (:pyplot, :pythonplot, :plotly, :plotlyjs, :pgfplotsx, :unicodeplots)
    @eval function $name(; keywords...)
        warn_once($("there is one backend, so `$name()` does what `gr()` does"))
        gr(; keywords...)
    end
end

function theme(name::Symbol; keywords...)
    name in (:default, :dark) || warn_once("the theme `$name` is not supported")
    gr(; background_color=name === :dark ? "#363d46" : :white, keywords...)
    nothing
end

const FONT_SIZES = (:titlefontsize, :plot_titlefontsize, :legendfontsize, :xguidefontsize,
                    :yguidefontsize, :xtickfontsize, :ytickfontsize)

scalefontsizes(factor::Real) = foreach(name -> USER_DEFAULTS[name] = factor * default(name), FONT_SIZES)
scalefontsizes() = foreach(name -> delete!(USER_DEFAULTS, name), FONT_SIZES)
resetfontsizes() = scalefontsizes()
