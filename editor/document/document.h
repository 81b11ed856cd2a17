#pragma once

#include "document/signal.h"

#include <waywright/base/result.h>
#include <waywright/map/map.h>

#include <deque>
#include <filesystem>

namespace waywright::editor {

/// What has changed about an open map.
enum class Change {
    Map,       ///< Its content, also in the middle of a gesture.
    History,   ///< The undo steps, the file, or whether it is saved.
    Bake,      ///< A bake has begun or ended.
    View,      ///< Overlays, storey or time.
    Choice,    ///< What the tools work with.
    Selection, ///< What is selected, hidden, locked or edited inside.
    Question,  ///< The probe's settings.
    Answer,    ///< The probe's paths.
    Problems,  ///< What the validators have found.
    Study,     ///< A map of the ground, the pinned paths or a traced search.
    Export,    ///< The polygons or the losses of an export.
    Run,       ///< The simulation or its settings.
};

/// A map with its file and its undo history. It always passes checkStructure().
class Document {
public:
    static constexpr std::size_t maxUndoSteps = 1000;

    explicit Document(Map map, std::filesystem::path file = {});

    const Map& map() const { return map_; }
    /// The file that it was read from or last saved to. Empty for a new map.
    const std::filesystem::path& file() const { return file_; }
    bool modified() const { return revision_ != savedRevision_; }
    /// Whether its file is in a format that holds all of a map.
    bool canSaveInPlace() const;
    /// Whether its file can be read again without choices. One that was imported is imported again.
    bool canReload() const;
    /// Takes the map that its file holds now, as one undo step.
    Result<> reload(Map saved);
    /// No state of the history is on disk any more.
    void markUnsaved();
    /// Refuses a format that would lose part of the map. `text` is the map's mapText(), which another thread may make.
    Result<> saveAs(const std::filesystem::path& file, std::string_view text);

    /// Swaps in another state of the map as one undo step. Refused while another edit is under way.
    Result<> edit(std::string name, Map changedMap);
    /// As edit(), but one undo step takes back a series with the same name, such as the notches of a slider.
    Result<> adjust(const std::string& name, Map changedMap);

    /// The name of the step that undo() would take back, or null.
    const std::string* nextUndo() const { return undo_.empty() || editing_ ? nullptr : &undo_.back().name; }
    const std::string* nextRedo() const { return redo_.empty() || editing_ ? nullptr : &redo_.back().name; }
    void undo() { jumpTo(std::max<std::size_t>(stepsDone(), 1) - 1); }
    void redo() { jumpTo(stepsDone() + 1); }
    std::size_t stepsDone() const { return undo_.size(); }
    /// Of the steps that are in effect, and then of those that were undone.
    std::vector<std::string> stepNames() const;
    /// Undoes or redoes until this many steps are in effect.
    void jumpTo(std::size_t steps);
    /// Names the present state. No other state of this or another document has it, once this one has been edited.
    std::uint64_t revision() const { return revision_; }
    /// The map at that revision and after each step since. Empty if that step is not in effect, or is no longer kept,
    /// or the map has been reloaded since.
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

    void travel(std::deque<Step>& from, std::deque<Step>& to);

    Map map_;
    std::filesystem::path file_;
    std::deque<Step> undo_;
    std::deque<Step> redo_;
    std::uint64_t revision_ = 0;
    std::uint64_t savedRevision_ = 0;
    bool editing_ = false;
};

/// An edit under way. Each state shows at once; commit() makes them one undo step, and without it they are taken back.
/// A document has one at a time.
class Transaction {
public:
    Transaction(Document& document, std::string name);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    const Map& before() const { return before_; }
    const Map& current() const { return document_.map_; }
    /// Refuses a map that is broken in structure, and then changes nothing.
    Result<> show(Map changed);
    void commit();

private:
    Document& document_;
    std::string name_;
    Map before_;
    bool committed_ = false;
};

} // namespace waywright::editor
