# Writing GIF files with giflib.

const GIFLIB = "libgif.so.7"
const APPLICATION_EXTENSION, GRAPHICS_EXTENSION = 0xff, 0xf9
const GIF_COLORS = 256

channels(pixel::UInt32) = (Int(pixel >> 16 & 0xff), Int(pixel >> 8 & 0xff), Int(pixel & 0xff))

# Colours that agree in the top six bits of each channel share a bin.
const BINS = 1 << 18
color_bin(pixel::UInt32) = Int((pixel >> 6) & 0x3f000 | (pixel >> 4) & 0xfc0 | (pixel >> 2) & 0x3f) + 1

distance(a::UInt32, b::UInt32) = sum(abs2, channels(a) .- channels(b))

# The first pixel of each bin that is used, and how many pixels are in that bin.
function color_census(pixels::Matrix{UInt32})
    counts, colors = zeros(Int32, BINS), UInt32[]
    for pixel in pixels
        (counts[color_bin(pixel)] += 1) == 1 && push!(colors, pixel)
    end
    colors, Int[counts[color_bin(color)] for color in colors]
end

# Gives a palette and each pixel's place in it. Each new entry is the colour that those so far serve worst.
function quantize(pixels::Matrix{UInt32})
    colors, counts = color_census(pixels)
    palette, errors, places = UInt32[], fill(3 * 256^2, length(colors)), zeros(UInt8, BINS)
    worst = argmax(counts)
    while length(palette) < GIF_COLORS && errors[worst] > 0
        entry = colors[worst]
        for (i, color) in enumerate(colors)
            distance(color, entry) < errors[i] &&
                (errors[i] = distance(color, entry); places[color_bin(color)] = length(palette))
        end
        push!(palette, entry)
        worst = argmax(errors .* counts)
    end
    palette, UInt8[places[color_bin(pixel)] for pixel in pixels]
end

check_gif(status::Cint) = status == 1 || error("giflib could not write the animation")
little_endian(n::Integer) = UInt8[n & 0xff, n >> 8]

function write_repeats(file::Handle, count::Integer)
    check_gif(ccall((:EGifPutExtensionLeader, GIFLIB), Cint, (Handle, Cint), file, APPLICATION_EXTENSION))
    for block in (Vector{UInt8}("NETSCAPE2.0"), [0x01; little_endian(count)])
        check_gif(ccall((:EGifPutExtensionBlock, GIFLIB), Cint, (Handle, Cint, Ptr{UInt8}), file, length(block), block))
    end
    check_gif(ccall((:EGifPutExtensionTrailer, GIFLIB), Cint, (Handle,), file))
end

function write_frame(file::Handle, pixels::Matrix{UInt32}, centiseconds::Int)
    palette, indices = quantize(pixels)
    table = UInt8[channel for i in 1:GIF_COLORS for channel in channels(get(palette, i, 0x00000000))]
    control = [0x00; little_endian(centiseconds); 0x00]
    check_gif(ccall((:EGifPutExtension, GIFLIB), Cint, (Handle, Cint, Cint, Ptr{UInt8}), file,
                    GRAPHICS_EXTENSION, length(control), control))
    color_map = ccall((:GifMakeMapObject, GIFLIB), Handle, (Cint, Ptr{UInt8}), GIF_COLORS, table)
    status = ccall((:EGifPutImageDesc, GIFLIB), Cint, (Handle, Cint, Cint, Cint, Cint, Bool, Handle),
                   file, 0, 0, size(pixels, 1), size(pixels, 2), false, color_map)
    ccall((:GifFreeMapObject, GIFLIB), Cvoid, (Handle,), color_map)
    check_gif(status)
    check_gif(ccall((:EGifPutLine, GIFLIB), Cint, (Handle, Ptr{UInt8}, Cint), file, indices, length(indices)))
end

function write_frames(file::Handle, frames::Vector{String}, centiseconds::Int, loop::Integer)
    width, height = size(read_png(frames[1]))
    ccall((:EGifSetGifVersion, GIFLIB), Cvoid, (Handle, Bool), file, true)
    check_gif(ccall((:EGifPutScreenDesc, GIFLIB), Cint, (Handle, Cint, Cint, Cint, Cint, Handle),
                    file, width, height, 8, 0, C_NULL))
    loop >= 0 && write_repeats(file, loop)
    for path in frames
        pixels = read_png(path)
        size(pixels) == (width, height) ||
            throw(DimensionMismatch("frames must have one size, but are $((width, height)) and $(size(pixels))"))
        write_frame(file, pixels, centiseconds)
    end
end

"A GIF of these PNG files. It repeats `loop` times: for ever if that is 0, and not at all if it is negative."
function gif_bytes(frames::Vector{String}, fps::Real, loop::Integer)
    require_library(GIFLIB, "libgif7")
    file_contents() do path
        code = Ref{Cint}(0)
        file = ccall((:EGifOpenFileName, GIFLIB), Handle, (Cstring, Bool, Ref{Cint}), path, false, code)
        check_gif(Cint(file != C_NULL))
        try
            write_frames(file, frames, clamp(round(Int, 100 / fps), 2, 0xffff), loop)
        finally
            check_gif(ccall((:EGifCloseFile, GIFLIB), Cint, (Handle, Ref{Cint}), file, code))
        end
    end
end
