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

/// The tags and custom properties of one thing or of several, with a row for each property.
class GameDataEditor : public QWidget {
public:
    /// Makes the change to all the things as one undo step, after which its owner calls showData().
    using Apply = std::function<Result<>(const std::string& step, const DataChange& change)>;

    explicit GameDataEditor(Apply apply);
    void showData(const QString& title, const std::vector<const GameData*>& all);

private:
    struct Row {
        QWidget* holder;
        QLineEdit* name;
        QComboBox* type;
        QLineEdit* value;
        QCheckBox* flag; ///< In place of the value, for a bool.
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
    QLabel* refusal_;
    /// Rows that are not needed are hidden and kept, since one may be the sender of the change.
    std::vector<Row> rows_;
};

} // namespace waywright::editor
