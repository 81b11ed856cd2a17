#include "document/document.h"

#include <waywright/formats/files.h>
#include <waywright/formats/map_file.h>
#include <waywright/map/structure.h>

#include <atomic>
#include <cassert>
#include <stdexcept>
#include <utility>

namespace waywright::editor {
namespace {

constexpr std::string_view reloadStep = "Reload";

std::uint64_t newRevision() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

bool holdsWholeMap(const std::filesystem::path& file) {
    const FileFormat* format = formatOf(file);
    return format && format->lossless;
}

} // namespace

Document::Document(Map map, std::filesystem::path file) : map_(std::move(map)), file_(std::move(file)) {}

bool Document::canSaveInPlace() const {
    return holdsWholeMap(file_);
}

bool Document::canReload() const {
    const FileFormat* format = formatOf(file_);
    return format && format->read && (format->lossless || map_.sources.empty());
}

Result<> Document::reload(Map saved) {
    if (Result<> edited = edit(std::string(reloadStep), std::move(saved)); !edited)
        return edited;
    savedRevision_ = revision_;
    changed.notify(Change::History);
    return {};
}

void Document::markUnsaved() {
    savedRevision_ = newRevision();
    changed.notify(Change::History);
}

Result<> Document::saveAs(const std::filesystem::path& file, std::string_view text) {
    if (!holdsWholeMap(file))
        return Error{file.string(), {}, "only a .wwmap file holds all of a map; export to write another format"};
    if (const auto saved = WriteGuard().allow(file).write({file}, std::string(text)); !saved)
        return saved.error();
    file_ = file;
    savedRevision_ = revision_;
    changed.notify(Change::History);
    return {};
}

Result<> Document::edit(std::string name, Map changedMap) {
    if (editing_)
        return Error{{}, {}, "another edit is under way; finish it, or cancel it with Esc"};
    Transaction transaction(*this, std::move(name));
    Result<> shown = transaction.show(std::move(changedMap));
    transaction.commit();
    return shown;
}

Result<> Document::editMerged(const std::string& name, Map changedMap) {
    const bool continues = nextUndo() && *nextUndo() == name && redo_.empty() && modified();
    const auto before = revision_;
    Result<> edited = edit(name, std::move(changedMap));
    if (continues && revision_ != before) {
        undo_.pop_back();
        changed.notify(Change::History);
    }
    return edited;
}

std::vector<std::string> Document::stepNames() const {
    std::vector<std::string> names(undo_.size() + redo_.size());
    const auto next = std::ranges::transform(undo_, names.begin(), &Step::name).out;
    std::transform(redo_.rbegin(), redo_.rend(), next, std::mem_fn(&Step::name));
    return names;
}

std::vector<Map> Document::mapsSince(std::uint64_t revision) const {
    auto step = std::ranges::find(undo_, revision, &Step::revision);
    if (step == undo_.end() && revision != revision_)
        return {};
    std::vector<Map> maps;
    for (; step != undo_.end(); ++step) {
        if (step->name == reloadStep)
            return {};
        maps.push_back(step->map);
    }
    maps.push_back(map_);
    return maps;
}

void Document::jumpTo(std::size_t steps) {
    steps = std::min(steps, undo_.size() + redo_.size());
    if (editing_ || steps == undo_.size())
        return;
    while (undo_.size() > steps)
        moveStep(undo_, redo_);
    while (undo_.size() < steps)
        moveStep(redo_, undo_);
    changed.notify(Change::Map);
    changed.notify(Change::History);
}

void Document::moveStep(std::deque<Step>& from, std::deque<Step>& to) {
    to.push_back(std::move(from.back()));
    from.pop_back();
    std::swap(map_, to.back().map);
    std::swap(revision_, to.back().revision);
}

Transaction::Transaction(Document& document, std::string name)
    : document_(document), name_(std::move(name)), before_(document.map_) {
    if (std::exchange(document_.editing_, true))
        throw std::logic_error("an edit began inside another");
}

Transaction::~Transaction() {
    if (committed_)
        return;
    document_.editing_ = false;
    document_.map_ = std::move(before_);
    document_.changed.notify(Change::Map);
}

Result<> Transaction::show(Map changed) {
    assert(!committed_);
    if (changed == document_.map_)
        return {};
    if (Result<> valid = checkChange(document_.map_, changed); !valid)
        return valid;
    document_.map_ = std::move(changed);
    document_.changed.notify(Change::Map);
    return {};
}

void Transaction::commit() {
    assert(!committed_);
    committed_ = true;
    document_.editing_ = false;
    if (before_ == document_.map_)
        return;
    document_.undo_.push_back({name_, before_, std::exchange(document_.revision_, newRevision())});
    if (document_.undo_.size() > Document::maxUndoSteps)
        document_.undo_.pop_front();
    document_.redo_.clear();
    document_.changed.notify(Change::History);
}

} // namespace waywright::editor
