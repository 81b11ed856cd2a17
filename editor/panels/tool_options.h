#pragma once

#include "tools/tool_box.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace waywright::editor {

/// A bar with the name and the settings of the current tool.
class ToolOptions : public QWidget {
public:
    ToolOptions(OpenMap& open, ToolBox& tools);

private:
    using Tools = std::vector<const Tool*>;

    struct Option {
        QWidget* widget;
        Tools tools;
        std::function<void()> show;
    };

    void addGridOptions();
    void addTownOptions();
    void addCrowdOptions();
    void add(Tools tools, const QString& label, QWidget* control, const char* name, const char* tip,
             std::function<void()> show);
    void addFlag(const Tools& tools, const char* name, const char* label, const char* tip, bool ToolSettings::*flag);
    template <class Number>
    void addNumber(const Tools& tools, const char* name, const char* label, const char* tip,
                   Number ToolSettings::*number, double min, double max);
    void addChoice(const Tools& tools, const char* name, const char* label, const char* tip,
                   std::function<QStringList()> items, std::function<int()> chosen,
                   const std::function<void(int)>& choose);
    template <class Position>
    void addChoice(const Tools& tools, const char* name, const char* label, const char* tip, const QStringList& items,
                   Position ToolSettings::*position);
    void refresh();

    OpenMap& open_;
    ToolBox& tools_;
    QHBoxLayout* row_;
    QLabel* title_;
    QPushButton* leave_;
    std::vector<Option> options_;
    std::vector<Subscription> subscriptions_;
};

} // namespace waywright::editor
