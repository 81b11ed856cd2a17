#pragma once

#include "document/worker.h"

#include <waywright/draw/agents.h>

namespace waywright::editor {

/// Runs the map's agents off the owner's thread. Edits to the map carry over into a run that is under way.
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
    const CrowdSettings& settings() const { return settings_; }
    void setSettings(const CrowdSettings& settings);

    void setPlaying(bool playing);
    /// Pauses, and runs to the end of a step.
    void step();
    void reset();
    /// Tells a playing run how much wall time has passed.
    void tick(double seconds);

    bool playing() const { return playing_; }
    /// Whether the agents have left the places that the map gives them.
    bool started() const { return started_; }
    bool busy() const { return worker_.busy(); }
    /// Null while there is nothing to show.
    const draw::CrowdFrame* frame() const { return frame_.get(); }
    /// Why the agents cannot run, or empty.
    const std::string& error() const { return error_; }

    double speed = 2; ///< Simulated seconds for each second of wall time.

private:
    struct Order {
        bool restart = false;
        int steps = 0;
        double seconds = 0;
    };

    void send();
    Result<> carryOut(const Order& order, const World& world, const CrowdSettings& settings);
    void receive(std::shared_ptr<const draw::CrowdFrame> frame, std::string error, bool finished);

    Task onChange_;
    std::optional<Inputs> inputs_;
    CrowdSettings settings_;
    std::optional<Order> pending_;
    bool playing_ = false;
    bool started_ = false;
    std::shared_ptr<const draw::CrowdFrame> frame_;
    std::string error_;
    std::optional<Crowd> crowd_; ///< The worker's alone.
    Worker worker_;
};

} // namespace waywright::editor
