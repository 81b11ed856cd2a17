#include "panels/icons.h"
#include "panels/panels.h"
#include "tools/library.h"
#include "tools/tool_box.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

struct Stock {
    const char* name;
    const char* icon;
    const char* use;
};

/// In the order of StockObject.
constexpr std::array stock{Stock{"Bridge", "object", "Drag from bank to bank."},
                           Stock{"Ferry", "ferry", "Drag from one landing to the other."},
                           Stock{"Lift", "lift", "Click in a lot that has more than one floor."}};
constexpr int stockCount = stock.size();

/// Lists the objects that can be placed, and the user's stamps. Clicking an entry selects it and its tool.
class LibraryPanel final : public Panel {
public:
    LibraryPanel(OpenMap& openMap, ToolBox& tools, Library library)
        : Panel(openMap), tools_(tools), library_(std::move(library)), list_(addListWidget("library")),
          add_(makeButton("keepInLibrary", "Add Selection…", [this] { addSelection(); })),
          remove_(makeButton("removeFromLibrary", "Remove", [this] { remove(); })) {
        column->setContentsMargins(8, 8, 8, 8);
        list_->setIconSize({24, 24});
        connect(list_, &QListWidget::itemClicked, this, [this] { activateRow(list_->currentRow()); });
        connect(list_, &QListWidget::itemActivated, this, [this] { activateRow(list_->currentRow()); });
        note_ = addNote("libraryNote");
        add_->setToolTip(
            literalTip("Keep the selected object or cells for any map, in " + toQt(library_.folder().string())));
        auto* buttons = new QHBoxLayout;
        buttons->addWidget(add_, 1);
        buttons->addWidget(remove_);
        column->addLayout(buttons);
        setNote(note_, stock[0].use);
    }

protected:
    void showEvent(QShowEvent*) override { reload(); }

private:
    void refresh(Change change) override {
        if (change != Change::Selection && change != Change::ToolSettings)
            return;
        add_->setEnabled(open.selectedCells() || open.toolSettings().stamp ||
                         !idsOf(open.selection().chosen, EntityKind::Surface).empty());
        remove_->setEnabled(list_->currentRow() >= stockCount);
    }

    void reload() {
        list_->clear();
        for (const Stock& each : stock)
            new QListWidgetItem(themedIcon(each.icon), each.name, list_);
        entries_ = library_.entries();
        for (const std::filesystem::path& entry : entries_)
            new QListWidgetItem(themedIcon(Library::isObject(entry) ? "box" : "stamp"), toQt(entry.stem().string()),
                                list_);
        list_->setCurrentRow(open.toolSettings().ownObject ? -1 : static_cast<int>(open.toolSettings().stockObject));
        refresh(Change::ToolSettings);
    }

    void activateRow(int row) {
        refresh(Change::ToolSettings);
        if (row < stockCount) {
            tools_.choose(objectTool);
            open.set(&ToolSettings::ownObject, nullptr);
            open.set(&ToolSettings::stockObject, static_cast<StockObject>(row));
            return setNote(note_, stock.at(row).use);
        }
        const std::filesystem::path& entry = entries_.at(row - stockCount);
        tools_.choose(Library::isObject(entry) ? objectTool : brushTool);
        setOutcome(note_, Library::activate(open, entry));
    }

    void addSelection() {
        const auto ids = idsOf(open.selection().chosen, EntityKind::Surface);
        const QString name = QInputDialog::getText(this, "Add to Library", "Name", QLineEdit::Normal,
                                                   ids.empty() ? "stamp" : toQt(ids.front()))
                                 .trimmed();
        if (name.isEmpty())
            return;
        setOutcome(note_, library_.saveSelection(open, name.toStdString()));
        reload();
    }

    void remove() {
        QFile file(entries_.at(list_->currentRow() - stockCount));
        const bool isGone = file.moveToTrash();
        setNote(note_,
                isGone ? "It is in the trash."
                       : file.fileName() + " could not be moved to the trash: " + file.errorString(),
                !isGone);
        reload();
    }

    ToolBox& tools_;
    Library library_;
    std::vector<std::filesystem::path> entries_; ///< The user's files, listed after the stock objects.
    QListWidget* list_;
    QLabel* note_;
    QPushButton* add_;
    QPushButton* remove_;
};

} // namespace

QWidget* makeLibraryPanel(OpenMap& open, ToolBox& tools, const Library& library) {
    return new LibraryPanel(open, tools, library);
}

} // namespace waywright::editor
