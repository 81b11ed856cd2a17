set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
set(CGAL_DATA_DIR ${CMAKE_CURRENT_SOURCE_DIR})
find_package(CGAL REQUIRED)

waywright_library(bake USES Waywright::repair USES_PRIVATELY $<BUILD_INTERFACE:CGAL::CGAL>)
# The bake calls no query, but every program that bakes a World goes on to query it.
target_link_libraries(waywright_bake INTERFACE Waywright::nav)
# CGAL is all headers, so the installed library needs only what those call.
target_link_libraries(waywright_bake INTERFACE $<INSTALL_INTERFACE:mpfr> $<INSTALL_INTERFACE:gmp>)
