# Colour maps, each given by evenly spaced samples. They were taken from the published maps of Matplotlib, Google's
# Turbo, ColorBrewer, cmocean and Fabio Crameri's Scientific colour maps. Their notices are in NOTICE.

const GRADIENTS = Dict(
    :viridis => "440154 481c6e 453581 3d4d8a 34618d 2b748e 24878e 1f998a 25ac82 40bd72 67cc5c 98d83e cde11d fde725",
    :inferno => "000004 0e092b 2d0b59 4f0d6c 6d186e 8d2369 ad305d c83f4b e15635 f2741c fb9606 fbbc21 f3e35a fcffa4",
    :plasma => "0d0887 370499 5801a4 7701a8 920fa3 ac2694 c23c81 d45270 e4695e f1814d fa9b3d feb82c fad824 f0f921",
    :magma => "000004 0d0a29 271258 491078 671b80 862781 a6317d c53c74 e34e65 f66c5c fc9065 feb67c fdda9c fcfdbf",
    :cividis => "00224e 00306f 263d6e 3e4b6c 51586d 636670 747475 858279 989277 aca172 c0b16a d5c25e ebd44b fee838",
    :turbo => "30123b 4249b1 467df4 31aff5 18d9c8 38f491 84ff51 bcf534 e9d539 fea933 f8721c df3f08 b41b01 7a0403",
    :twilight => "e2d9e2 b8c9d0 82a7c3 6580bd 5e54ae 572588 3b114a 3d113c 6d1b4e 9b3850 b86255 c89174 d5bfb1 e2d9e2",
    :coolwarm => "3b4cc0 5977e3 7b9ff9 9ebeff c0d4f5 dddcdc f2cbb7 f7ac8e ee8468 d65244 b40426",
    :RdBu => "67001f b1182b d6604d f3a481 fddbc7 f6f7f7 d1e5f0 90c4dd 4393c3 2065ab 053061",
    :RdYlBu => "a50026 d62f27 f46d43 fdad60 fee090 feffc0 e0f3f8 aad8e9 74add1 4574b3 313695",
    :Spectral => "9e0142 d43d4f f46d43 fdad60 fee08b ffffbe e6f598 aadca4 66c2a5 3387bc 5e4fa2",
    :BrBG => "543005 8b500a bf812d dec17b f6e8c3 f4f5f5 c7eae5 7fccc0 35978f 01655d 003c30",
    :PiYG => "8e0152 c41a7c de77ae f1b5d9 fde0ef f7f7f6 e6f5d0 b7e085 7fbc41 4c9121 276419",
    :seismic => "00004c 000092 0000db 3131ff 9999ff fffdfd ff9999 ff3131 e60000 b20000 800000",
    :terrain => "333399 1276dc 00b2b2 31d670 99eb85 fefe98 ccbe7d 987b61 997c76 cdbfbc ffffff",
    :rainbow => "8000ff 4e4dfc 1996f3 18cde4 4df3ce 80ffb4 b2f396 e6cd73 ff964f ff4d27 ff0000",
    :Blues => "f7fbff deebf7 c6dbef 9dcae1 6aaed6 4191c6 2070b4 08509b 08306b",
    :Reds => "fff5f0 fee0d2 fcbba1 fc9272 fb694a ee3a2c ca181d a30f15 67000d",
    :Greens => "f7fcf5 e5f5e0 c7e9c0 a0d99b 73c476 40aa5d 228a44 006c2c 00441b",
    :Oranges => "fff5eb fee6ce fdd0a2 fdae6a fd8c3b f16813 d84801 a53603 7f2704",
    :Purples => "fcfbfd efedf5 dadaeb bcbddc 9e9ac8 807cba 6950a3 53268f 3f007d",
    :YlOrRd => "ffffcc ffeda0 fed976 feb24c fd8c3c fc4d2a e2191c bb0026 800026",
    :YlGnBu => "ffffd9 edf8b1 c6e9b4 7ecdbb 40b5c4 1d90c0 225da8 243392 081d58",
    :balance => "181c43 293888 0c5ebe 3888ba 75aabe b6c9cf f1eceb dfbbb0 d08b73 bf573a a52125 730e27 3c0912",
    :thermal => "042333 0c3060 2c3395 563b9c 744992 90558b b15f82 d06970 eb7958 f99341 fbb43d f5d748 e8fa5b",
    :haline => "2a186c 2d219d 14439c 0f5b90 206e8b 2f8089 3c9387 48a682 5ab978 7acb67 aad85c d8e273 fdef9a",
    :deep => "fdfecc d2eeb5 a5dfa7 78cea3 5dbaa4 50a4a2 488e9e 427999 3e6495 404c8b 3f396c 352a4a 281a2c",
    :ice => "040613 171831 292851 383975 3f4b96 3e62ac 427bb7 4f91bf 61a8c7 7bbfd0 9cd4da c4e7ea eafdfd",
    :dense => "e6f1f1 c2dfe6 a2cee2 86b9e3 76a4e5 748be2 7871d5 7959c0 7642a5 6e2d84 621d62 4f1440 360e24",
    :matter => "feedb0 fbd094 f7b37c f29567 eb7858 e05d53 ce4356 b8315d 9f2462 821c63 66185c 4a154f 2f0f3e",
    :batlow => "011959 0e375e 144d62 226061 3c6d56 5d7844 828231 ab8c2d d29343 f29d6d fdac9e fdbccb faccfa",
    :berlin => "d5ddfa 99b3d9 638ebb 386b9b 254868 122332 090606 2c1812 5e3226 89564a a77871 cb9f9d f7d0d5",
    :davos => "070717 161c35 263259 3d4c79 55648a 69778f 78848d 858f88 959c84 b1b38b d4d2a7 f0edd2 fdfcf5",
    :lajolla => "191900 2c200b 442817 67342a 8f403d bb4b48 d9604e e27b50 e79452 edae54 f3ca5f fbe890 fffecb",
    :lapaz => "1f0b57 242d73 26498a 2a659a 2f7ba1 3a8ea2 549f9d 75a991 97ad85 bab481 dfc69a f7dec8 fff1f0",
    :oslo => "010203 0d1824 112d46 164670 1c5d99 2f73bd 5a89cd 8399ca a1a3c4 bdadc1 dcc3ca f3e3e4 fffefe",
    :roma => "7e1700 934610 a5681f b68c32 c8b455 d2da90 c0eac3 93dfd6 5dc1d3 389cc6 287ab8 1c58a9 033198",
    :vik => "020a27 1f3553 385c7a 5181a0 80a6bd bcd0dd f7f5f4 e0c8bc c59a84 a76f55 804e3d 542923 270408",
    :curl => "151d44 1c455b 156c72 2d9580 7eb390 c3d1b9 fdf5f4 e9c1af db8d77 c35861 9c3060 6a165a 340d35",
    :solar => "331418 4d1c21 682325 822d22 973b1c a84e16 b66413 c27b14 cb921a d4ac24 dac62f dfe13d e1fd4b",
    :amp => "f1edec e7d4cf dfbcb0 d7a291 d08b73 c87256 c0583b b53d28 a62225 8e1029 730e27 570e1e 3c0912",
    :delta => "112040 273b8a 1c67a0 3391a9 6db6b3 bad5cc fffccc e0cd71 abac21 5e910d 177228 144b2a 172313",
    :phase => "a8780d c46230 d74957 df2a93 d02fd0 ae52f0 7d73f0 4589d3 1e93a8 0c987c 359943 7d8b10 a8780d",
    :algae => "d7f9d0 bde6b1 a2d595 84c47a 64b463 3ba654 129450 08814c 126e45 185b3b 1a482f 173622 122414",
    :speed => "fffdcd f1e4a0 e1cd73 c9ba45 aaac20 879f08 5f920c 39831c 187328 0b5f2d 144b2a 193721 172313",
    :acton => "260d40 382657 483e6c 595481 71618c 8a648e a86690 c66d96 d586aa dda3c3 e5bed8 ebd6ea f0eafa",
    :bamako => "003b47 0a4141 16483a 255231 365e26 4b6b19 637a0a 7c8600 988d03 b5a124 d2b84d e9d07e ffe5ad",
    :broc => "402911 5f4b24 7e6c36 9e8e4a bfb47c dfd9bd f7faf7 caecee 7dd0d6 38a6b1 26828f 15606f 033c4d",
    :cork => "002133 084a5d 107386 189db0 51cedd c0eef3 f7fcf7 e2ecc3 b8d06f 7fa517 5b7d0e 385607 132e00",
    :devon => "121e19 1d2e33 293f4f 384f6f 4b5c94 686ab2 8976b8 a980bd c595c7 d7b3d7 e6d0e6 f4e9f4 ffffff",
    :hawaii => "8a0079 962e61 9d4450 a25643 a76839 ac7c31 b0962d b0b33a a6d060 93e49a 8aeac9 97eae8 aee6fc",
    :tokyo => "1c0e34 3f1a40 5d304a 6c4750 705751 726352 747053 778155 7c9859 87b867 a4da8a cff4bb effcdd",
    :turku => "040407 1a1a26 313443 454a52 535a57 616a5a 747d5e 8d9165 ada270 cbab7f e1b395 f3c7b9 fee2e0",
    :PuOr => "7f3b08 b25706 e08214 fcb761 fee0b6 f6f6f7 d8daeb b1aad1 8073ac 532687 2d004b",
    :RdYlGn => "a50026 d62f27 f46d43 fdad60 fee08b feffbe d9ef8b a5d86a 66bd63 199750 006837",
    :Set1 => "e41a1c 377eb8 4daf4a 984ea3 ff7f00 ffff33 a65628 f781bf 999999",
    :bone => "000000 1c1c27 38384e 545574 707b90 8ca2ac a9c8c8 d5e4e4 ffffff",
    :copper => "000000 3f2819 7e5033 bd784c fc9f65 ffc77f",
    :afmhot => "000000 800000 ff8001 ffff81 ffffff",
    :cubehelix => "000000 170e23 192845 154b4e 206840 497830 847a38 b77961 d381a0 d09ad7 c4bcf1 c4ddf2 dcf3ef ffffff",
    :gnuplot => "000000 460073 6401d1 7b03fd 8d07ef 9e0ea9 ad193b bb2800 c83c00 d45500 e07400 eb9b00 f5ca00 ffff00",
    :winter => "0000ff 00ff80",
    :autumn => "ff0000 ffff00",
    :summer => "008066 ffff66",
    :spring => "ff00ff ffff00",
    :jet => "000080 0000ff 0080ff 00ffff 80ff80 ffff00 ff8000 ff0000 800000",
    :hot => "0b0000 5f0000 b30000 ff0800 ff5c00 ffb000 ffff07 ffff85 ffffff",
    :cool => "00ffff ff00ff",
    :bwr => "0000ff ffffff ff0000",
    :bluesreds => "0072b2 f1f1f1 d01c1f",
    :hsv => "ff0000 ffff00 00ff00 00ffff 0000ff ff00ff ff0000",
    :grays => "000000 ffffff",
    :Greys => "ffffff 000000",
    :tab10 => "1f77b4 ff7f0e 2ca02c d62728 9467bd 8c564b e377c2 7f7f7f bcbd22 17becf",
    :default => DEFAULT_PALETTE)

