#pragma once

#include "document/worker.h"

#include <waywright/draw/agents.h>

#include <filesystem>

namespace waywright::editor {

/// Runs the map's agents off the owner's thread. The map has the settings, and edits to it carry over into a run that
/// is under way.
class Playback {
public:
    /// What a run is made from, and what its frames should hold.
    struct Inputs {
        World world;
        std::string focus;
        bool withDensity = false;
    };

    Playback(Dispatcher dispatcher, Task onChange) : onChange_(std::move(onChange)), worker_(std::move(dispatcher)) {}

    void setInputs(Inputs inputs);
    /// Holds back a run that has not started until the next setInputs(), so that it starts on the map as it is now.
    void expectInputs();
    /// The portals that are closed to everyone in runs. The map does not keep them.
    const std::vector<std::string>& locked() const { return locked_; }
    void toggleLock(const std::string& portal);
    /// Writes the journeys so far, as .csv or .json.
    void saveStatistics(std::filesystem::path file, std::function<void(Result<>)> onDone);

    void setPlaying(bool playing);
    /// Pauses, and runs to the end of a step.
    void step();
    void reset();
    /// Ends the run, and stops waiting for a crowd that is still being planned.
    void abandon();
    /// Tells a playing run how much wall time has passed.
    void tick(double seconds);

    bool playing() const { return playing_; }
    /// Whether the agents have left the places that the map gives them.
    bool started() const { return started_; }
    const Worker& worker() const { return worker_; }
    bool busy() const { return worker_.busy(); }
    /// Null while there is nothing to show.
    const draw::CrowdFrame* frame() const { return frame_.get(); }
    const std::shared_ptr<const draw::CrowdFrame>& sharedFrame() const { return frame_; }
    /// Null until the run has started.
    const draw::CrowdFrame* runningFrame() const { return started_ ? frame() : nullptr; }
    /// Why the agents cannot run, or why one was left out. Empty if all is well.
    const std::string& error() const { return error_; }

    double speed = 2; ///< Simulated seconds for each second of wall time.

private:
    struct Order {
        bool restart = false;
        int steps = 0;
        double seconds = 0;
        struct {
            std::filesystem::path file;
            std::function<void(Result<>)> onDone;
        } statistics;
    };

    struct Outcome {
        std::shared_ptr<const draw::CrowdFrame> frame;
        std::string error;
        bool finished = false;
    };

    Order& order();
    void send();
    Result<> carryOut(const Order& order, const World& world, const std::vector<std::string>& locked);
    void receive(Outcome outcome);

    Task onChange_;
    std::optional<Inputs> inputs_;
    std::vector<std::string> locked_;
    std::pair<SolverKind, std::uint64_t> kindOfRun_;
    std::optional<Order> pending_;
    bool playing_ = false;
    bool started_ = false;
    std::shared_ptr<const draw::CrowdFrame> frame_;
    std::string error_;
    // The worker's alone.
    std::optional<Crowd> crowd_;
    std::optional<World> followed_;
    std::string refusal_;
    Worker worker_;
};

} // namespace waywright::editor
