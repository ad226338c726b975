# `accumulate` and its kin.

function scan_lines!(dest, fold::Fold{T}, init, lines::Lines) where {T}
    ran_on_host(scan_on_host!, length(lines), dest, fold, init, lines) && return dest
    if is_wide(T) && lines.before == 1 && lines.along > 64
        scan_in_tiles!(dest, fold, init, lines)
    else
        scan_in_chunks!(dest, fold, init, lines)
    end
    return dest
end

# One pass, in which the tiles of a line tell one another their totals.
function scan_in_tiles!(dest, fold::Fold{T}, init, lines::Lines) where {T}
    cut = Chunked(lines, tile_length(T))
    board = new_board(T, cut.chunks)
    resident = sizeof(T) <= 4 ? 8 : 6  # blocks that are loading hide the wait of those that look back
    @cuda threads=BLOCK blocks=length(cut.chunks) maxthreads=BLOCK blocks_per_sm=resident scan_tiles!(dest, fold, init, board, cut)
    return nothing
end

function scan_chunk_size(lines::Lines)
    is_wide() && return max(64, cld(length(lines), BLOCK * FULL_GRID ÷ 4))
    return lines.before * lines.after >= 16 * min(lines.before, STRIP) ? lines.along : max(256, 4 * TASK ÷ lines.before)
end

# Folds each chunk, scans those totals, and scans each chunk from its carry.
function scan_in_chunks!(dest, fold::Fold{T}, init, lines::Lines) where {T}
    cut = Chunked(lines, min(lines.along, scan_chunk_size(lines)))
    carries = new_totals(fold, cut.chunks.along == 1 ? 0 : length(cut.chunks))
    isempty(carries) || scan_lines!(carries, partial_folds(fold, cut), init, cut.chunks)
    if !is_wide() && lines.before > 1 && sizeof(T) <= 16
        @cuda blocks=strip_tasks(cut) scan_strips!(dest, fold, init, carries, cut)
    else
        threads = threads_for_chunks(cut)
        @cuda threads=threads blocks=cld(length(cut.chunks), threads) scan_each!(dest, fold, init, carries, cut)
    end
    return nothing
end

function Base.scan!(::OnDevice, op::Op, B::AbstractArray, A::AbstractArray, dim::Int, init) where {Op}
    is_local(B) && return copyto!(B, Base.scan!(OnDevice(), op, similar(A, eltype(B), size(A)), A, dim, init))
    fold = new_fold(op, linear_tree(identity, Base.unalias(B, A)), typeof(init))
    scan_lines!(flat(B), fold, init, Lines(size(A), dim))
    return B
end
