. "$ROOT/tests/files/check.sh"

examples=$ROOT/examples/embedding
answer='y[1] = 4, mean square = 8'

make -s -C "$ROOT" install PREFIX="$PWD/prefix"
prints 2 prefix/bin/kiln -E '1 + 1'

# shellcheck disable=SC2046
cc "$examples/embed.c" $(PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig pkg-config --cflags --libs kiln) -o embed
prints "$answer" ./embed "$examples/saxpy.jl"

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
project(client CXX)
find_package(kiln 0.1 REQUIRED)
add_executable(client client.cpp)
target_link_libraries(client kiln::kiln)
END
cat >client.cpp <<'END'
#include <cstdio>
#include <kiln.h>
int main() { kiln_context *k = kiln_open(); std::puts(kiln_to_string(k, kiln_eval(k, "6 * 7", nullptr))); }
END
cmake -B out -DCMAKE_PREFIX_PATH="$PWD/prefix" -DCMAKE_CXX_FLAGS='-Wall -pedantic -Werror' >/dev/null
cmake --build out >/dev/null
prints 42 out/client

make -s -C "$ROOT" uninstall PREFIX="$PWD/prefix"
prints '' find prefix ! -type d

make -s -C "$ROOT" deb >/dev/null
dpkg-deb --extract "$BUILD/kiln_$("$KILN" --version | cut -d' ' -f2)_$(dpkg --print-architecture).deb" unpacked
prints 3 unpacked/usr/bin/kiln -e 'using CUDA; println(sum(CuArray([1, 2])))'
prints "$answer" env LD_LIBRARY_PATH=unpacked/usr/lib ./embed "$examples/saxpy.jl"
