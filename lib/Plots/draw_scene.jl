# Subplots in three dimensions: a unit cube seen from far away, with what is in it painted from back to front.

const Point3 = NTuple{3,Float64}
const CUBE_HEIGHT = 0.75

struct Scene
    axes::NTuple{3,Axis}
    across::Point3 # the directions, in the cube, of the screen's right and top, and of the viewer
    up::Point3
    towards::Point3
    centre::Point
    scale::Float64
end

inner(a::Point3, b::Point3) = sum(a .* b)
centred(p::Point3) = (p .- 0.5) .* (1.0, 1.0, CUBE_HEIGHT)

function Scene(sub::Subplot, area::Rect)
    (sin_turn, cos_turn), (sin_tilt, cos_tilt) = map(sincosd ∘ Float64, Tuple(sub[:camera]))
    across = (cos_turn, sin_turn, 0.0)
    up = (-sin_turn * sin_tilt, cos_turn * sin_tilt, cos_tilt)
    towards = (sin_turn * cos_tilt, -cos_turn * cos_tilt, sin_tilt)
    span(direction) = 2inner(abs.(direction), centred((1.0, 1.0, 1.0)))
    Scene(ntuple(dim -> Axis(sub, dim), 3), across, up, towards, (area.x + area.width / 2, area.y + area.height / 2),
          min(area.width / span(across), area.height / span(up)))
end

in_cube(scene::Scene, values...) = map(fraction, scene.axes, values)
nearness(scene::Scene, p::Point3) = inner(centred(p), scene.towards)
project(scene::Scene, p::Point3) =
    scene.centre .+ scene.scale .* (inner(centred(p), scene.across), -inner(centred(p), scene.up))

# The corner where the three walls behind the data meet.
far_corner(scene::Scene) = map(t -> t > 0 ? 0.0 : 1.0, scene.towards)

function draw_walls(canvas::Canvas, scene::Scene, dim::Int, places::Vector{Float64}, pen::Pen)
    for place in places, along in setdiff(1:3, dim)
        start = Base.setindex(far_corner(scene), place, dim)
        draw_line(canvas, project(scene, start), project(scene, Base.setindex(start, 1 - start[along], along)), pen)
    end
end

# Where an axis starts: x and y run along the floor's near edges, and z up the leftmost edge.
function axis_start(scene::Scene, dim::Int)
    x, y, z = far_corner(scene)
    dim == 1 ? (0.0, 1 - y, z) : dim == 2 ? (1 - x, 0.0, z) :
    argmin(p -> project(scene, p)[1], ((1 - x, y, 0.0), (x, 1 - y, 0.0)))
end

function draw_scene_axis(canvas::Canvas, sub::Subplot, scene::Scene, dim::Int)
    values, labels = ticks(sub, dim, scene.axes[dim], 5)
    places, color = Float64[fraction(scene.axes[dim], value) for value in values], ink(sub.owner)
    is_off(axis_attribute(sub, dim, :grid)) || draw_walls(canvas, scene, dim, places, Pen(faded(color, 0.15), 0.8))
    sub[:framestyle] === :none && return
    along(place) = project(scene, Base.setindex(axis_start(scene, dim), place, dim))
    away = dim == 3 ? (-1.0, 0.0) : along(0.5) .- project(scene, (0.5, 0.5, far_corner(scene)[3]))
    outwards = away ./ max(hypot(away...), eps())
    style = plot_font(sub.owner, axis_attribute(sub, dim, :tickfontsize), outwards[1] < 0 ? :right : :left)
    draw_line(canvas, along(0.0), along(1.0), Pen(color))
    for (place, label) in zip(places, labels)
        draw_line(canvas, along(place), along(place) .+ TICK_LENGTH .* outwards, Pen(color))
        draw_text(canvas, along(place) .+ 3TICK_LENGTH .* outwards, label, style)
    end
    depth = 7TICK_LENGTH + maximum(label -> text_size(canvas, label, style)[1], labels; init=0.0)
    draw_text(canvas, along(0.5) .+ depth .* outwards, string(axis_attribute(sub, dim, :guide)),
              plot_font(sub.owner, axis_attribute(sub, dim, :guidefontsize), dim == 3 ? 90.0 : 0.0))
end

const MOST_FACETS = 150 # along each side; more would be smaller than a few pixels

kept_nodes(n::Int) = n <= MOST_FACETS + 1 ? collect(1:n) : round.(Int, range(1, n, MOST_FACETS + 1))

function draw_facets(canvas::Canvas, scene::Scene, frame::Frame, s::Series, paper::RGBA)
    rows, columns = map(kept_nodes, size(s.z))
    z, gradient, mesh = s.z[rows, columns], series_gradient(s), line_pen(s, BLACK)
    nodes = Point3[in_cube(scene, s.x[columns[j]], s.y[rows[i]], z[i, j]) for i in axes(z, 1), j in axes(z, 2)]
    points = Point[project(scene, node) for node in nodes]
    back_to_front(n, is_last_nearer) = is_last_nearer ? (1:1:n-1) : (n-1:-1:1)
    nearer(a, b) = nearness(scene, (a[1], a[2], 0.0)) >= nearness(scene, (b[1], b[2], 0.0))
    for j in back_to_front(size(z, 2), nearer(nodes[1, end], nodes[1, 1])),
        i in back_to_front(size(z, 1), nearer(nodes[end, 1], nodes[1, 1]))
        outline = Point[points[i, j], points[i+1, j], points[i+1, j+1], points[i, j+1]]
        all(is_finite, outline) || continue
        s[:seriestype] === :wireframe && (draw_path(canvas, outline, paper, mesh; closed=true); continue)
        color = gradient[color_fraction(frame, (z[i, j] + z[i+1, j] + z[i, j+1] + z[i+1, j+1]) / 4)]
        draw_path(canvas, outline, color, Pen(color, 0.6); closed=true) # the outline hides the seams
    end
end

function draw_space_curve(canvas::Canvas, scene::Scene, frame::Frame, s::Series, own::RGBA)
    heights = something(s[:heights], zero(s.x))
    points = Point[project(scene, in_cube(scene, place...)) for place in zip(s.x, s.y, heights)]
    s[:seriestype] === :scatter || draw_curve(canvas, frame, s, points, line_pen(s, own))
    has_markers(s) && draw_markers(canvas, frame, s, points, own)
end

function draw_scene(canvas::Canvas, sub::Subplot, frame::Frame)
    scene = Scene(sub, frame.area)
    foreach(dim -> draw_scene_axis(canvas, sub, scene, dim), 1:3)
    for (s, own) in zip(sub.series, series_colors(sub))
        s[:seriestype] in (:path, :line, :scatter, :surface, :wireframe) ||
            refuse("a `$(s[:seriestype])` series in three dimensions")
        s.z === nothing ? draw_space_curve(canvas, scene, frame, s, own) :
        draw_facets(canvas, scene, frame, s, to_color(sub.owner[:background_color]))
    end
end
