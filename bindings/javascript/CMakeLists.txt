# Makes bin/waywright.mjs and bin/waywright.wasm.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(generator ${CMAKE_CURRENT_SOURCE_DIR}/../tools/generate.py)
file(GLOB_RECURSE inputs ../tools/*.py ${PROJECT_SOURCE_DIR}/core/c_api/include/*.h)
set(made ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT api.js exports.txt asserts.cpp DEPENDS ${inputs}
                   COMMAND Python3::Interpreter -B ${generator} javascript api.js
                   COMMAND Python3::Interpreter -B ${generator} exports exports.txt
                   COMMAND Python3::Interpreter -B ${generator} asserts asserts.cpp)

add_executable(waywright_javascript ${made}/asserts.cpp)
target_link_libraries(waywright_javascript PRIVATE Waywright::c)
target_link_options(waywright_javascript PRIVATE --no-entry -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0
                    -sEXPORTED_FUNCTIONS=@${made}/exports.txt -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString
                    --post-js=${made}/api.js --post-js=${CMAKE_CURRENT_SOURCE_DIR}/calls.js)
set_target_properties(waywright_javascript PROPERTIES OUTPUT_NAME waywright SUFFIX .mjs
                      LINK_DEPENDS "${made}/api.js;${CMAKE_CURRENT_SOURCE_DIR}/calls.js")
