#pragma once

#include "document/open_map.h"
#include "edits/basics.h"

namespace waywright::editor {

/// The state of the mouse and the modifier keys. It is independent of Qt, so that any view or test can supply it.
struct Pointer {
    Vec2 at;             ///< In world coordinates.
    double pixel = 0.05; ///< The size of a screen pixel in world units. It scales the hit tolerances.
    bool secondary = false;
    bool shift = false;
    bool ctrl = false;
    bool alt = false;
    bool doubleClick = false; ///< The second press of a double click.
};

/// One press, drag and release, or a series of clicks. Destroying it unfinished cancels it and reverts its changes.
class Gesture {
public:
    enum class Next { Continue, Finish, Cancel };

    virtual ~Gesture() = default;

    /// Called at each move, press and release. A failure leaves the gesture as it was.
    virtual Result<> update(const Pointer& pointer) = 0;
    /// Completes the gesture. Enter calls this too.
    virtual void finish() = 0;

    /// Called when the button is released. A gesture of several clicks returns Continue.
    virtual Next release(const Pointer&) { return Next::Finish; }
    /// Called for each press after the first. During a drag, that is a press of another button.
    virtual Next press(const Pointer&) { return Next::Cancel; }
    /// Called for Backspace.
    virtual Next stepBack() { return Next::Cancel; }
    /// Draws what is not in the map yet, over the tool's own preview.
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

/// An EditGesture that calls a function at each pointer move.
class EditDrag : public EditGesture {
public:
    using Update = std::function<Result<>(Transaction&, const Pointer&)>;

    EditDrag(OpenMap& open, std::string name, Update onUpdate)
        : EditGesture(open.document(), std::move(name)), onUpdate_(std::move(onUpdate)) {}
    Result<> update(const Pointer& pointer) override { return onUpdate_(transaction, pointer); }

private:
    Update onUpdate_;
};

/// A gesture that recomputes its edit from the original map at each pointer move, and makes one undo step.
class PreviewedGesture : public Gesture {
public:
    PreviewedGesture(OpenMap& openMap, std::string name)
        : open(openMap), posedMap(openMap.posedMapWithHidden()), chosen_(openMap.selection().chosen),
          transaction_(openMap.document(), std::move(name)) {}

    /// Commits the edit, and selects the entities that it created, if any.
    void finish() override {
        transaction_.commit();
        open.select(made_.empty() ? chosen_ : made_);
    }

protected:
    Result<> show(Result<EditResult> edited) {
        if (!edited)
            return edited.error();
        Result<> shown = transaction_.show(std::move(edited->map));
        if (shown)
            made_ = std::move(edited->made);
        return shown;
    }
    Result<> show(Map map) { return show(Result(EditResult{std::move(map)})); }

    OpenMap& open;
    const draw::PosedMap posedMap; ///< The map as it was when the gesture began.

private:
    EntityRefs chosen_;
    EntityRefs made_;
    Transaction transaction_;
};

/// A PreviewedGesture whose edit is a function of the original map and the pointer.
class PreviewedDrag : public PreviewedGesture {
public:
    using Make = std::function<Result<EditResult>(const draw::PosedMap&, const Pointer&)>;

    PreviewedDrag(OpenMap& openMap, std::string name, Make make)
        : PreviewedGesture(openMap, std::move(name)), make_(std::move(make)) {}
    /// For an edit that the press alone decides. It is committed on release, so Esc can still cancel it.
    PreviewedDrag(OpenMap& openMap, std::string name, const Result<EditResult>& edited)
        : PreviewedDrag(openMap, std::move(name),
                        Make([edited](const draw::PosedMap&, const Pointer&) { return edited; })) {}
    Result<> update(const Pointer& pointer) override { return show(make_(posedMap, pointer)); }

private:
    Make make_;
};

/// Tools of one family share a panel.
enum class ToolFamily { Terrain, Probe, Crowd, Town, Library, Inspect };

/// Describes one tool. A tool has no state: that is in the tool settings and in the Gesture that a press begins.
struct Tool {
    std::string_view id; ///< Also the name of the tool's icon.
    std::string_view name;
    std::string_view key;
    std::string_view hint;
    ToolFamily family = ToolFamily::Terrain;
    /// Acts on a press, and returns the gesture that it begins, if any.
    std::unique_ptr<Gesture> (*press)(OpenMap& open, const Pointer& pointer) = nullptr;
    /// Draws what a press would act on. May be null.
    void (*preview)(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) = nullptr;
    /// Draws the tool's handles, wherever the pointer is. May be null.
    void (*handles)(draw::DrawList& list, const OpenMap& open, double pixel) = nullptr;
};

/// How near, in pixels, the pointer must be to grab a handle.
inline constexpr double grabPixels = 11;
/// A smaller distance for corners and motion keys, which may lie close together.
inline constexpr double cornerPixels = 0.7 * grabPixels;

extern const Tool selectTool, probeTool, inspectTool;
extern const Tool brushTool, eraserTool, lineTool, fillTool, rectangleTool, ellipseTool;
extern const Tool cellSelectTool, wandTool, raiseTool, smoothTool, levelTool;
extern const Tool polygonTool, boxTool, roadTool;
extern const Tool lotTool, portalTool, objectTool, routeTool, markerTool;
extern const Tool agentTool, scatterTool, patrolTool, spawnerTool, obstacleTool;

/// All the tools, grouped and ordered as on the tool bar.
extern const std::vector<std::vector<const Tool*>> toolGroups;

} // namespace waywright::editor
