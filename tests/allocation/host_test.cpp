#include "counting_new.h"
#include "runtime/packed.h"
#include "support/small_town.h"
#include "support/thread_count.h"

#include <waywright/nav/planner.h>
#include <waywright/runtime/game_world.h>
#include <waywright/waywright.h>

#include <gmock/gmock.h>
#include <malloc.h>

#include <atomic>

namespace waywright {
namespace {

using testing::HasSubstr;

/// A game's allocator that never uses malloc, and marks the blocks that are out.
class Arena {
public:
    ww_allocator hooks() {
        return {this, [](void* self, std::size_t size) { return static_cast<Arena*>(self)->take(size); },
                [](void* self, void* memory) { static_cast<Arena*>(self)->giveBack(memory); }};
    }

    std::atomic<std::size_t> taken = 0;
    std::atomic<std::size_t> held = 0;
    std::atomic<std::size_t> strays = 0; ///< Blocks that were not its own, or that came back twice.

private:
    struct alignas(std::max_align_t) Unit {
        Arena* owner;
    };
    static constexpr std::size_t units = std::size_t{1} << 23U;

    void* take(std::size_t size) {
        const std::size_t count = 2 + size / sizeof(Unit);
        const std::size_t first = used_.fetch_add(count);
        if (first + count > units)
            return nullptr;
        ++taken;
        ++held;
        memory_[first].owner = this;
        return &memory_[first + 1];
    }
    void giveBack(void* memory) {
        --held;
        strays += std::exchange(static_cast<Unit*>(memory)[-1].owner, nullptr) == this ? 0 : 1;
    }

    std::unique_ptr<Unit[]> memory_ = std::make_unique_for_overwrite<Unit[]>(units); // NOLINT(modernize-avoid-c-arrays)
    std::atomic<std::size_t> used_ = 0;
};

class Host : public testing::Test {
protected:
    void TearDown() override { EXPECT_TRUE(ww_set_allocator(nullptr)) << ww_last_error(); }

    ww_world* load() const { return ww_world_from_bytes(bytes.data(), bytes.size()); }

    /// Uses each part of the library, and calls `meanwhile` while it holds the most.
    template <class Meanwhile>
    void play(int threads, Meanwhile meanwhile) const {
        ww_world* const world = load();
        ww_navigator* const navigator = ww_navigator_new();
        ww_planner* const planner = ww_planner_new(world, threads);
        const ww_path* path = nullptr;
        EXPECT_EQ(ww_path_status(ww_find_path(navigator, world, &query)), WW_PATH_FOUND);
        EXPECT_TRUE(ww_begin_path(navigator, world, &query) && ww_continue_path(navigator, 2, &path) && !path);
        for (const std::uint64_t ticket = ww_planner_submit(planner, &query, 0); !path;)
            ASSERT_TRUE(ww_planner_update(planner, 5) && ww_planner_poll(planner, ticket, &path, nullptr));
        EXPECT_FALSE(ww_world_set_locks(world, "a door with a long name that is not there", nullptr, 0));
        std::array<ww_crowd*, 3> crowds{};
        for (const int solver : {WW_SOLVER_PAPER, WW_SOLVER_GRID, WW_SOLVER_MESH}) {
            ww_crowd* const crowd = crowds[solver] = ww_crowd_new(world, solver);
            EXPECT_TRUE(ww_crowd_add_agent(crowd, "walker", "", &query.from, &query.to)) << ww_last_error();
            EXPECT_TRUE(ww_crowd_advance(crowd, 3));
        }
        meanwhile();
        std::ranges::for_each(crowds, ww_crowd_free);
        ww_planner_free(planner);
        ww_navigator_free(navigator);
        ww_world_free(world);
    }