const GRADIENT_ALIASES = Dict(:greys => :grays, :blues => :Blues, :reds => :Reds, :greens => :Greens, :heat => :YlOrRd,
                              :RdBu_11 => :RdBu, :redsblues => :RdBu, :auto => :inferno, :gray => :grays,
                              :binary => :Greys, :jet1 => :jet)

struct ColorGradient
    colors::Vector{RGBA}
    stops::Vector{Float64}
    is_categorical::Bool
end

is_gradient_name(name) = haskey(GRADIENTS, get(GRADIENT_ALIASES, Symbol(name), Symbol(name)))

gradient_colors(gradient::ColorGradient) = gradient.colors
gradient_colors(colors::Union{AbstractVector,Tuple}) = RGBA[to_color(c) for c in colors]
gradient_colors(color::Union{RGBA,Integer,Nothing}) = [WHITE, to_color(color)]

function gradient_colors(name::Union{Symbol,AbstractString})
    is_gradient_name(name) && return hex_colors(GRADIENTS[get(GRADIENT_ALIASES, Symbol(name), Symbol(name))])
    color = named_color(lowercase(String(name)))
    color === nothing || return gradient_colors(color)
    warn_once("the colour map `$name` is unknown, so `inferno` is used")
    gradient_colors(:inferno)
