#pragma once

#include "document/open_map.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QPushButton;
class QTreeWidget;
class QVBoxLayout;

namespace waywright::editor {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A label that shows whatever it is given as text, never as markup.
QLabel* plainLabel(const char* name);
/// Any text as a tool tip that shows it as it is.
QString literalTip(const QString& text);
/// Any text for a menu, a button or a tab, where & would mark a key.
QString literalLabel(QString text);
/// A time in the unit that suits it, such as "12 µs".
QString formatDuration(double seconds);

/// A button that leaves the keys with the canvas.
QPushButton* makeButton(const char* name, const QString& text, const std::function<void()>& onClick);

/// Removes a control that may be the sender of the signal that is being handled.
void retire(QWidget& control);

/// Brings a part of the world into view.
using Reveal = std::function<void(const Box&)>;

/// A column of controls for one open map. Controls write to the map's state and refresh() reads it back, so a panel
/// keeps no state of its own.
class Panel : public QWidget {
protected:
    /// Calls refresh() after each change.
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
        std::optional<double> sliderHigh; ///< Adds a slider from `low` to here.
    };

    QLabel* addHeading(const QString& text);
    QFormLayout* addForm();
    /// Wrapped text. A warning stands out.
    QLabel* addNote(const char* name);
    static void setNote(QLabel* note, const QString& text, bool warning = false);
    /// Shows why an edit was refused, or nothing if it was not.
    static void setOutcome(QLabel* note, const Result<>& outcome);
    QTreeWidget* addTable(const char* name, const QStringList& headings);
    /// Makes a table as tall as its rows, up to a limit.
    static void fitRows(QTreeWidget* table, int maxRows);

    /// `onEdit` hears of what the user enters, and not of showNumber().
    QDoubleSpinBox* addNumber(QFormLayout* form, const NumberField& field, std::function<void(double)> onEdit);
    void showNumber(QDoubleSpinBox* box, double value);
    QComboBox* addChoice(QFormLayout* form, const char* name, const QString& label, std::function<void(int)> onPick);
    void showAgentTypes(QComboBox* box, std::size_t chosen) const;

    OpenMap& open;
    QVBoxLayout* column;

private:
    Subscription onChange_;
    bool showing_ = false;
};

} // namespace waywright::editor
