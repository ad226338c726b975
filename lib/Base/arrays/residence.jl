# Where an array's elements are. `Local` elements can be read one at a time by the running code: a host
# array on the host, a device array in a kernel. Every wrapper has its parent's residence.
#
# The array operations are written over views and the functions below, whose methods for `Local` are
# loops. A package whose arrays are elsewhere defines a `Residence` and gives these a method for it.
#
#   copy_elements!(to, from, dest, src)  equal lengths, in column-major order, with no overlap
#   fill_elements!(place, A, x)
#   stored_index(place, i)               an index as a view of such an array keeps it
#   array_style(place, Val(N))           the broadcast style
#   reduce_all(place, f, op, A, init)    `init` may be `NoInit()`, here and below
#   reduce_dims(place, f, op, A, dims, init)
#   reduce_into!(place, f, op, R, A)     folds A into R along the dimensions in which R has size 1
#   scan!(place, op, B, A, dim, init)
#   find_true(place, mask)               the keys of the true elements
#   find_extreme(place, beats, f, A, dims)   `findmax` and `findmin`; `dims` may be `:`
#   sort_along!(place, A, dim, order), sortperm_along!(place, indices, A, dim, order)   both stable

abstract type Residence end
struct Local <: Residence end

residence(::Type) = Local()
residence(A) = residence(typeof(A))
is_local(A) = residence(A) isa Local

# The residence of a result that is made from several arrays is that of the first that is not local.
leading_array(A) = A
leading_array(A, B, rest...) = is_local(A) && !is_local(B) ? leading_array(B, rest...) : leading_array(A, rest...)