    const std::string bytes = packed(smallTown());
    const ww_query query{.size = sizeof query, .from = {.at = {2, 5}}, .to = {.at = {16, 5}}};
};

TEST_F(Host, EveryByteOfTheCLibraryComesFromTheGamesAllocatorAndGoesBack) {
    Arena arena;
    const ww_allocator hooks = arena.hooks();
    ASSERT_TRUE(ww_set_allocator(&hooks)) << ww_last_error();
    const std::size_t calls = allocationsSoFar();
    const std::size_t fromMalloc = mallinfo2().uordblks;
    play(0, [&] {
        EXPECT_GT(arena.held, 100U);
        EXPECT_EQ(mallinfo2().uordblks, fromMalloc);
    });
    EXPECT_EQ(allocationsSoFar(), calls);
    play(2, [] {});
    ww_world_free(ww_world_load(WAYWRIGHT_SOURCE_DIR "/tests/runtime/samples/version-3.wwnav"));
    EXPECT_FALSE(ww_world_load("a file that is not there.wwnav"));
    EXPECT_EQ(arena.held, 0U);
    EXPECT_EQ(arena.strays, 0U);

    const std::size_t taken = arena.taken;
    const std::string ours(1000, 'x');
    EXPECT_EQ(arena.taken, taken);
}

TEST_F(Host, TheAllocatorCannotChangeUnderALiveObject) {
    Arena arena;
    ww_allocator hooks = arena.hooks();
    ww_navigator* const navigator = ww_navigator_new();
    EXPECT_FALSE(ww_set_allocator(&hooks));
    EXPECT_THAT(ww_last_error(), HasSubstr("none of the library's objects"));
    ww_navigator_free(navigator);
    hooks.release = nullptr;
    EXPECT_FALSE(ww_set_allocator(&hooks));
    EXPECT_THAT(ww_last_error(), HasSubstr("both"));
    ww_navigator_free(ww_navigator_new());
    EXPECT_EQ(arena.taken, 0U);
}

TEST_F(Host, AnAllocatorThatRunsOutEndsTheProgramWithAMessage) {
    const ww_allocator empty{nullptr, [](void*, std::size_t) -> void* { return nullptr; }, [](void*, void*) {}};
    EXPECT_DEATH((ww_set_allocator(&empty), load()), "out of memory");
}

TEST_F(Host, TheStaticLibrariesUseTheGamesOperatorNewAndKeepNothing) {
    const std::size_t calls = allocationsSoFar();
    const std::ptrdiff_t held = blocksHeld();
    {
        const Result<GameWorld> level = GameWorld::fromBytes(bytes);
        Planner planner(level->snapshot(), {.threads = 0});
        planner.submit({.from = Place::inWorld({2, 5}), .to = Place::inWorld({16, 5})});
        planner.update(2);
        EXPECT_GT(blocksHeld(), held + 100);
    }
    EXPECT_GT(allocationsSoFar(), calls);
    EXPECT_EQ(blocksHeld(), held);
}

TEST_F(Host, ASlicedSearchInCGivesTheWholePath) {
    ww_world* const world = load();
    ww_navigator* const navigator = ww_navigator_new();
    const ww_path* path = nullptr;
    EXPECT_FALSE(ww_continue_path(navigator, 1, &path));
    EXPECT_THAT(ww_last_error(), HasSubstr("no search"));
    const double length = ww_path_length(ww_find_path(navigator, world, &query));
    ASSERT_TRUE(ww_begin_path(navigator, world, &query));
    ww_cancel_path(navigator);
    EXPECT_FALSE(ww_continue_path(navigator, 1, &path));
    ASSERT_TRUE(ww_begin_path(navigator, world, &query));
    ww_world_free(world);
    int slices = 0;
    for (; !path; ++slices)
        ASSERT_TRUE(ww_continue_path(navigator, 1, &path));
    EXPECT_GT(slices, 2);
    EXPECT_EQ(ww_path_length(path), length);
    ww_navigator_free(navigator);
}

TEST_F(Host, APlannerInCRunsOnTheGamesJobsOrOnNoThread) {
    using Held = std::vector<std::pair<void (*)(void*), void*>>;
    Held held;
    ww_job_system jobs{.user = &held, .run_in_background = [](void* user, void (*job)(void*), void* argument) {
                           static_cast<Held*>(user)->emplace_back(job, argument);
                           return 1;
                       }};
    ww_world* const world = load();
    EXPECT_FALSE(ww_planner_new_with_jobs(world, &jobs, 1));
    EXPECT_THAT(ww_last_error(), HasSubstr("workers"));
    jobs.workers = 4;
    const auto threads = threadCount();
    ww_planner* const onJobs = ww_planner_new_with_jobs(world, &jobs, 1);
    ww_planner* const alone = ww_planner_new(world, 0);
    const auto isDelivered = [](ww_planner* planner, std::uint64_t ticket) {
        const ww_path* path = nullptr;
        return ww_planner_update(planner, 10'000) && ww_planner_poll(planner, ticket, &path, nullptr) && path;
    };
    EXPECT_TRUE(isDelivered(alone, ww_planner_submit(alone, &query, 0)));
    const std::uint64_t ticket = ww_planner_submit(onJobs, &query, 0);
    EXPECT_FALSE(isDelivered(onJobs, ticket));
    EXPECT_LE(threadCount(), threads);
    ASSERT_EQ(held.size(), 1U);
    held[0].first(held[0].second);
    EXPECT_TRUE(isDelivered(onJobs, ticket));

    // A job may start after its planner is gone.
    ww_planner_submit(onJobs, &query, 0);
    ww_planner_free(onJobs);
    ww_planner_free(alone);
    ww_world_free(world);
    ASSERT_EQ(held.size(), 2U);
    held[1].first(held[1].second);
}

} // namespace
} // namespace waywright
