#pragma once

#include "document/open_map.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QListWidget;
class QPushButton;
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
/// Escapes text for use as a tool tip.
QString literalTip(const QString& text);
/// Escapes text for a menu, a button or a tab, where & would mark a mnemonic.
QString literalLabel(QString text);
/// Formats a duration in a suitable unit, such as "12 µs".
QString formatDuration(double seconds);

/// Makes a button that does not take the keyboard focus from the canvas when it is clicked.
QPushButton* makeButton(const char* name, const QString& text, const std::function<void()>& onClick);

/// Replaces a combo box's items unless they are already these. Returns whether they were replaced.
bool setItems(QComboBox& box, const QStringList& items);
/// Hides a control and deletes it later. This is safe even if it sent the signal that is being handled.
void hideAndDeleteLater(QWidget& control);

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
    /// Adds a list of word-wrapped messages that fills the remaining height.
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
