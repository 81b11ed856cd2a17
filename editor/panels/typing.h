#pragma once

#include <functional>

class QLineEdit;
class QString;
class QWidget;

namespace waywright::editor {

// A text field commits its value when it loses the focus, but commands and most controls do not take the focus. These
// functions commit pending text for them.

/// Commits the text of the field that has the focus, if any.
void finishTyping();
/// Commits pending text before any click elsewhere in the window or its docks.
void finishTypingOnClicks(QWidget& window);

/// Calls `take` when the user finishes changing the text, and then drops the focus so that tool shortcuts work again.
void onTyped(QLineEdit& line, std::function<void(const QString&)> take);

} // namespace waywright::editor
