#pragma once

#include "edits/game_data.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QToolButton;
class QVBoxLayout;

namespace waywright::editor {

/// Edits the tags and custom properties of one or more entities, with a row for each property.
class GameDataEditor : public QWidget {
public:
    /// Applies a change to all the entities as one undo step. The owner must then call showData().
    using Apply = std::function<Result<>(const std::string& step, const DataChange& change)>;

    explicit GameDataEditor(Apply apply);
    void showData(const QString& title, const std::vector<const GameData*>& all);

private:
    struct Row {
        QWidget* holder;
        QLineEdit* name;
        QComboBox* type;
        QLineEdit* value;
        QCheckBox* flag; ///< Replaces `value` for a bool property.
        QToolButton* remove;
    };

    void addRow();
    void addProperty();
    void setValue(std::size_t row, const std::string& text);
    void change(const std::string& step, const DataChange& how);
    void fill();

    Apply apply_;
    SharedData shown_;
    QLabel* heading_;
    QLineEdit* tags_;
    QLabel* note_;
    QVBoxLayout* list_;
    QLabel* errorLabel_;
    /// Spare rows are hidden, not deleted, because one of them may be the sender of the current signal.
    std::vector<Row> rows_;
};

} // namespace waywright::editor
