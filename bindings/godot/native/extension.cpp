#include "binding/class_binding.h"
#include "navmesh.h"
#include "query.h"
#include "scene_crowd.h"

namespace waywright::godot {
namespace {

void initialize(void*, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    Navmesh::bind();
    Level::bind();
    Query::bind();
    SceneCrowd::bind();
}

void deinitialize(void*, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    for (const char* name : {SceneCrowd::className, Query::className, Level::className, Navmesh::className})
        unregisterClass(name);
}

} // namespace
} // namespace waywright::godot

/// The entry symbol that waywright.gdextension names.
extern "C" WW_API GDExtensionBool waywrightGodotInit(GDExtensionInterfaceGetProcAddress lookUp,
                                                     GDExtensionClassLibraryPtr library,
                                                     GDExtensionInitialization* initialization) {
    using namespace waywright::godot;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
    return connectToEngine(lookUp, library);
}
