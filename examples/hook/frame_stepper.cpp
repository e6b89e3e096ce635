// A frame-stepper for a mock game. A hotkey thread adds steps to the policy slot, four trampolines read
// one number, and Lux takes each credit after its tick and says what a missing gate leaves running.

#include <atomic>
#include <thread>

#include "require.hpp"

namespace {

// The hotkey thread changes this at any moment.
std::atomic<int32_t> credits{LUX_SLOT_RUNNING};
static_assert(sizeof credits == sizeof(int32_t) && decltype(credits)::is_always_lock_free);
int32_t *const slot = reinterpret_cast<int32_t *>(&credits);

struct Game {
    uint32_t gates, master_clock = 0, frame = 0, round_timer = 0, animation = 0;
    Owned<LuxGovernor> governor{nullptr, lux_governor_free};
    // The slot as the tick began. A press that came between two trampolines would run half a frame.
    int32_t policy = LUX_SLOT_RUNNING;

    explicit Game(uint32_t installed) : gates(installed) {
        LuxGovernorSettings settings = lux_governor_default_settings();
        settings.gates = installed;
        LuxGovernor *made;
        require(lux_governor_new(&settings, &made, nullptr));
        governor.reset(made);
    }

    // In the real game, a `cmp dword ptr [policy], 0` and a `ret` at the function's entry.
    bool holds(uint32_t gate) const { return (gates & gate) && policy == 0; }

    LuxTickPlan tick() {
        LuxTickPlan plan;
        require(lux_governor_begin_tick(governor.get(), slot, &plan));
        policy = plan.holding ? 0 : LUX_SLOT_RUNNING;
        if (!holds(LUX_GATE_REPLAY_CLOCK)) ++master_clock;
        if (!holds(LUX_GATE_WORLD)) frame = master_clock;
        if (!holds(LUX_GATE_ACTOR)) ++round_timer;
        if (!holds(LUX_GATE_DILATION)) ++animation;
        require(lux_governor_end_tick(governor.get(), slot));
        return plan;
    }
};

// Ten presses from another thread, a wait, and one more: exactly eleven frames.
bool each_credit_is_one_frame() {
    Game game(LUX_GATE_ALL);
    require(lux_slot_freeze(slot));
    std::atomic<bool> pressing{true};
    std::thread hotkeys([&pressing] {
        for (int press = 0; press < 10; ++press) require(lux_slot_add_steps(slot, 1));
        pressing = false;
    });
    while (pressing || credits > 0) game.tick();
    hotkeys.join();

    for (int tick = 0; tick < 60; ++tick) game.tick();
    require(lux_slot_add_steps(slot, 1));
    for (int tick = 0; tick < 60; ++tick) game.tick();
    std::printf("11 presses: frame %u, round timer %u, animation %u\n",
                game.frame, game.round_timer, game.animation);
    return game.frame == 11 && game.round_timer == 11 && game.animation == 11;
}

// Without the replay-clock gate, a freeze comes back as a burst, and Lux sees it coming.
bool a_missing_gate_is_reported() {
    Game game(LUX_GATE_WORLD | LUX_GATE_ACTOR | LUX_GATE_DILATION);
    require(lux_slot_freeze(slot));
    LuxTickPlan frozen{};
    for (int tick = 0; tick < 60; ++tick) frozen = game.tick();
    require(lux_slot_resume(slot));
    const LuxTickPlan released = game.tick();
    std::printf("no replay-clock gate: a backlog of %u, then %u steps in one tick\n",
                frozen.backlog, released.steps);
    return frozen.backlog == 60 && released.steps == 61 && game.frame == 61;
}

} // namespace

int main() { return each_credit_is_one_frame() && a_missing_gate_is_reported() ? 0 : 1; }
