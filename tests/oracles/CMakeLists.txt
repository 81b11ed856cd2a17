# Slow, plain answers worked out from the map alone, and the random maps to ask them about.
waywright_sources(sources)
add_library(waywright_oracles STATIC ${sources})
target_include_directories(waywright_oracles PUBLIC ..)
target_link_libraries(waywright_oracles PUBLIC Waywright::nav Waywright::repair)
waywright_compile_options(waywright_oracles)
