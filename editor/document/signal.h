#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace waywright::editor {

/// Keeps a listener connected for as long as it lives. It may outlive the signal.
using Subscription = std::shared_ptr<void>;

/// A list of listeners, like a Qt signal with direct connections. Use it on one thread.
template <class... Arguments>
class Signal {
public:
    using Listener = std::function<void(Arguments...)>;

    [[nodiscard]] Subscription subscribe(Listener listener) {
        std::erase_if(listeners_, [](const auto& weak) { return weak.expired(); });
        auto owned = std::make_shared<Listener>(std::move(listener));
        listeners_.push_back(owned);
        return owned;
    }

    void notify(Arguments... arguments) const {
        // Iterate over a copy, because a listener may subscribe another.
        for (const auto& weak : std::vector(listeners_))
            if (const auto listener = weak.lock())
                (*listener)(arguments...);
    }

private:
    std::vector<std::weak_ptr<Listener>> listeners_;
};

} // namespace waywright::editor
