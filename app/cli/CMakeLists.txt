find_package(CLI11 2.1 REQUIRED)

waywright_sources(sources)
add_executable(waywright ${sources})
target_link_libraries(waywright PRIVATE Waywright::bake Waywright::check Waywright::formats Waywright::picture Waywright::replay
                                        Waywright::report Waywright::runtime CLI11::CLI11)
waywright_compile_options(waywright)
# Parsing a command line takes no time, but optimising the parser does.
set_source_files_properties(command.cpp PROPERTIES COMPILE_OPTIONS "${WAYWRIGHT_UNOPTIMISED}"
                                                   COMPILE_DEFINITIONS WAYWRIGHT_VERSION="${PROJECT_VERSION}")
