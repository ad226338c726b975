# The functions, records and numbers of the CUDA driver and NVRTC.
. "$ROOT/tests/headers/files/headers.sh"
has_header cuda.h && has_header nvrtc.h || exit 0

sed -E 's/, "(\w*)",/, \1,/' "$ROOT/src/device/cuda/driver.h" >versioned_driver.h # so that ## can join the names
compile -I. "$FILES/driver.cc" -o driver
./driver
"$KILN" "$FILES/driver.jl" >numbers.cc
compile -fsyntax-only numbers.cc
