waywright_library(crowd RUNTIME USES Waywright::nav)
waywright_unwind_for_tools(thread_pool.cpp)
