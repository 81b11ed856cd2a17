#pragma once

#include <functional>

class QLineEdit;
class QString;
class QWidget;

namespace waywright::editor {

// A field hands over its value when it loses the focus. Commands and most controls leave the focus where it is.

/// Has the field that is being typed in hand over its value now.
void finishTyping();
/// Does so before a click anywhere else in the window and its panels.
void finishTypingOnClicks(QWidget& window);

/// Calls `take` when the user has changed the text and is done. Single keys then choose tools again.
void onTyped(QLineEdit& line, std::function<void(const QString&)> take);

} // namespace waywright::editor
