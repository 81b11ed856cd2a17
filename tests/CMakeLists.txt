find_package(GTest REQUIRED)
include(GoogleTest)

if(NOT WAYWRIGHT_BENCHMARKS)
    list(APPEND left_out bench)
endif()
if(NOT WAYWRIGHT_EDITOR)
    list(APPEND left_out cli editor kill ui)
endif()
# These need the programs, and run games that lack the sanitizers which the libraries would need.
if(NOT WAYWRIGHT_EDITOR OR WAYWRIGHT_SANITIZE)
    list(APPEND left_out docs godot install)
endif()
# The others reuse its precompiled header.
add_subdirectory(base)
waywright_add_subdirectories(base ${left_out})
