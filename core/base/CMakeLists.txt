waywright_library(base RUNTIME USES Threads::Threads)
# An edit renumbers whole arrays of indices. At -O2, GCC does not vectorise loops whose length it cannot see.
target_compile_options(waywright_base PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-ftree-vectorize>)
waywright_unwind_for_tools(lazy.cpp)
