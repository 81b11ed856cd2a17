#pragma once

#include "document/open_map.h"

#include <QLayout>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;
class QScrollArea;
class QTreeWidget;
class QVBoxLayout;

namespace waywright::editor {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

template <class List>
QStringList idsIn(const List& things) {
    QStringList ids;
    for (const auto& thing : things)
        ids << toQt(thing.id);
    return ids;
}

/// Makes a label that shows its text literally, never as rich text.
QLabel* plainLabel(const char* name);
/// Makes a plain label that wraps its text. `role` selects its style in the theme.
QLabel* wrappedLabel(const char* name, const char* role);
/// Escapes text for use as a tool tip.
QString literalTip(const QString& text);
/// Escapes text for a menu, a button or a tab, where & would mark a mnemonic.
QString literalLabel(QString text);
/// Formats a duration in a suitable unit, such as "12 µs".
QString formatDuration(double seconds);

/// These controls do not take the keyboard focus from the canvas when they are clicked.
QPushButton* makeButton(const char* name, const QString& text, const std::function<void()>& onClick);
QComboBox* makeChoice(const QString& name, const QStringList& items = {}, const QString& tip = {});
QCheckBox* makeCheckBox(const QString& name, const QString& text = {});
QScrollArea* makeScrollArea();

/// Makes a spin box that reports a typed value only when the user has finished typing it.
QDoubleSpinBox* makeNumber(const char* name, double low, double high, int decimals, const QString& suffix = {});

/// Gives a widget a layout without margins. A `spacing` of -1 leaves the spacing to the style.
template <class Layout>
Layout* marginlessLayout(QWidget* widget, int spacing = -1) {
    auto* layout = new Layout(widget);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    return layout;
}

void addWidgets(QLayout& layout, std::initializer_list<QWidget*> widgets);

/// Replaces a combo box's items unless they are already these. Returns whether they were replaced.
bool setItems(QComboBox& box, const QStringList& items);
/// Hides a control and deletes it later. This is safe even if it sent the signal that is being handled.
void hideAndDeleteLater(QWidget& control);

// A text field commits its value when it loses the focus, but commands and most controls do not take the focus. These
// functions commit pending text for them.

/// Commits the text of the field that has the focus, if any.
void finishTyping();
/// Commits pending text before any click elsewhere in the window or its docks.
void finishTypingOnClicks(QWidget& window);

/// Calls `take` when the user finishes changing the text, and then drops the focus so that tool shortcuts work again.
void onTyped(QLineEdit& line, std::function<void(const QString&)> take);

/// Brings a part of the world into view.
using Reveal = std::function<void(const Box&)>;

/// The base of panels: a column of controls for one open map. Controls write to the map's state and refresh() reads it
/// back, so a panel keeps no state of its own.
class Panel : public QWidget {
protected:
    /// Subscribes refresh() to the map's changes.
    explicit Panel(OpenMap& openMap);
    virtual void refresh(Change change) = 0;

    struct NumberField {
        const char* name;
        const char* label;
        const char* tip;
        double low = 0;
        double high = 0;
        double step = 0.1;
        int decimals = 2;
        std::optional<double> sliderHigh; ///< If set, a slider runs from `low` to this value.
    };

    QLabel* addHeading(const QString& text);
    QFormLayout* addForm();
    /// Adds a word-wrapped label, to be filled by setNote().
    QLabel* addNote(const char* name);
    static void setNote(QLabel* note, const QString& text, bool warning = false);
    /// Shows why an edit was refused, or hides the note if it succeeded.
    static void setOutcome(QLabel* note, const Result<>& outcome);
    /// Adds a list that fills the remaining height.
    QListWidget* addListWidget(const char* name);
    /// Adds such a list for word-wrapped messages.
    QListWidget* addMessageList(const char* name);
    QTreeWidget* addTable(const char* name, const QStringList& headings);
    /// Makes a table as tall as its rows, up to a limit.
    static void fitRows(QTreeWidget* table, int maxRows);

    /// Adds a spin box. `onEdit` is called for the user's input, but not for showNumber().
    QDoubleSpinBox* addNumber(QFormLayout* form, const NumberField& field, std::function<void(double)> onEdit);
    void showNumber(QDoubleSpinBox* box, double value);
    QComboBox* addChoice(QFormLayout* form, const char* name, const QString& label, std::function<void(int)> onPick);

    OpenMap& open;
    QVBoxLayout* column;

private:
    Subscription onChange_;
    bool showing_ = false;
};

} // namespace waywright::editor
