waywright_library(base USES Threads::Threads)
# An edit renumbers whole arrays of indices. At -O2, GCC does not vectorise loops whose length it cannot see.
target_compile_options(waywright_base PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-ftree-vectorize>)
if(WAYWRIGHT_TOOLS AND NOT MSVC)
    # The editor carries on after std::bad_alloc, so a cache that was being built must not stay locked.
    set_source_files_properties(lazy.cpp PROPERTIES COMPILE_OPTIONS -fexceptions SKIP_UNITY_BUILD_INCLUSION ON)
endif()