end

"A colour map, from a name or a list of colours. The second argument is where each colour lies, or how many there are."
function cgrad(source=:inferno, places=nothing; rev::Bool=false, categorical::Bool=false,
               alpha::Union{Real,Nothing}=nothing, scale=nothing)
    scale === nothing || warn_once("`scale` of a colour map is not supported")
    colors = faded.(gradient_colors(source), something(alpha, 1))
    rev && reverse!(colors)
    length(colors) == 1 && push!(colors, colors[1])
    even = ColorGradient(colors, collect(range(0, 1, length(colors))), false)
    places === nothing && return ColorGradient(colors, even.stops, categorical)
    stops = places isa Integer ? collect(range(0, 1, max(places, 2))) : sort!(unique!(Float64[0; places; 1]))
    ColorGradient([even[t] for t in range(0, 1, length(stops))], stops, categorical)
end

to_gradient(source) = source isa ColorGradient ? source : cgrad(source)
to_color(gradient::ColorGradient) = gradient[0.5]
palette(source, count=nothing; rev::Bool=false) = cgrad(source, count; rev).colors
Base.reverse(g::ColorGradient) = ColorGradient(reverse(g.colors), 1 .- reverse(g.stops), g.is_categorical)
Base.get(g::ColorGradient, fraction::Real) = g[float(fraction)]
Base.getindex(g::ColorGradient, i::Integer) = g.colors[i]

function Base.getindex(g::ColorGradient, fraction::AbstractFloat)
    isnan(fraction) && return TRANSPARENT
    t, n = clamp(Float64(fraction), 0.0, 1.0), length(g.colors)
    g.is_categorical && return g.colors[min(n, 1 + floor(Int, t * n))]
    i = min(searchsortedlast(g.stops, t), n - 1)
    mix(g.colors[i], g.colors[i+1], (t - g.stops[i]) / (g.stops[i+1] - g.stops[i]))
end
