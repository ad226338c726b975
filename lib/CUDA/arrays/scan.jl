# `accumulate` and its kin: fold each chunk, scan those totals, and scan each chunk from its carry.

scans_in_tiles(::Type{T}, lines::Lines) where {T} = is_wide(T) && lines.before == 1 && lines.along > 64

function scan_chunk_size(::Type{T}, lines::Lines) where {T}
    count = lines.before * lines.after
    if scans_in_tiles(T, lines)
        return count >= FULL_GRID ÷ 4 ? lines.along : tile_length(T) * cld(length(lines), 2 * FULL_GRID * tile_length(T))
    end
    is_wide() && return max(64, cld(length(lines), BLOCK * FULL_GRID ÷ 4))
    return count >= 16 * min(lines.before, STRIP) ? lines.along : max(256, 4 * TASK ÷ lines.before)
end

function scan_lines!(dest, fold::Fold{T}, init, lines::Lines) where {T}
    ran_on_host(scan_on_host!, length(lines), dest, fold, init, lines) && return dest
    cut = Chunked(lines, min(lines.along, scan_chunk_size(T, lines)))
    carries = new_totals(fold, cut.chunks.along == 1 ? 0 : length(cut.chunks))
    isempty(carries) || scan_lines!(carries, partial_folds(fold, cut), init, cut.chunks)
    if scans_in_tiles(T, lines)
        @cuda threads=BLOCK blocks=length(cut.chunks) maxthreads=BLOCK blocks_per_sm=6 scan_wide!(dest, fold, init, carries, cut)
    elseif !is_wide() && lines.before > 1 && sizeof(T) <= 16
        @cuda blocks=strip_tasks(cut) scan_strips!(dest, fold, init, carries, cut)
    else
        threads = threads_for_chunks(cut)
        @cuda threads=threads blocks=cld(length(cut.chunks), threads) scan_each!(dest, fold, init, carries, cut)
    end
    return dest
end

function Base.scan!(::OnDevice, op::Op, B::AbstractArray, A::AbstractArray, dim::Int, init) where {Op}
    is_local(B) && return copyto!(B, Base.scan!(OnDevice(), op, similar(A, eltype(B), size(A)), A, dim, init))
    fold = new_fold(op, linear_tree(identity, Base.unalias(B, A)), typeof(init))
    scan_lines!(B isa CuArray ? vec(B) : B, fold, init, Lines(size(A), dim))
    return B
end
