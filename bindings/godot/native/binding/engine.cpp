#include "binding/engine.h"

#include "binding/value.h"

#include <utility>

namespace waywright::godot {
namespace {

Engine connected;

// Godot identifies a method by its name and a hash of its signature. These are from --dump-extension-api.
constexpr GDExtensionInt sizeHash = 3173160232;
constexpr GDExtensionInt resizeHash = 848867239;

} // namespace

const Engine& engine() {
    return connected;
}

bool connectToEngine(GDExtensionInterfaceGetProcAddress lookUp, GDExtensionClassLibraryPtr library) {
    bool isComplete = true;
    const auto load = [&]<class Function>(Function& function, const std::string& name) {
        function = reinterpret_cast<Function>(lookUp(name.c_str()));
        isComplete = isComplete && function;
    };
    connected.library = library;
    load(connected.printError, "print_error");
    load(connected.destroyVariant, "variant_destroy");
    load(connected.typeOfVariant, "variant_get_type");
    load(connected.canConvert, "variant_can_convert_strict");
    load(connected.toVariant, "get_variant_from_type_constructor");
    load(connected.fromVariant, "get_variant_to_type_constructor");
    load(connected.constructor, "variant_get_ptr_constructor");
    load(connected.destructor, "variant_get_ptr_destructor");
    load(connected.builtinMethod, "variant_get_ptr_builtin_method");
    load(connected.newString, "string_new_with_utf8_chars_and_len2");
    load(connected.stringToUtf8, "string_to_utf8_chars");
    load(connected.newStringName, "string_name_new_with_utf8_chars");
    load(connected.dictionaryEntry, "dictionary_operator_index");
    load(connected.constructObject, "classdb_construct_object2");
    load(connected.methodBind, "classdb_get_method_bind");
    load(connected.callMethod, "object_method_bind_ptrcall");
    load(connected.setInstance, "object_set_instance");
    load(connected.setInstanceBinding, "object_set_instance_binding");
    load(connected.instanceBinding, "object_get_instance_binding");
    load(connected.registerClass, "classdb_register_extension_class5");
    load(connected.registerMethod, "classdb_register_extension_class_method");
    load(connected.registerProperty, "classdb_register_extension_class_property");
    load(connected.registerConstant, "classdb_register_extension_class_integer_constant");
    load(connected.unregisterClass, "classdb_unregister_extension_class");
    if (!isComplete)
        return false;

    for (const auto& [type, name] : {std::pair{GDEXTENSION_VARIANT_TYPE_ARRAY, "array"},
                                     {GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, "packed_byte_array"},
                                     {GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY, "packed_int32_array"},
                                     {GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY, "packed_int64_array"},
                                     {GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY, "packed_string_array"},
                                     {GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY, "packed_color_array"},
                                     {GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY, "packed_vector3_array"}}) {
        Engine::ArrayAccess& access = connected.arrays[type];
        load(access.item, std::string(name) + "_operator_index");
        load(access.constItem, std::string(name) + "_operator_index_const");
        access.size = connected.builtinMethod(type, Value::name("size").data(), sizeHash);
        access.resize = connected.builtinMethod(type, Value::name("resize").data(), resizeHash);
        isComplete = isComplete && access.size && access.resize;
    }
    return isComplete;
}

void pushError(const std::string& message) {
    connected.printError(message.c_str(), "Waywright", "addons/waywright", 0, 0);
}

} // namespace waywright::godot
