# Animations: a folder of numbered pictures, made into a film at the end.

struct Animation
    dir::String
    frames::Vector{String}
end

Animation() = Animation(mktempdir(), String[])

struct AnimatedGif
    filename::String
end

function frame(animation::Animation, p::Plot=current())
    name = lpad(length(animation.frames) + 1, 6, '0') * ".png"
    savefig(p, joinpath(animation.dir, name))
    push!(animation.frames, name)
end

function film_path(animation::Animation, path::AbstractString, fps::Real)
    isempty(animation.frames) && throw(ArgumentError("Cannot build empty animations"))
    fps > 0 || throw(ArgumentError("`fps` must be positive, not $fps"))
    abspath(expanduser(path))
end

function finished(path::String, show_msg::Bool)
    show_msg && @info "Saved animation to $path"
    AnimatedGif(path)
end

# Every frame has its own palette, whatever `variable_palette` says.
function gif(animation::Animation, path::AbstractString=tempname(; suffix=".gif", cleanup=false); fps::Real=20,
             loop::Integer=0, show_msg::Bool=true, variable_palette::Bool=false, verbose::Bool=false)
    endswith(path, r"\.(mp4|mov|webm)") && return film(animation, path; fps, show_msg)
    whole = film_path(animation, path, fps)
    write(whole, gif_bytes(joinpath.(animation.dir, animation.frames), fps, loop))
    finished(whole, show_msg)
end

function film(animation::Animation, path::AbstractString; fps::Real=20, loop::Integer=0, show_msg::Bool=true, verbose::Bool=false)
    whole = film_path(animation, path, fps)
    Sys.which("ffmpeg") === nothing &&
        error("a video needs the program ffmpeg, which was not found. Install it, or use `gif`.")
    even_size = "pad=ceil(iw/2)*2:ceil(ih/2)*2"
    run(Cmd(`ffmpeg -nostdin -v error -y -framerate $fps -i %06d.png -vf $even_size -pix_fmt yuv420p file:$whole`;
            dir=animation.dir))
    finished(whole, show_msg)
end

for format in (:mp4, :mov, :webm)
    @eval $format(animation::Animation, path::AbstractString=tempname(; suffix=$(".$format"), cleanup=false); options...) =
        film(animation, path; options...)
end

"Plots each item, which may be a tuple of arguments, and makes a GIF of them."
function animate(items, path::AbstractString=tempname(; suffix=".gif", cleanup=false); every::Integer=1, fps::Real=20,
                 loop::Integer=0, keywords...)
    animation = Animation()
    for (i, item) in enumerate(items)
        (i - 1) % every == 0 && frame(animation, plot((item isa Tuple ? item : (item,))...; keywords...))
    end
    gif(animation, path; fps, loop)
end

function animation_expression(loop, options::Tuple)
    Meta.isexpr(loop, :for) || Meta.isexpr(loop, :while) || error("@animate and @gif need a `for` or `while` loop")
    isempty(options) || (length(options) == 2 && options[1] in (:every, :when)) ||
        error("the loop may be followed by `every n` or `when condition`")
    wanted = isempty(options) ? true : options[1] === :every ? :(rounds[] % $(esc(options[2])) == 0) : esc(options[2])
    body = :($(esc(loop.args[2])); $wanted && frame(animation); rounds[] += 1)
    :(local animation = Animation(); local rounds = Ref(0); $(Expr(loop.head, esc(loop.args[1]), body)); animation)
end

"Records the current plot after each round of a loop, or after some: `@animate for ... end every 10`."
macro animate(loop, options...)
    animation_expression(loop, options)
end

macro gif(loop, options...)
    has_rate = !isempty(options) && Meta.isexpr(options[end], :(=)) && options[end].args[1] === :fps
    :(gif($(animation_expression(loop, options[1:end-has_rate])); fps=$(has_rate ? esc(options[end].args[2]) : 20)))
end
