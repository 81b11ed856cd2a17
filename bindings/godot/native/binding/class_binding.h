#pragma once

// Makes C++ classes available to scripts. Each has a static `className`.

#include "binding/marshal.h"

#include <span>
#include <utility>

namespace waywright::godot {

/// Its address marks the objects whose instance is a T.
template <class T>
inline char classToken = 0;

/// An argument that is an object of a bound class. It is null if the script passed null, or another kind of object.
template <class T>
struct Marshal<T*> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_OBJECT;
    static constexpr const char* className = T::className;
    static T* read(const void* from) {
        void* const object = *static_cast<void* const*>(from);
        return object ? static_cast<T*>(engine().instanceBinding(object, &classToken<T>, nullptr)) : nullptr;
    }
};

struct Parameter {
    Type type;
    const char* className;
};

constexpr std::size_t maxParameters = 10;

struct Signature {
    GDExtensionClassMethodPtrCall call;
    Parameter result;
    std::span<const Parameter> parameters;
};

template <class T>
constexpr Parameter parameterOf() {
    if constexpr (std::is_pointer_v<T>)
        return {Marshal<T>::type, Marshal<T>::className};
    else
        return {Marshal<T>::type, ""};
}

/// Derives all that Godot needs to know of a member function from its type.
template <auto Method, class Function = decltype(Method)>
struct BoundMethod;

template <auto Method, class Result, class Class, class... Arguments>
struct BoundMethod<Method, Result (Class::*)(Arguments...)> {
    static_assert(sizeof...(Arguments) <= maxParameters);

    static void call(void*, void* instance, const void* const* arguments, void* result) {
        const auto invoke = [&]<std::size_t... Index>(std::index_sequence<Index...>)->Result {
            return (static_cast<Class*>(instance)->*Method)(
                Marshal<std::decay_t<Arguments>>::read(arguments[Index])...);
        };
        if constexpr (std::is_void_v<Result>)
            invoke(std::index_sequence_for<Arguments...>{});
        else
            Marshal<std::decay_t<Result>>::write(result, invoke(std::index_sequence_for<Arguments...>{}));
    }

    static constexpr std::array<Parameter, sizeof...(Arguments)> parameters{parameterOf<std::decay_t<Arguments>>()...};
    static constexpr Signature signature{call, parameterOf<std::decay_t<Result>>(), parameters};
};

template <auto Method, class Result, class Class, class... Arguments>
struct BoundMethod<Method, Result (Class::*)(Arguments...) const>
    : BoundMethod<Method, Result (Class::*)(Arguments...)> {};

/// Registers a class, and then its methods.
class ClassBinding {
public:
    /// A constructor of T may take the engine's object, of which it is a part.
    template <class T>
    static ClassBinding of(const char* parent = "RefCounted") {
        const auto create = [](void* parentName, GDExtensionBool notify) {
            void* const object = engine().constructObject(Value::name(static_cast<const char*>(parentName)).data());
            if constexpr (std::is_constructible_v<T, GDExtensionObjectPtr>)
                attach(object, T::className, &classToken<T>, new T(object), notify);
            else
                attach(object, T::className, &classToken<T>, new T, notify);
            return object;
        };
        return {T::className, parent, create, [](void*, void* instance) { delete static_cast<T*>(instance); }};
    }

    /// `names` are those of the method's parameters.
    template <auto Method, class... Names>
    void method(const char* name, Names... names) {
        static_assert(sizeof...(Names) == BoundMethod<Method>::parameters.size(), "Name every parameter.");
        addMethod(name, BoundMethod<Method>::signature, std::array<const char*, sizeof...(Names)>{names...});
    }
    /// A property that is saved but not shown, over the methods get_NAME and set_NAME.
    void storedProperty(const std::string& name, Type type);
    void constant(const char* name, std::int64_t value);

private:
    ClassBinding(const char* name, const char* parent, GDExtensionClassCreateInstance2 create,
                 GDExtensionClassFreeInstance destroy);
    static void attach(GDExtensionObjectPtr object, const char* className, void* token, void* instance, bool notify);
    void addMethod(const char* name, const Signature& signature, std::span<const char* const> names);

    Value name_;
};

void unregisterClass(const char* name);
/// Calls one of the engine's own methods that returns nothing. The hash is from --dump-extension-api.
void callEngineMethod(GDExtensionObjectPtr object, const char* className, const char* method, GDExtensionInt hash,
                      const void* const* arguments = nullptr);

} // namespace waywright::godot
