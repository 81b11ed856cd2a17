find_package(ZLIB REQUIRED)

add_library(waywright_feed STATIC feed.cpp feed_edits.cpp feed_save.cpp)
target_include_directories(waywright_feed PUBLIC ..)
target_link_libraries(waywright_feed PUBLIC Waywright::formats
                      PRIVATE Waywright::bake Waywright::replay Waywright::runtime waywright_oracles ZLIB::ZLIB)
target_compile_definitions(waywright_feed PRIVATE WAYWRIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
waywright_compile_options(waywright_feed)

if(NOT WAYWRIGHT_SANITIZE MATCHES fuzzer)
    # So that every build compiles it, and the linter reads it.
    add_library(waywright_fuzz_entry OBJECT entry.cpp)
    target_link_libraries(waywright_fuzz_entry PRIVATE waywright_feed)
    target_compile_definitions(waywright_fuzz_entry PRIVATE WAYWRIGHT_EXTENSION=".wwmap")
    waywright_compile_options(waywright_fuzz_entry)
    return()
endif()

file(READ feed.h header)
string(REGEX MATCHALL "\"\\.[a-z]+\"" extensions "${header}")
list(TRANSFORM extensions REPLACE "[\".]" "")
add_custom_target(fuzzers)
foreach(extension IN LISTS extensions)
    add_executable(fuzz-${extension} entry.cpp)
    target_link_libraries(fuzz-${extension} PRIVATE waywright_feed)
    target_compile_definitions(fuzz-${extension} PRIVATE WAYWRIGHT_EXTENSION=".${extension}")
    target_link_options(fuzz-${extension} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz-${extension})
endforeach()
