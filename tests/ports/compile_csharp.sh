#!/usr/bin/env bash
# usage: compile_csharp.sh FOLDER
# Compiles the C# binding, its tests and the C# of the docs into the folder, with every warning an error.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=${here%/tests/ports}
mkdir -p "$1"
cd "$1"

compile() {
    mcs -langversion:7.2 -warn:4 -warnaserror -optimize "$@"
}

compile -unsafe -target:library -out:WaywrightSharp.dll "$root"/bindings/csharp/Waywright/*.cs
for program in Golden BindingTests; do
    compile -r:WaywrightSharp.dll "$here/$program.cs" -out:$program.exe
done

awk '/^```$/ { file = "" } file { print >file } /^```csharp$/ { file = "snippet" ++count ".cs" }' "$root/docs/csharp.md"
compile -r:WaywrightSharp.dll snippet1.cs -out:Example.exe
# The code for Unity is compiled against a stand-in, which shows only that it is well formed.
compile -unsafe -target:library -out:ForUnity.dll -define:'UNITY_5_3_OR_NEWER;UNITY_IOS' -nowarn:649 \
    "$root"/bindings/csharp/Waywright/*.cs "$here/UnityStandIn.cs" snippet*.cs
