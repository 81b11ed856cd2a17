#include "canvas/canvas.h"
#include "edits/agents.h"
#include "measure.h"
#include "suites.h"
#include "tools/selection_commands.h"

#include <QApplication>
#include <QMouseEvent>

#include <thread>

namespace waywright::bench {
namespace {

using namespace editor;

constexpr int framesInStroke = 90;
constexpr double framePeriod = 1.0 / 60;

/// A canvas as large as in a window of 1920 by 1080, with every overlay on.
class CanvasBench {
public:
    explicit CanvasBench(Map map) : open_(Document(std::move(map)), dispatcher_) {
        open_.set(&ViewOptions::overlays,
                  {.grid = true, .triangles = true, .levels = true, .graph = true, .density = true});
        open_.set(&ToolSettings::brushSize, 3);
        canvas_.resize(1500, 900);
        canvas_.show();
    }

    void play() { open_.playback().setPlaying(isPlaying_ = true); }

    /// Drags around a circle and returns each frame's milliseconds, for the mouse event, the workers' results and the
    /// repaint. The workers keep running, as they do for a user. A `scale` of 0 fits the map.
    std::vector<double> drag(Qt::MouseButton button, double scale) {
        scale > 0 ? canvas_.lookAt(open_.posedMap().bounds().centre(), scale) : canvas_.fit();
        while (open_.busy() || canvas_.busy())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        std::vector<double> frames;
        for (int frame = 0; frame <= framesInStroke; ++frame) {
            const Stopwatch stopwatch;
            const double angle = 6.0 * frame / framesInStroke;
            const QPointF at = QPointF(750, 450) + QPointF(std::cos(angle), std::sin(angle)) * 300;
            const QEvent::Type type = frame == 0               ? QEvent::MouseButtonPress
                                      : frame < framesInStroke ? QEvent::MouseMove
                                                               : QEvent::MouseButtonRelease;
            QMouseEvent event(type, at, at, type == QEvent::MouseMove ? Qt::NoButton : button, button, {});
            QCoreApplication::sendEvent(&canvas_, &event);
            open_.playback().tick(framePeriod);
            QCoreApplication::processEvents();
            frames.push_back(stopwatch.seconds() * 1000);
            std::this_thread::sleep_for(std::chrono::duration<double>(framePeriod - stopwatch.seconds()));
        }
        if (open_.playback().playing() != isPlaying_)
            throw std::runtime_error("the crowd has stopped: " + open_.playback().error());
        open_.document().undo();
        return frames;
    }

    /// Prints how long each of the heaviest edits holds up the window.
    void timeCommands() {
        const int side = open_.map().world().cells.width();
        const Vec2 ground = scatterAgents(open_.posedMap(), open_.posedMap().bounds(), 0, 1).map.agents.back().start.at;
        const auto use = [&](const Tool& tool, Vec2 from, Vec2 to) {
            tools_.choose(tool);
            tools_.press({from});
            tools_.release({to});
        };
        const std::vector<std::pair<std::string, Task>> commands{
            {"Wand", [&] { use(wandTool, ground, ground); }},
            {"Select all", [&] { selectAll(open_, false); }},
            {"Copy", [&] { copySelection(open_); }},
            {"Rotate", [&] { (void)reorient(open_, Reorientation::RotateRight, false); }},
            {"Undo",
             [&] {
                 open_.document().undo();
                 stepOut(open_);
             }},
            {"Fill", [&] { use(fillTool, ground, ground); }},
            {"Ellipse", [&] { use(ellipseTool, {}, open_.posedMap().bounds().max); }},
            {"Raise", [&] { use(raiseTool, ground, ground); }},
            {"Resize", [&] {
                 (void)resizeWorld(open_, "Resize", {1, 1, side, side});
             }}};
        std::vector<std::string> names;
        std::vector<std::string> row;
        for (const auto& [name, command] : commands) {
            const Stopwatch stopwatch;
            command();
            canvas_.repaint();
            names.push_back(name);
            row.push_back(rounded(stopwatch.seconds() * 1000));
        }
        printHead("Edits of all of a map " + std::to_string(side) + " cells wide, with a repaint, ms", names);
        printRow(row);
    }

private:
    bool isPlaying_ = false;
    QObject inbox_;
    Dispatcher dispatcher_{
        [this](Task task) { QMetaObject::invokeMethod(&inbox_, std::move(task), Qt::QueuedConnection); },
        [](const std::string& what) { throw std::runtime_error(what); }};
    OpenMap open_;
    ToolBox tools_{open_};
    Canvas canvas_{open_, tools_, dispatcher_};
};

Map withAgents(const Map& map, std::size_t count) {
    const Box all = map.world().gridBounds();
    const EditResult scattered = scatterAgents(draw::PosedMap(map, 0, 0), all, 0, count);
    return assignGoals(draw::PosedMap(scattered.map, 0, 0), scattered.made, all);
}

Map repeatedTo(const Map& map, int side) {
    Map large = map;
    const auto& tile = map.world().cells;
    auto& cells = large.surfaces.edit(0).cells = {side, side};
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            cells.set({x, y}, tile.at({x % tile.width(), y % tile.height()}));
    return large;
}

void runEditor(const std::vector<BenchMap>& maps) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    int count = 1;
    std::string name = "waywright-bench";
    std::array<char*, 2> words{name.data(), nullptr};
    const QApplication application(count, words.data());
    const BenchMap& largest =
        *std::ranges::max_element(maps, {}, [](const BenchMap& each) { return each.map.world().cells.width(); });

    printHead("A frame on " + largest.name + ", ms: median / 95th percentile / worst",
              {"Map", "Drag", "Whole map", "3 px a cell", "12 px a cell", "48 px a cell"});
    const auto measure = [](const std::string& title, const Map& map, bool running) {
        CanvasBench bench(map);
        if (running)
            bench.play();
        for (const Qt::MouseButton button : {Qt::MiddleButton, Qt::LeftButton}) {
            std::vector<std::string> row{title, button == Qt::LeftButton ? "paint" : "pan"};
            for (const double scale : {0, 3, 12, 48}) {
                const std::vector<double> frames = bench.drag(button, scale);
                row.push_back(fixed(quantileOf(frames, 0.5), 1) + " / " + fixed(quantileOf(frames, 0.95), 1) + " / " +
                              fixed(quantileOf(frames, 1), 0));
            }
            printRow(row);
        }
    };
    const Map crowded = withAgents(largest.map, 10000);
    measure("as it is", largest.map, false);
    measure("10,000 agents", crowded, false);
    measure("10,000 walking", crowded, true);
    const Map huge = repeatedTo(largest.map, 4096);
    measure("repeated to 4096", huge, false);
    CanvasBench(huge).timeCommands();
}

const Suite editorSuite("editor", "repaints while panning and painting, on the largest map", runEditor);

} // namespace
} // namespace waywright::bench
