# Whatever says where data goes is followed, or else refused.
using Plots, Test
color_at(p, x, y) = string(Plots.read_png(savefig(p, "probe.png"))[x, y] & 0xffffff; base=16, pad=6)
bare = (size=(200, 200), legend=false, grid=false, ticks=false, framestyle=:none)

cd(mktempdir()) do
    # A polar field's first quarter is at the top right, and a point at a right angle is above the centre.
    quarters = heatmap([0, π / 2, π, 2π], [0, 1], [0 1 NaN]; proj=:polar, c=cgrad([:red, :blue]), bare...)
    println([color_at(quarters, x, y) for y in (70, 130), x in (70, 130)])
    point = scatter([π / 2], [1]; proj=:polar, ylims=(0, 2), c=:red, ms=12, bare...)
    println(color_at(point, 100, 66), " ", color_at(point, 135, 100))
    @test_throws "`bar` series in a polar plot" savefig(bar(1:2; proj=:polar), "bars.png")

    # A line keeps its slope when its end is far out of view.
    println(color_at(plot([0, 1e6], [0, 1e6]; xlims=(0, 1), ylims=(0, 4), c=:red, lw=8, bare...), 180, 148))
end

grouped = scatter(1:4, 1:4, 5:8; group=["a", "b", "a", "b"], markersize=[1, 2, 3, 4])[1].series[2]
println(grouped[:label], grouped[:heights], grouped[:markersize], plot([2, 1], [4, 3]; st=:line, yerror=[2, 1])[1].series[1][:yerror])
println(histogram2d([0, 0], [0, 0]; weights=[2, 3])[1].series[1].z, histogram([0.1, 0.3, 0.4]; bins=3)[1].series[1].y)
println(plot(; x=[1, 2], y=[3, 4])[1].series[1].y, ylims(plot([-1, 5]; ylims=:symmetric, widen=false)))

for (text, setting) in (":sqrt" => (xaxis=:sqrt,), "proj" => (proj=:mercator,), "normalize" => (normalize=:area,),
                        "permute" => (permute=(:x, :y),), "orientation" => (orientation=:h,), "inset" => (inset=1,))
    @test_throws text plot(1:2; setting...)
end
@test_throws "5 arguments" plot(sin, cos, identity, 0, 1)
