#include "shell/write_permission.h"

#include "panels/panel.h"
#include "shell/dialogs.h"
#include "shell/main_window.h"

#include <QtWidgets>

namespace waywright::editor {

WriteGuard guardFor(const MainWindow& window) {
    WriteGuard guard;
    for (MapPage* page : window.pages())
        guard.spare(page->open().document().file()).spare(page->open().map());
    return guard;
}

Permission askToWrite(MainWindow& window, WriteGuard& guard, const Outputs& outputs, bool maySkip) {
    const std::vector<Objection> objections = guard.objections(outputs);
    if (objections.empty())
        return Permission::Given;
    const bool replaces = std::ranges::any_of(
        objections, [](const Objection& objection) { return QFileInfo::exists(fromPath(objection.file)); });
    QString text = QString(replaces ? "Replace" : "Write") + (objections.size() > 1 ? " these files?" : " this file?");
    for (const Objection& objection : objections) {
        const QString reason = toQt(objection.reason);
        text += "\n\n" + fromPath(objection.file) + "\n" + reason.left(1).toUpper() + reason.mid(1) + ".";
    }
    QMessageBox box(QMessageBox::Warning, "Waywright", {}, QMessageBox::Yes | QMessageBox::Cancel, &window);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    box.button(QMessageBox::Yes)->setText(replaces ? "&Replace" : "&Write");
    if (maySkip) {
        box.addButton(QMessageBox::No)->setText("&Skip");
        box.button(QMessageBox::Cancel)->setText("Export &Nothing");
    }
    box.setDefaultButton(maySkip ? QMessageBox::No : QMessageBox::Cancel);
    const int answer = box.exec();
    if (answer != QMessageBox::Yes)
        return answer == QMessageBox::No ? Permission::Skip : Permission::Cancel;
    for (const Objection& objection : objections)
        guard.allow(objection.file);
    return Permission::Given;
}

} // namespace waywright::editor
