#pragma once

#include "document/document.h"
#include "document/worker.h"
#include "shell/side_file.h"

#include <QTimer>

namespace waywright::editor {

/// Keeps a document's unsaved work in a side file, for as long as there is some and the document is open.
class Autosave {
public:
    /// `onOutcome` hears how each write went.
    Autosave(Document& document, const Dispatcher& dispatcher, std::shared_ptr<SideFile> file,
             std::function<void(const Result<>&)> onOutcome);
    ~Autosave();

private:
    void follow();
    void write();

    Document& document_;
    std::shared_ptr<SideFile> file_;
    std::function<void(const Result<>&)> onOutcome_;
    Map finished_; ///< Without the gesture under way.
    QTimer delay_;
    std::optional<Worker> worker_;
    Subscription onChange_;
};

} // namespace waywright::editor
