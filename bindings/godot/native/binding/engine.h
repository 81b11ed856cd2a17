#pragma once

#include <gdextension_interface.h>

#include <string>

namespace waywright::godot {

/// The functions of Godot's C interface that the add-on calls.
struct Engine {
    GDExtensionClassLibraryPtr library;

    GDExtensionInterfacePrintError printError;
    GDExtensionInterfaceVariantDestroy destroyVariant;
    GDExtensionInterfaceVariantGetType typeOfVariant;
    GDExtensionInterfaceVariantCanConvertStrict canConvert;
    GDExtensionInterfaceGetVariantFromTypeConstructor toVariant;
    GDExtensionInterfaceGetVariantToTypeConstructor fromVariant;
    GDExtensionInterfaceVariantGetPtrConstructor constructor;
    GDExtensionInterfaceVariantGetPtrDestructor destructor;
    GDExtensionInterfaceVariantGetPtrBuiltinMethod builtinMethod;
    GDExtensionInterfaceStringNewWithUtf8CharsAndLen2 newString;
    GDExtensionInterfaceStringToUtf8Chars stringToUtf8;
    GDExtensionInterfaceStringNameNewWithUtf8Chars newStringName;
    GDExtensionInterfaceDictionaryOperatorIndex dictionaryEntry;

    GDExtensionInterfaceClassdbConstructObject2 constructObject;
    GDExtensionInterfaceClassdbGetMethodBind methodBind;
    GDExtensionInterfaceObjectMethodBindPtrcall callMethod;
    GDExtensionInterfaceObjectSetInstance setInstance;
    GDExtensionInterfaceObjectSetInstanceBinding setInstanceBinding;
    GDExtensionInterfaceObjectGetInstanceBinding instanceBinding;
    GDExtensionInterfaceClassdbRegisterExtensionClass5 registerClass;
    GDExtensionInterfaceClassdbRegisterExtensionClassMethod registerMethod;
    GDExtensionInterfaceClassdbRegisterExtensionClassProperty registerProperty;
    GDExtensionInterfaceClassdbRegisterExtensionClassIntegerConstant registerConstant;
    GDExtensionInterfaceClassdbUnregisterExtensionClass unregisterClass;

    /// What it takes to read and fill one type of array.
    struct ArrayAccess {
        GDExtensionPtrBuiltInMethod size;
        GDExtensionPtrBuiltInMethod resize;
        void* (*item)(GDExtensionTypePtr, GDExtensionInt);
        const void* (*constItem)(GDExtensionConstTypePtr, GDExtensionInt);
    };
    ArrayAccess arrays[GDEXTENSION_VARIANT_TYPE_VARIANT_MAX];
};

const Engine& engine();
/// Fills in engine(). It fails if Godot lacks any of the functions.
bool connectToEngine(GDExtensionInterfaceGetProcAddress lookUp, GDExtensionClassLibraryPtr library);

/// Does what GDScript's push_error() does.
void pushError(const std::string& message);

} // namespace waywright::godot
