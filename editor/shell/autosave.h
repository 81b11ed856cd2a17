#pragma once

#include "document/document.h"
#include "document/worker.h"
#include "shell/recovery_file.h"

#include <QTimer>

namespace waywright::editor {

/// Writes a document's unsaved work to a recovery file, and removes that file when the document is saved or closed.
class Autosave {
public:
    /// `onOutcome` receives the result of each write.
    Autosave(Document& document, const Dispatcher& dispatcher, std::shared_ptr<RecoveryFile> file,
             std::function<void(const Result<>&)> onOutcome);
    ~Autosave();

private:
    void follow();
    void write();

    Document& document_;
    std::shared_ptr<RecoveryFile> file_;
    std::function<void(const Result<>&)> onOutcome_;
    Map finished_; ///< The map without any gesture in progress.
    QTimer delay_;
    std::optional<Worker> worker_;
    Subscription onChange_;
};

} // namespace waywright::editor
