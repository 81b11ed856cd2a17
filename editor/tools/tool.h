#pragma once

#include "document/open_map.h"
#include "edits/basics.h"

namespace waywright::editor {

/// The pointer, as any view or test can give it.
struct Pointer {
    Vec2 at;             ///< In the world.
    double pixel = 0.05; ///< The length of one, which sets how near counts as a hit.
    bool secondary = false;
    bool shift = false;
    bool ctrl = false;
    bool alt = false;
    bool doubleClick = false; ///< The second press of a double click.
};

/// One press, drag and release, or a run of clicks. Destroying it unfinished cancels it and puts everything back.
class Gesture {
public:
    enum class Next { GoOn, Finish, Cancel };

    virtual ~Gesture() = default;

    /// Called with each move, press and release. A failure leaves the gesture as it was.
    virtual Result<> update(const Pointer& pointer) = 0;
    /// Enter ends up here too.
    virtual void finish() = 0;

    /// A gesture of several clicks goes on after a release.
    virtual Next release(const Pointer&) { return Next::Finish; }
    /// A further press. In a drag it must be of another button.
    virtual Next press(const Pointer&) { return Next::Cancel; }
    /// Backspace.
    virtual Next stepBack() { return Next::Cancel; }
    /// Shows what is not in the map yet, over the tool's own preview.
    virtual void draw(draw::DrawList&, const Pointer&) const {}
};

/// A gesture that makes one undo step.
class EditGesture : public Gesture {
public:
    EditGesture(Document& document, std::string name) : transaction(document, std::move(name)) {}
    void finish() override { transaction.commit(); }

protected:
    Transaction transaction;
};

/// An edit that is made afresh from the map as it was, each time that the pointer moves.
class PreviewedGesture : public Gesture {
public:
    PreviewedGesture(OpenMap& openMap, std::string name)
        : open(openMap), posedMap(openMap.wholePosedMap()), chosen_(openMap.selection().chosen),
          transaction_(openMap.document(), std::move(name)) {}

    /// Selects what the edit made, if anything.
    void finish() override {
        transaction_.commit();
        open.select(made_.empty() ? chosen_ : made_);
    }

protected:
    Result<> show(Result<Edited> edited) {
        if (!edited)
            return edited.error();
        Result<> shown = transaction_.show(std::move(edited->map));
        if (shown)
            made_ = std::move(edited->made);
        return shown;
    }
    Result<> show(Map map) { return show(Result(Edited{std::move(map)})); }

    OpenMap& open;
    const draw::PosedMap posedMap; ///< Of the map as it was.

private:
    Refs chosen_;
    Refs made_;
    Transaction transaction_;
};

/// An edit that one press decides. It is kept on release, so Esc can still take it back.
class InstantEdit : public PreviewedGesture {
public:
    InstantEdit(OpenMap& openMap, std::string name, Result<Edited> edited)
        : PreviewedGesture(openMap, std::move(name)), edited_(std::move(edited)) {}
    InstantEdit(OpenMap& openMap, std::string name, Map map)
        : InstantEdit(openMap, std::move(name), Result(Edited{std::move(map)})) {}
    Result<> update(const Pointer&) override { return show(edited_); }

private:
    Result<Edited> edited_;
};

/// Tools of one family work with the same panel.
enum class ToolFamily { Terrain, Probe, Crowd, Town, Library, Inspect };

struct Tool {
    std::string_view id; ///< Also names its icon.
    std::string_view name;
    std::string_view key;
    std::string_view hint;
    ToolFamily family = ToolFamily::Terrain;
    /// Acts on a press, and returns the gesture that it begins, if any.
    std::unique_ptr<Gesture> (*press)(OpenMap& open, const Pointer& pointer) = nullptr;
    /// Shows what a press would act on. May be null.
    void (*preview)(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) = nullptr;
    /// Shows handles, wherever the pointer is. May be null.
    void (*handles)(draw::DrawList& list, const OpenMap& open, double pixel) = nullptr;
};

/// How near, in pixels, the pointer must be to grab a handle.
inline constexpr double grabPixels = 11;
/// The same for corners and keys, which may lie close together.
inline constexpr double cornerPixels = 0.7 * grabPixels;

extern const Tool selectTool, probeTool, inspectTool;
extern const Tool brushTool, eraserTool, lineTool, fillTool, rectangleTool, ellipseTool;
extern const Tool cellSelectTool, wandTool, raiseTool, smoothTool, levelTool;
extern const Tool polygonTool, boxTool, roadTool;
extern const Tool lotTool, portalTool, objectTool, routeTool, markerTool;
extern const Tool agentTool, scatterTool, patrolTool, spawnerTool, obstacleTool;

/// In the order of the tool bar, which keeps each group together.
extern const std::vector<std::vector<const Tool*>> toolGroups;

} // namespace waywright::editor
