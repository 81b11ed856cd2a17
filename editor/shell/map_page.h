#pragma once

#include "canvas/canvas.h"
#include "debugger/debugger.h"
#include "scene3d/scene_view.h"
#include "shell/autosave.h"
#include "shell/disk_notice.h"
#include "tools/library.h"

#include <QElapsedTimer>
#include <QTimer>

class QSplitter;

namespace waywright::editor {

enum class ViewMode { Only2D, Split, Only3D };

/// One open map with its tools, its views and its panels.
class MapPage : public QWidget {
public:
    /// `untitled` is its title while the document has no file.
    MapPage(Document document, QString untitled, Dispatcher dispatcher, Library library,
            std::shared_ptr<RecoveryFile> recoveryFile, RunCommand runCommand);
    ~MapPage() override;

    OpenMap& open() { return open_; }
    ToolBox& tools() { return tools_; }
    Canvas& canvas() { return *canvas_; }
    SceneView& scene() { return *scene_; }
    DiskNotice& disk() { return *disk_; }
    const Library& library() const { return library_; }
    /// Returns a panel by its index in panelKinds().
    QWidget& panel(std::size_t index) { return *panels_[index]; }
    QString title() const;

    ViewMode viewMode() const { return viewMode_; }
    void setViewMode(ViewMode viewMode);
    Debugger& debugger() { return *debugger_; }
    void toggleDebugger() { debugger_->setVisible(debugger_->isHidden()); }
    /// Brings a part of the world into each view.
    void reveal(const Box& box);
    /// Gives the keyboard focus back to the visible view.
    void takeFocus();

private:
    void updateTicker();

    QString untitled_;
    Dispatcher dispatcher_;
    Library library_;
    OpenMap open_;
    ToolBox tools_;
    Canvas* canvas_;
    SceneView* scene_;
    QSplitter* splitter_;
    Debugger* debugger_;
    DiskNotice* disk_;
    Autosave autosave_;
    ViewMode viewMode_ = ViewMode::Only2D;
    std::vector<std::unique_ptr<QWidget>> panels_;
    QTimer ticker_;
    QElapsedTimer sinceTick_;
    Subscription onChange_;
    Subscription onTool_;
    Subscription onStop_;
};

} // namespace waywright::editor
