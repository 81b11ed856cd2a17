#pragma once

#include <type_traits>
#include <utility>

namespace waywright {

template <class Signature>
class FunctionRef;

/// Refers to a lambda or another function object, and never allocates. The object must outlive it, so use it for a
/// parameter and not for a variable.
template <class R, class... Arguments>
class FunctionRef<R(Arguments...)> {
public:
    template <class Function>
    requires(!std::is_same_v<Function, FunctionRef> && std::is_invocable_r_v<R, const Function&, Arguments...>)
        FunctionRef(const Function& function)
        : function_(&function), call_([](const void* object, Arguments... arguments) {
              return static_cast<R>((*static_cast<const Function*>(object))(std::forward<Arguments>(arguments)...));
          }) {}

    R operator()(Arguments... arguments) const { return call_(function_, std::forward<Arguments>(arguments)...); }

private:
    const void* function_;
    R (*call_)(const void*, Arguments...);
};

} // namespace waywright
