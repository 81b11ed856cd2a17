set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The static libraries end up in shared ones: the C API's, and games' own.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Compiling many files as one takes a fraction of the time.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 32)
endif()

find_program(WAYWRIGHT_CCACHE ccache)
if(WAYWRIGHT_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${WAYWRIGHT_CCACHE})
endif()

# No compiler may fuse a multiply and an add, or paths and crowd traces would differ between processors.
if(MSVC)
    set(WAYWRIGHT_FLAGS /W4 /permissive- /utf-8 /bigobj /fp:precise $<$<BOOL:${WAYWRIGHT_WERROR}>:/WX>)
    set(WAYWRIGHT_UNOPTIMISED /Od)
elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    set(WAYWRIGHT_FLAGS -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off
                        -fno-math-errno $<$<BOOL:${WAYWRIGHT_WERROR}>:-Werror>)
    set(WAYWRIGHT_UNOPTIMISED -O0)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC 12 reports overlapping copies in plain std::string concatenation (GCC bug 105329).
    list(APPEND WAYWRIGHT_FLAGS -Wno-restrict)
    # GCC mistakes the sources that a unity file includes for headers.
    list(APPEND WAYWRIGHT_FLAGS $<$<AND:$<BOOL:${CMAKE_UNITY_BUILD}>,$<COMPILE_LANGUAGE:CXX>>:-Wno-subobject-linkage>)
    if(MINGW)
        list(APPEND WAYWRIGHT_FLAGS -Wa,-mbig-obj)
    endif()
endif()

# Gives a target the project's warnings and floating-point rules.
function(waywright_compile_options target)
    target_compile_options(${target} PRIVATE ${WAYWRIGHT_FLAGS})
endfunction()

# Makes a target part of what a game links, which needs neither exceptions nor RTTI.
function(waywright_runtime_options target)
    if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" OR MSVC)
        return()
    endif()
    target_compile_options(${target} PRIVATE -fno-exceptions)
    # UBSan reports any object whose class was compiled without RTTI, so inside a game's build that is the game's choice.
    if(PROJECT_IS_TOP_LEVEL AND NOT WAYWRIGHT_SANITIZE MATCHES "undefined")
        target_compile_options(${target} PRIVATE -fno-rtti)
    endif()
endfunction()

# The editor carries on after std::bad_alloc. That passes through the runtime with no clean-up, and only leaks, except in
# these few files, which hold a lock or run threads.
function(waywright_unwind_for_tools source)
    if(WAYWRIGHT_TOOLS AND NOT MSVC)
        set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -fexceptions SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
endfunction()

# GCC caps how much inlining may grow one file. A unity file reaches the cap, and then even one-line accessors stay calls.
function(waywright_inline_freely target)
    set(limits --param=inline-unit-growth=200 --param=max-inline-insns-single=200 --param=max-inline-insns-auto=60)
    target_compile_options(${target} PRIVATE "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:${limits}>")
endfunction()

if(WAYWRIGHT_SANITIZE AND MSVC)
    add_compile_options(/fsanitize=${WAYWRIGHT_SANITIZE})
elseif(WAYWRIGHT_SANITIZE)
    add_compile_options(-fsanitize=${WAYWRIGHT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${WAYWRIGHT_SANITIZE})
endif()

find_package(Threads REQUIRED)
