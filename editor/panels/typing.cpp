#include "panels/typing.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// Returns the text field or spin box that has the focus, which may be the editor of a table cell, or null.
QWidget* fieldInFocus() {
    QWidget* focus = QApplication::focusWidget();
    return qobject_cast<QLineEdit*>(focus) || qobject_cast<QAbstractSpinBox*>(focus) ? focus : nullptr;
}

/// The application-wide event filter behind finishTypingOnClicks().
class ClickWatcher : public QObject {
public:
    explicit ClickWatcher(QWidget& window) : QObject(&window) { qApp->installEventFilter(this); }

protected:
    bool eventFilter(QObject* target, QEvent* event) override {
        if (event->type() != QEvent::MouseButtonPress || !target->isWidgetType())
            return false;
        const QWidget* field = fieldInFocus();
        const auto* pressed = static_cast<QWidget*>(target);
        const QWidget* top = pressed->window();
        const bool isOwn = top == parent() || (qobject_cast<const QDockWidget*>(top) && top->parent() == parent());
        // Test the position, not the target, because a press that the field ignores propagates to its parents.
        if (field && isOwn &&
            !field->rect().contains(field->mapFromGlobal(static_cast<QMouseEvent*>(event)->globalPosition().toPoint())))
            finishTyping();
        return false;
    }
};

} // namespace

void finishTyping() {
    if (QWidget* field = fieldInFocus())
        field->clearFocus();
}

void finishTypingOnClicks(QWidget& window) {
    new ClickWatcher(window);
}

void onTyped(QLineEdit& line, std::function<void(const QString&)> take) {
    QObject::connect(&line, &QLineEdit::editingFinished, &line, [&line, take = std::move(take)] {
        if (line.isModified()) {
            line.setModified(false);
            take(line.text());
        }
        line.clearFocus();
    });
}

} // namespace waywright::editor
