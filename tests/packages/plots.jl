# Pictures are read back, to see that the data landed where the axes say.
using Plots
color_at(path, x, y) = string(Plots.read_png(path)[x, y] & 0xffffff; base=16, pad=6)

mktempdir() do dir
    heatmap([0 1; NaN 0]; c=cgrad([:red, :blue]), colorbar=false, size=(200, 160))
    field = savefig(joinpath(dir, "field"))
    println(basename(field), size(Plots.read_png(field)), [color_at(field, x, y) for y in (40, 100), x in (60, 150)])

    p = plot(1:3, [1 10; 2 100; 3 1000]; yscale=:log10, label=["a<b" "\"c\" & d"], title="<b>")
    svg = read(savefig(p, joinpath(dir, "lines.svg")), String)
    println([m[1] for m in eachmatch(r">([^<]+)</text>", svg)])
    println(String(read(savefig(joinpath(dir, "lines.pdf")))[1:4]), " ", xlims(p), " ", plot(p, p; layout=@layout [a{0.3h}; b]))

    film = @animate for i in 1:5
        bar(["x", "y"], [i, 2]; size=(120, 90))
    end every 2
    bytes = read(gif(film, joinpath(dir, "film.gif"); show_msg=false).filename)
    println(length(film.frames), " ", String(bytes[1:6]), " ", reinterpret(UInt16, bytes[7:10]), " ", count(==(0xf9), bytes) >= 3)
end

for mistake in (() -> plot(1:3, 1:4), () -> heatmap(1:2, 1:4, ones(2, 4)), () -> plot(1:2, 1:2, 1:3), () -> savefig(plot(1:2), "a.jpg"))
    println(try mistake() catch e; e.msg end)
end
