#pragma once

#include "panels/panel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>
#include <QTreeWidget>

namespace waywright::editor {

/// The base of the debugger's pages. A page is a row of columns, and is refreshed only while it is visible.
class DebugPanel : public Panel {
protected:
    DebugPanel(OpenMap& openMap, std::vector<Change> observed);

    virtual void showState() = 0;

    /// Starts a new column for the widgets added next. If `stretch` is 0, the column is `width` pixels wide.
    void beginColumn(int stretch, int width = 0);
    /// Puts widgets side by side in the current column.
    QHBoxLayout* addRow(std::initializer_list<QWidget*> widgets);
    /// Adds a table that fills the remaining height. The column with index `wide` fills the remaining width.
    QTreeWidget* addList(const char* name, const QStringList& headings, int wide);
    /// Sets a table's text, keeping its scroll position and current row. Numbers are aligned right.
    static void setRows(QTreeWidget* table, const QList<QStringList>& rows);
    /// Fills a combo box with `first` and then the map's portals, keeping the current choice.
    void showPortals(QComboBox* box, const QStringList& first = {}) const;
    static QString formatCell(double value);

private:
    void refresh(Change change) final;
    void showEvent(QShowEvent* event) final;

    std::vector<Change> observed_;
    QVBoxLayout* page_; ///< The outer layout. Widgets added before the first column span all columns.
    QHBoxLayout* columns_;
};

/// Makes a small icon button that never takes the keyboard focus from the canvas.
QToolButton* makeIconButton(const char* name, const char* icon, const QString& tip,
                            const std::function<void()>& onClick);

// Each of these creates one page of the debugger.
QWidget* makeAgentPanel(OpenMap& open, const Reveal& reveal);
QWidget* makeSearchPanel(OpenMap& open);
QWidget* makeComparePanel(OpenMap& open);
QWidget* makeHeatPanel(OpenMap& open);
QWidget* makePlotsPanel(OpenMap& open);
QWidget* makeBreakpointsPanel(OpenMap& open);
QWidget* makeChecksPanel(OpenMap& open);

} // namespace waywright::editor
