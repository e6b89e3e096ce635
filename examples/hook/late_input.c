// Drives a battle with no scenario. P2's slash reaches this peer four frames late, and the emulator
// rolls back to it.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "lux.h"

enum { PRESSED_ON = 10, TICKS = 30 };

static LuxError error;

static void require(LuxStatus status) {
    if (status != LUX_STATUS_OK) {
        fprintf(stderr, "%s\n%s\n", lux_status_message(status), error.message);
        exit(1);
    }
}

static void print_event(const LuxEmulator *emulator, uint32_t index) {
    LuxEvent event;
    LuxField field;
    require(lux_emulator_event(emulator, index, &event));
    printf("  tick %" PRIu32 ": %s", event.tick, event.name);
    for (uint32_t at = 0; lux_emulator_event_field(emulator, index, at, &field) == LUX_STATUS_OK; ++at) {
        if (field.kind == LUX_FIELD_KIND_TEXT) printf(" %s=%s", field.name, field.text);
        if (field.kind == LUX_FIELD_KIND_NUMBER) printf(" %s=%g", field.name, field.number);
    }
    putchar('\n');
}

// Runs a peer that hears of each of P2's frames this many frames later, and gives its final hash.
static uint64_t play(const LuxContent *content, uint32_t delay) {
    const LuxArgument keys[] = {{"side", "p2", 0}, {"move", "slash", 0}};
    const LuxCommand slash = {"play", keys, 2};
    LuxHostSettings settings = lux_host_default_settings();
    LuxEmulator *emulator;
    uint64_t hash;

    printf("%" PRIu32 " frames late:\n", delay);
    settings.policy = LUX_POLICY_RECONCILE;
    require(lux_emulator_from_content(content, &settings, &emulator, &error));
    for (uint32_t tick = 0; tick < TICKS; ++tick) {
        LuxTickResult result;
        if (tick >= delay) {
            const uint32_t arrived = tick - delay;
            const size_t count = arrived == PRESSED_ON ? 1 : 0;
            require(lux_emulator_correct_inputs(emulator, arrived, LUX_SIDE_P2, &slash, count, &error));
            require(lux_emulator_confirm(emulator, arrived));
        }
        require(lux_emulator_tick(emulator, &result));
        for (uint32_t index = 0; index < result.events; ++index) print_event(emulator, index);
    }
    require(lux_emulator_hash(emulator, &hash));
    lux_emulator_free(emulator);
    return hash;
}

int main(void) {
    const LuxArgument whoosh[] = {{"cue", NULL, 12}};
    const LuxMoveEntry entries[] = {{2, {"sound", whoosh, 1}}};
    LuxContent *content;
    require(lux_content_new(&content, &error));
    require(lux_content_add_move(content, "slash", 40, entries, 1, &error));

    const uint64_t in_time = play(content, 0), late = play(content, 4);
    lux_content_free(content);
    printf("the peers end on %016" PRIx64 " and %016" PRIx64 "\n", in_time, late);
    return in_time == late ? 0 : 1;
}
