include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Installs a library, if this build has it, with the given headers from its include/waywright folder.
function(waywright_install library)
    if(NOT TARGET waywright_${library})
        return()
    endif()
    install(TARGETS waywright_${library} EXPORT Waywright INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    get_target_property(source waywright_${library} SOURCE_DIR)
    foreach(header IN LISTS ARGN)
        get_filename_component(folder waywright/${header} DIRECTORY)
        install(FILES ${source}/include/waywright/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder})
    endforeach()
endfunction()

# This is the public API, and docs/api.md describes each header. The other headers in the include folders serve only
# Waywright's own libraries and programs.
waywright_install(base base/function_ref.h base/job_system.h base/progress.h base/result.h base/reused_list.h
                  base/shared_list.h)
waywright_install(geometry geometry/affine.h geometry/box.h geometry/cell.h geometry/polygon.h geometry/segment.h
                  geometry/transform.h geometry/vec2.h)
waywright_install(map map/agent.h map/background.h map/cell_grid.h map/check.h map/cost_grid.h map/crowd_setup.h
                  map/engine_frame.h map/exchange.h map/frame.h map/game_data.h map/height_field.h map/indices.h map/limits.h
                  map/locomotion.h map/map.h map/marker.h map/object_template.h map/path_mode.h map/place.h
                  map/portal.h map/slopes.h map/structure.h map/surface.h map/terrain.h)
waywright_install(navmesh navmesh/mesh_view.h navmesh/world.h)
waywright_install(repair repair/editable_world.h)
waywright_install(nav nav/changes.h nav/grid_search.h nav/ground.h nav/markers.h nav/navigator.h nav/path.h nav/planner.h
                  nav/reach.h nav/search_trace.h)
waywright_install(crowd crowd/agent_arrays.h crowd/agent_control.h
                  crowd/crowd.h crowd/crowd_agent.h crowd/crowd_settings.h crowd/crowd_snapshot.h
                  crowd/decision.h)
waywright_install(runtime runtime/game_world.h runtime/saved_game.h)
waywright_install(c waywright.h c/agents.h c/saved_game.h
                  c/common.h c/contents.h c/crowd.h c/edits.h c/game_data.h c/ground.h
                  c/host.h c/planner.h c/queries.h c/world.h)
waywright_install(bake bake/bake.h bake/live_world.h)
waywright_install(formats formats/file_format.h formats/files.h formats/map_file.h formats/object_file.h formats/write_guard.h
                  exports/export.h)
waywright_install(check check/problem.h check/saved_checks.h check/validate.h)
waywright_install(survey survey/agent_story.h survey/heat_map.h survey/jam.h survey/path_study.h)
waywright_install(replay replay/breakpoints.h replay/recording.h replay/run_event.h replay/timeline.h)
waywright_install(report report/run_report.h)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Waywright)
install(EXPORT Waywright NAMESPACE Waywright:: FILE WaywrightTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(WaywrightConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/WaywrightConfig.cmake ${PROJECT_BINARY_DIR}/WaywrightConfigVersion.cmake DESTINATION ${package_folder})

if(NOT WAYWRIGHT_EDITOR)
    return()
endif()
install(TARGETS waywright waywright-editor)
install(DIRECTORY maps examples DESTINATION ${CMAKE_INSTALL_DATADIR}/waywright)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/waywright)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/waywright)
install(FILES resources/desktop/waywright.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/desktop/waywright.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES resources/icons/waywright.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Waywright project")
set(CPACK_PACKAGE_DESCRIPTION "Draws, debugs and exports the ground that a game's agents walk on.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads its plug-ins at run time, where dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri")
include(CPack)
