#pragma once

#include "panels/panel.h"

#include <initializer_list>

class QHBoxLayout;
class QToolButton;

namespace waywright::editor {

/// A page of the debugger: a row of columns, which is brought up to date only while it can be seen.
class DebugPanel : public Panel {
protected:
    DebugPanel(OpenMap& openMap, std::vector<Change> heeded);

    virtual void showState() = 0;

    /// What is added from here on goes into a new column. One with no stretch is `width` pixels wide.
    void beginColumn(int stretch, int width = 0);
    /// Puts widgets side by side in the present column.
    QHBoxLayout* addRow(std::initializer_list<QWidget*> widgets);
    /// A table that takes the height that is left. Its `wide` column takes the width that is left.
    QTreeWidget* addList(const char* name, const QStringList& headings, int wide);
    /// Sets a table's text, and keeps its place and its current row. Columns that hold numbers are set flush right.
    static void setRows(QTreeWidget* table, const QList<QStringList>& rows);
    /// Lists the map's portals after the items that `first` names, and keeps the choice.
    void showPortals(QComboBox* box, const QStringList& first = {}) const;
    static QString figure(double value);

private:
    void refresh(Change change) final;
    void showEvent(QShowEvent* event) final;

    std::vector<Change> heeded_;
    QVBoxLayout* page_; ///< What is added before the first column spans them all.
    QHBoxLayout* columns_;
};

/// A small button with an icon, which leaves the keys with the canvas.
QToolButton* makeIconButton(const char* name, const char* icon, const QString& tip,
                            const std::function<void()>& onClick);
QComboBox* makeChoice(const char* name, const QStringList& items, const QString& tip);
QDoubleSpinBox* makeNumber(const char* name, double low, double high, int decimals, const QString& suffix = {});

// The pages.
QWidget* makeAgentPanel(OpenMap& open, const Reveal& reveal);
QWidget* makeSearchPanel(OpenMap& open, const Reveal& reveal);
QWidget* makeComparePanel(OpenMap& open, const Reveal& reveal);
QWidget* makeHeatPanel(OpenMap& open, const Reveal& reveal);
QWidget* makePlotsPanel(OpenMap& open, const Reveal& reveal);
QWidget* makeBreakpointsPanel(OpenMap& open, const Reveal& reveal);
QWidget* makeChecksPanel(OpenMap& open, const Reveal& reveal);

} // namespace waywright::editor
