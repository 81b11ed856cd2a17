#pragma once

#include "document/open_map.h"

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
    Box seen;                 ///< The part of the world in view, or empty if that is not known.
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

/// The panel that holds a tool's settings. The tool bar keeps each family together.
enum class ToolFamily { Terrain, Probe, Crowd, Town };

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
    /// Tools that name the same group may share one button of the tool bar.
    std::string_view group;
    /// Shows handles, wherever the pointer is. May be null.
    void (*handles)(draw::DrawList& list, const OpenMap& open, double pixel) = nullptr;
};

/// How near, in pixels, the pointer must be to grab a handle.
inline constexpr double grabPixels = 11;

extern const Tool brushTool;
extern const Tool eraserTool;
extern const Tool lineTool;
extern const Tool rectangleTool;
extern const Tool fillTool;
extern const Tool probeTool;
extern const Tool agentTool;
extern const Tool obstacleTool;

/// In the order of the tool bar.
extern const std::vector<const Tool*> allTools;

/// Deletes the selected agent, if there is one, as an undo step.
Result<> deleteSelectedAgent(OpenMap& open);

} // namespace waywright::editor
