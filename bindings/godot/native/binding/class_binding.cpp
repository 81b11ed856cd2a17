#include "binding/class_binding.h"

namespace waywright::godot {
namespace {

// These are from --dump-extension-api.
constexpr GDExtensionInt notificationHash = 4023243586;
constexpr std::int64_t notificationPostinitialize = 0;
constexpr std::uint32_t propertyUsageStorage = 2;
constexpr std::uint32_t propertyUsageDefault = 6;

/// The call that a script makes when it does not know the types beforehand. Godot checks nothing, so this does.
void callWithVariants(void* data, void* instance, const GDExtensionConstVariantPtr* variants, GDExtensionInt count,
                      GDExtensionVariantPtr returned, GDExtensionCallError* error) {
    const Signature& signature = *static_cast<const Signature*>(data);
    const auto expected = static_cast<std::int32_t>(signature.parameters.size());
    if (count != expected) {
        *error = {count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                   : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                  0, expected};
        return;
    }
    std::array<Value, maxParameters> values;
    std::array<const void*, maxParameters> arguments{};
    for (std::int32_t index = 0; index < expected; ++index) {
        const Type type = signature.parameters[index].type;
        if (!engine().canConvert(engine().typeOfVariant(variants[index]), type)) {
            *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, index, static_cast<std::int32_t>(type)};
            return;
        }
        values[index] = Value(type, variants[index]);
        arguments[index] = values[index].data();
    }
    Value result(signature.result.type);
    signature.call(nullptr, instance, arguments.data(), result.data());
    result.copyTo(returned);
    error->error = GDEXTENSION_CALL_OK;
}

} // namespace

ClassBinding::ClassBinding(const char* name, const char* parent, GDExtensionClassCreateInstance2 create,
                           GDExtensionClassFreeInstance destroy)
    : name_(Value::name(name)) {
    GDExtensionClassCreationInfo5 info{};
    info.is_exposed = 1;
    info.class_userdata = const_cast<char*>(parent);
    info.create_instance_func = create;
    info.free_instance_func = destroy;
    engine().registerClass(engine().library, name_.data(), Value::name(parent).data(), &info);
}

void ClassBinding::attach(GDExtensionObjectPtr object, const char* className, void* token, void* instance,
                          bool notify) {
    static constexpr GDExtensionInstanceBindingCallbacks noCallbacks{};
    engine().setInstance(object, Value::name(className).data(), instance);
    engine().setInstanceBinding(object, token, instance, &noCallbacks);
    if (notify) {
        const bool isReversed = false;
        const std::array<const void*, 2> arguments{&notificationPostinitialize, &isReversed};
        callEngineMethod(object, "Object", "notification", notificationHash, arguments.data());
    }
}

void ClassBinding::addMethod(const char* name, const Signature& signature, std::span<const char* const> names) {
    // Godot copies the names, which must stay where they are until then.
    std::vector<Value> texts;
    texts.reserve(2 * (names.size() + 1));
    Value noHint(GDEXTENSION_VARIANT_TYPE_STRING);
    const auto describe = [&](const Parameter& parameter, const char* parameterName) {
        return GDExtensionPropertyInfo{.type = parameter.type,
                                       .name = texts.emplace_back(Value::name(parameterName)).data(),
                                       .class_name = texts.emplace_back(Value::name(parameter.className)).data(),
                                       .hint_string = noHint.data(),
                                       .usage = propertyUsageDefault};
    };
    GDExtensionPropertyInfo result = describe(signature.result, "");
    std::array<GDExtensionPropertyInfo, maxParameters> parameters{};
    for (std::size_t index = 0; index < names.size(); ++index)
        parameters[index] = describe(signature.parameters[index], names[index]);
    std::array<GDExtensionClassMethodArgumentMetadata, maxParameters> noMetadata{};

    Value methodName = Value::name(name);
    const GDExtensionClassMethodInfo info{.name = methodName.data(),
                                          .method_userdata = const_cast<Signature*>(&signature),
                                          .call_func = callWithVariants,
                                          .ptrcall_func = signature.call,
                                          .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                          .has_return_value = signature.result.type != GDEXTENSION_VARIANT_TYPE_NIL,
                                          .return_value_info = &result,
                                          .argument_count = static_cast<std::uint32_t>(names.size()),
                                          .arguments_info = parameters.data(),
                                          .arguments_metadata = noMetadata.data()};
    engine().registerMethod(engine().library, name_.data(), &info);
}

void ClassBinding::storedProperty(const std::string& name, Type type) {
    Value propertyName = Value::name(name.c_str());
    Value noClass = Value::name("");
    Value noHint(GDEXTENSION_VARIANT_TYPE_STRING);
    const GDExtensionPropertyInfo info{.type = type,
                                       .name = propertyName.data(),
                                       .class_name = noClass.data(),
                                       .hint_string = noHint.data(),
                                       .usage = propertyUsageStorage};
    engine().registerProperty(engine().library, name_.data(), &info, Value::name(("set_" + name).c_str()).data(),
                              Value::name(("get_" + name).c_str()).data());
}

void ClassBinding::constant(const char* name, std::int64_t value) {
    engine().registerConstant(engine().library, name_.data(), Value::name("").data(), Value::name(name).data(), value,
                              0);
}

void unregisterClass(const char* name) {
    engine().unregisterClass(engine().library, Value::name(name).data());
}

void callEngineMethod(GDExtensionObjectPtr object, const char* className, const char* method, GDExtensionInt hash,
                      const void* const* arguments) {
    if (const auto* bound = engine().methodBind(Value::name(className).data(), Value::name(method).data(), hash))
        engine().callMethod(bound, object, arguments, nullptr);
}

} // namespace waywright::godot
