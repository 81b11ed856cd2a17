#!/usr/bin/env bash
# usage: run.sh PORT
# Tests one port that ./dev ports has built: native, windows, web or csharp. The others load the game that native saved.
# "renew" in place of a port writes golden.txt anew.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=${here%/tests/ports}
port=$1
map=$here/harbour-town.wwnav
native=$root/build/native
c_flags=(-std=c11 -O2 -ffp-contract=off -Wall -Wextra -Werror -I"$root/core/c_api/include")
mkdir -p "$root/build/$port/bin"
cd "$root/build/$port/bin"

golden() {
    "$here/compare.sh" "$here/golden.txt" "$@" "$map" game.save "$native/bin/game.save"
    cmp game.save "$native/bin/game.save"
    echo "$port: the golden hashes match"
}

case $port in
native | renew)
    cc "${c_flags[@]}" "$here/golden.c" -L"$native/lib" -Wl,-rpath,"$native/lib" -lwaywright -o golden
    if [[ $port == renew ]]; then
        ./golden "$map" | tee golden.txt
        mv golden.txt "$here/golden.txt"
    else
        golden ./golden
    fi
    ;;
windows)
    export WINEPREFIX=$root/build/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
    needs=$(x86_64-w64-mingw32-objdump -p waywright.dll | sed -n 's/.*DLL Name: //p' | sort | xargs)
    echo "waywright.dll needs $needs"
    [[ $needs == 'KERNEL32.dll msvcrt.dll' ]]
    for program in golden windows_test; do
        x86_64-w64-mingw32-gcc-posix "${c_flags[@]}" "$here/$program.c" waywright.dll -static-libgcc -o $program.exe
    done
    cp "$map" '港町 é.wwnav'
    wine windows_test.exe
    golden wine golden.exe
    ;;
web)
    emcc "${c_flags[@]}" -c "$here/golden.c"
    em++ -O1 -Wno-version-check golden.o ../core/*/*.a -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB \
        -sINITIAL_MEMORY=64MB -o golden.cjs
    golden node golden.cjs
    node "$here/module_test.mjs" waywright.mjs "$map"
    cp "$root/bindings/javascript/example.mjs" .
    node example.mjs "$map" | grep 'The visitor has arrived'
    ;;
csharp)
    "$here/compile_csharp.sh" .
    "$root/bindings/tools/generate.py" layouts layouts.c
    cc "${c_flags[@]}" layouts.c -o layouts
    ./layouts >layouts.txt
    PYTHONPATH=$root/bindings/tools "$here/check_bindings.py"
    export LD_LIBRARY_PATH=$native/lib
    mono BindingTests.exe "$map" layouts.txt
    golden mono Golden.exe
    cp "$map" town.wwnav
    mono Example.exe | grep ^Found
    ;;
esac
