#pragma once

#include "document/signal.h"

#include <waywright/base/result.h>
#include <waywright/map/map.h>

#include <deque>
#include <filesystem>

namespace waywright::editor {

/// Says which part of an open map has changed.
enum class Change {
    Map,           ///< The map's content, also in the middle of a gesture.
    History,       ///< The undo steps, the file, or whether it is saved.
    Bake,          ///< A bake has begun or ended.
    View,          ///< The overlays, the storey or the time.
    ToolSettings,  ///< The tool settings, or whether a gesture is under way.
    Selection,     ///< What is selected, hidden, locked or edited inside.
    ProbeSettings, ///< The path probe's settings.
    ProbeResult,   ///< The path probe's paths.
    Problems,      ///< What the validators have found.
    Analysis,      ///< The heat map, the pinned paths or a traced search.
    Export,        ///< The polygons or the losses of an export.
    Run,           ///< The simulation or its settings.
};

/// A map with its file and its undo history. The map always passes checkStructure(). Each undo step is a whole Map,
/// which is cheap because copies share whatever they have not changed.
class Document {
public:
    static constexpr std::size_t maxUndoSteps = 1000;

    explicit Document(Map map, std::filesystem::path file = {});

    const Map& map() const { return map_; }
    /// The file that the map was read from or last saved to. It is empty for a new map.
    const std::filesystem::path& file() const { return file_; }
    bool modified() const { return revision_ != savedRevision_; }
    /// Whether the file's format is lossless.
    bool canSaveInPlace() const;
    /// Whether the file can be read again as it is. An imported file has to be imported again instead.
    bool canReload() const;
    /// Replaces the map with the file's present content as one undo step, and marks the document as saved.
    Result<> reload(Map saved);
    /// Records that the file no longer matches any state in the history.
    void markUnsaved();
    /// Refuses a lossy format. `text` is mapText() of the map, which the caller may compute on another thread.
    Result<> saveAs(const std::filesystem::path& file, std::string_view text);

    /// Replaces the map as one undo step. Fails if the map's structure is invalid or a Transaction is open.
    Result<> edit(std::string name, Map changedMap);
    /// Like edit(), but consecutive edits with the same name, such as the moves of a slider, merge into one undo step.
    Result<> editMerged(const std::string& name, Map changedMap);

    /// The name of the step that undo() would take back, or null.
    const std::string* nextUndo() const { return undo_.empty() || editing_ ? nullptr : &undo_.back().name; }
    const std::string* nextRedo() const { return redo_.empty() || editing_ ? nullptr : &redo_.back().name; }
    void undo() { jumpTo(std::max<std::size_t>(stepsDone(), 1) - 1); }
    void redo() { jumpTo(stepsDone() + 1); }
    std::size_t stepsDone() const { return undo_.size(); }
    /// The names of all steps in order: those in effect, then those that were undone.
    std::vector<std::string> stepNames() const;
    /// Undoes or redoes until this many steps are in effect.
    void jumpTo(std::size_t steps);
    /// Identifies the present state. It is 0 before the first edit, and otherwise unique across all documents.
    std::uint64_t revision() const { return revision_; }
    /// Returns the map at `revision` and after each later step. The result is empty if that revision was undone or has
    /// left the history, or if the file has been reloaded since.
    std::vector<Map> mapsSince(std::uint64_t revision) const;
    /// Whether a Transaction is open.
    bool editing() const { return editing_; }

    Signal<Change> changed;

private:
    friend class Transaction;

    struct Step {
        std::string name;
        Map map;
        std::uint64_t revision = 0;
    };

    void moveStep(std::deque<Step>& from, std::deque<Step>& to);

    Map map_;
    std::filesystem::path file_;
    std::deque<Step> undo_;
    std::deque<Step> redo_;
    std::uint64_t revision_ = 0;
    std::uint64_t savedRevision_ = 0;
    bool editing_ = false;
};

/// An edit in progress. Each intermediate state is visible at once, and commit() turns them into one undo step.
/// Destroying it uncommitted rolls the map back. A document can have only one open transaction.
class Transaction {
public:
    Transaction(Document& document, std::string name);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    const Map& before() const { return before_; }
    const Map& current() const { return document_.map_; }
    /// Makes `changed` the document's map. Fails, and changes nothing, if its structure is invalid.
    Result<> show(Map changed);
    void commit();

private:
    Document& document_;
    std::string name_;
    Map before_;
    bool committed_ = false;
};

} // namespace waywright::editor
